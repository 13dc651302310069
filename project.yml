title: spacy-sts
description: >-
  Reruns the papers on the open corpus or on your own, and rebuilds the shipped models.
  See docs/papers.md.

# Write paths with forward slashes, on Windows too.
vars:
  corpus: assets/downloads/corpus
  gold: assets/downloads/gold
  pipeline: en_core_web_sm
  window: 5
  min_count: 3
  normalisation: lemma
  seeds: 5
  masked: distilbert/distilbert-base-uncased
  # Of the data for `scorer` and `judge`. With 0.01, a trial run takes minutes.
  share: 1

directories: [assets, build, results]

workflows:
  all:
    - corpus
    - gold
    - space
    - mixture
    - assemble-sts2012
    - tables-sts2012
    - language-models
    - assemble-clss2014
    - tables-clss2014
  sts2012: [gold, space, mixture, assemble-sts2012, tables-sts2012]
  clss2014: [gold, language-models, assemble-clss2014, tables-clss2014]
  languages: [languages-model]
  scorer: [extra-gold, table, heads, tables-scorer]
  judge: [extra-gold, judge-model]
  german: [gold, german-model, german-figures]

commands:
  - name: corpus
    help: Write the open corpus from NLTK's data packages
    script:
      - python -m spacy_sts corpus assets/downloads/corpus
    outputs: [assets/downloads/corpus]

  - name: gold
    help: Fetch and verify the gold data. SPACY_STS_GOLD names a local copy
    script:
      - python -m spacy_sts gold "${vars.gold}"
    no_skip: true

  - name: extra-gold
    help: Fetch and verify the gold data, and the texts and pairs that the shipped models learn from
    script:
      - python -m spacy_sts gold "${vars.gold}" --extra
    no_skip: true

  - name: space
    help: Count the corpus once, keep the counts, and weight them by positive PMI
    script:
      - >-
        python -m spacy_sts build-space "${vars.corpus}" build/space
        --pipeline "${vars.pipeline}" --window ${vars.window} --min-count ${vars.min_count}
        --normalisation ${vars.normalisation} --save-counts build/counts
    deps: ["${vars.corpus}"]
    outputs: [build/space, build/counts]

  - name: mixture
    help: Fit the mixture on the STS Benchmark's training set
    script:
      - >-
        python -m spacy_sts fit-mixture "${vars.gold}/stsb/stsb-en-train.csv" build/mixture
        --no-header --model build/space --pipeline "${vars.pipeline}"
    deps: [build/space]
    outputs: [build/mixture]

  - name: assemble-sts2012
    help: Put the parser, the space and the mixture into one pipeline
    script:
      - >-
        python -m spacy assemble configs/sts2012.cfg build/sts2012
        --paths.base "${vars.pipeline}" --paths.space build/space --paths.mixture build/mixture
    no_skip: true

  - name: tables-sts2012
    help: Print, save and plot Dinu and Thater's tables, in the paper's setting and in ours
    script:
      - python -m spacy_sts sts2012 "${vars.gold}" --pipeline build/sts2012 --counts build/counts
    no_skip: true

  - name: language-models
    help: Train 4-gram models on a hundredth, a tenth and all of the corpus
    script:
      - python -m spacy_sts train-lm "${vars.corpus}" build/lm-hundredth --every 100
      - python -m spacy_sts train-lm "${vars.corpus}" build/lm-tenth --every 10
      - python -m spacy_sts train-lm "${vars.corpus}" build/lm
    deps: ["${vars.corpus}"]
    outputs: [build/lm-hundredth, build/lm-tenth, build/lm]

  - name: assemble-clss2014
    help: Find substitutes in the task's texts, fit S-CODE on them, and save the pipeline
    script:
      - python -m spacy_sts corpus build/clss-texts --source clss2014 --gold "${vars.gold}"
      - >-
        python -m spacy assemble configs/clss2014.cfg build/clss2014
        --paths.lm build/lm --paths.texts build/clss-texts
    no_skip: true

  - name: tables-clss2014
    help: Print, save and plot Başkaya's tables and the side experiments
    script:
      - >-
        python -m spacy_sts clss2014 "${vars.gold}" "${vars.corpus}"
        --lm build/lm-hundredth --lm build/lm-tenth --lm build/lm
        --seeds ${vars.seeds} --pipeline "${vars.pipeline}"
    no_skip: true

  - name: masked-clss2014
    help: Optional and slow. Add the row for substitutes from a masked model
    script:
      - >-
        python -m spacy_sts clss2014-masked "${vars.gold}"
        --lm "${vars.masked}" --seeds ${vars.seeds} --pipeline "${vars.pipeline}"
    no_skip: true

  - name: table
    help: Distil the default scorer's word table
    script:
      - >-
        python -m spacy_sts corpus build/table-texts --gold "${vars.gold}"
        --source framenet_v17 --source masc_tagged --source movie_reviews
        --source product_reviews --source state_union --source stsb --source wordnet
        --source bug_reports --source hwu64 --source multidogo --source queries --source questions
        --share ${vars.share}
      - python -m spacy_sts distill build/table-texts build/table --from-scratch --cache build/cache
    outputs: [build/table]

  - name: heads
    help: Label mined and rewritten pairs with cross-encoders, and train the default scorer's heads
    script:
      - >-
        python -m spacy_sts corpus build/genres --gold "${vars.gold}"
        --source bug_reports --source framenet_v17 --source masc_tagged
        --source product_reviews --source questions --source stsb --source wordnet
        --source hwu64 --source multidogo --source queries --share ${vars.share}
      - >-
        python -m spacy_sts train-heads "${vars.gold}" build/genres build/scorer
        --model build/table --cache build/cache --share ${vars.share}
    deps: [build/table]
    outputs: [build/scorer]

  - name: tables-scorer
    help: Print, save and plot the default scorer's figures
    script:
      - python -m spacy_sts scorer-tables "${vars.gold}" --model build/scorer
    no_skip: true

  - name: judge-model
    help: Train the judge. After a stop, it goes on from the teachers' answers and a checkpoint
    script:
      - >-
        python -m spacy_sts train-judge "${vars.gold}" assets/everyday build/judge
        --cache build/cache --share ${vars.share}
    deps: [assets/everyday]
    outputs: [build/judge]

  - name: languages-model
    help: Build the model of the languages package, from the shipped English scorer
    script:
      # The word lists and the lemmas are the data of these two packages.
      - python -m pip install wordfreq==3.1.1 simplemma==2.0.0
      - python -m spacy_sts gold "${vars.gold}" --extra
      - python -m spacy_sts train-languages "${vars.gold}" build/languages --cache build/cache
    outputs: [build/languages]

  - name: german-model
    help: Distil a German table, and fit its head on the German training set
    script:
      - python -m spacy_sts corpus build/german-texts --source stsb_de --gold "${vars.gold}"
      - >-
        python -m spacy_sts distill build/german-texts build/german-table --lang de
        --teacher sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2 --cache build/cache
      - >-
        python -m spacy_sts fit "${vars.gold}/stsb/stsb-de-train.csv" build/german
        --no-header --model build/german-table
    outputs: [build/german]

  - name: german-figures
    help: Score the German test set
    script:
      - >-
        python -m spacy_sts evaluate "${vars.gold}/stsb/stsb-de-test.csv"
        --no-header --model build/german --method sts --method ji --misses 0
    no_skip: true

# `spacy project assets` fetches these, but passes over a failure. The gold step does not.
assets:
  - dest: assets/downloads/gold/clss2014/test/paragraph2sentence.test.gs.tsv
    url: https://raw.githubusercontent.com/alvations/stasis/1fc82d8a9bc988b7d2ddedc8fc61b71ec2e69c4d/CLSS-data/keys/test/paragraph2sentence.test.gs.tsv
    checksum: d1c5091a8a58a78f695cc57b4cd04fcd
  - dest: assets/downloads/gold/clss2014/test/paragraph2sentence.test.input.tsv
    url: https://raw.githubusercontent.com/alvations/stasis/1fc82d8a9bc988b7d2ddedc8fc61b71ec2e69c4d/CLSS-data/data/test/paragraph2sentence.test.input.tsv
    checksum: 675e0613501be77e75aeebedaa6ef9ff
  - dest: assets/downloads/gold/clss2014/test/phrase2word.test.gs.tsv
    url: https://raw.githubusercontent.com/alvations/stasis/1fc82d8a9bc988b7d2ddedc8fc61b71ec2e69c4d/CLSS-data/keys/test/phrase2word.test.gs.tsv
    checksum: eef4637aaf32601d0279f9fb6ec05310
  - dest: assets/downloads/gold/clss2014/test/phrase2word.test.input.tsv
    url: https://raw.githubusercontent.com/alvations/stasis/1fc82d8a9bc988b7d2ddedc8fc61b71ec2e69c4d/CLSS-data/data/test/phrase2word.test.input.tsv
    checksum: 8ecd4db212502a40f5744cf65edf4770
  - dest: assets/downloads/gold/clss2014/test/sentence2phrase.test.gs.tsv
    url: https://raw.githubusercontent.com/alvations/stasis/1fc82d8a9bc988b7d2ddedc8fc61b71ec2e69c4d/CLSS-data/keys/test/sentence2phrase.test.gs.tsv
    checksum: 3d11b4d791225348cbffdde134949781
  - dest: assets/downloads/gold/clss2014/test/sentence2phrase.test.input.tsv
    url: https://raw.githubusercontent.com/alvations/stasis/1fc82d8a9bc988b7d2ddedc8fc61b71ec2e69c4d/CLSS-data/data/test/sentence2phrase.test.input.tsv
    checksum: 01acd577b2429e0c360401045126fd2a
  - dest: assets/downloads/gold/clss2014/test/word2sense.test.gs.tsv
    url: https://raw.githubusercontent.com/alvations/stasis/1fc82d8a9bc988b7d2ddedc8fc61b71ec2e69c4d/CLSS-data/keys/test/word2sense.test.gs.tsv
    checksum: f32560cade31797aa2fc436b1ae4e2f2
  - dest: assets/downloads/gold/clss2014/test/word2sense.test.input.tsv
    url: https://raw.githubusercontent.com/alvations/stasis/1fc82d8a9bc988b7d2ddedc8fc61b71ec2e69c4d/CLSS-data/data/test/word2sense.test.input.tsv
    checksum: 058af44384e7e32204119e7b3ee01a7f
  - dest: assets/downloads/gold/clss2014/train/paragraph2sentence.train.gs.tsv
    url: https://raw.githubusercontent.com/alvations/stasis/1fc82d8a9bc988b7d2ddedc8fc61b71ec2e69c4d/CLSS-data/keys/training/paragraph2sentence.train.gs.tsv
    checksum: 6e62ed4c9145fc782604a17195b9286f
  - dest: assets/downloads/gold/clss2014/train/paragraph2sentence.train.input.tsv
    url: https://raw.githubusercontent.com/alvations/stasis/1fc82d8a9bc988b7d2ddedc8fc61b71ec2e69c4d/CLSS-data/data/training/paragraph2sentence.train.input.tsv
    checksum: 6bf864c7f72dc6e54f5c2a70f43f6abe
  - dest: assets/downloads/gold/clss2014/train/phrase2word.train.gs.tsv
    url: https://raw.githubusercontent.com/alvations/stasis/1fc82d8a9bc988b7d2ddedc8fc61b71ec2e69c4d/CLSS-data/keys/training/phrase2word.train.gs.tsv
    checksum: 9f3382417de9af122e89ae24cba231c6
  - dest: assets/downloads/gold/clss2014/train/phrase2word.train.input.tsv
    url: https://raw.githubusercontent.com/alvations/stasis/1fc82d8a9bc988b7d2ddedc8fc61b71ec2e69c4d/CLSS-data/data/training/phrase2word.train.input.tsv
    checksum: b10fd8cabe6b62ef2706df8816a55d5f
  - dest: assets/downloads/gold/clss2014/train/sentence2phrase.train.gs.tsv
    url: https://raw.githubusercontent.com/alvations/stasis/1fc82d8a9bc988b7d2ddedc8fc61b71ec2e69c4d/CLSS-data/keys/training/sentence2phrase.train.gs.tsv
    checksum: 428e6c4b65dff8070eb6a044761c1040
  - dest: assets/downloads/gold/clss2014/train/sentence2phrase.train.input.tsv
    url: https://raw.githubusercontent.com/alvations/stasis/1fc82d8a9bc988b7d2ddedc8fc61b71ec2e69c4d/CLSS-data/data/training/sentence2phrase.train.input.tsv
    checksum: ba5686ffc7741f9df47a7085d175551b
  - dest: assets/downloads/gold/clss2014/train/word2sense.train.gs.tsv
    url: https://raw.githubusercontent.com/alvations/stasis/1fc82d8a9bc988b7d2ddedc8fc61b71ec2e69c4d/CLSS-data/keys/training/word2sense.train.gs.tsv
    checksum: d5f87b3865505ba0c6ba52de9536b8e5
  - dest: assets/downloads/gold/clss2014/train/word2sense.train.input.tsv
    url: https://raw.githubusercontent.com/alvations/stasis/1fc82d8a9bc988b7d2ddedc8fc61b71ec2e69c4d/CLSS-data/data/training/word2sense.train.input.tsv
    checksum: 50b86e7adbaa3d8c7a2c5281e178d940
  - dest: assets/downloads/gold/sts2012/test/STS.gs.MSRpar.txt
    url: https://raw.githubusercontent.com/alvations/stasis/1fc82d8a9bc988b7d2ddedc8fc61b71ec2e69c4d/STS-data/STS2012-gold/STS.gs.MSRpar.txt
    checksum: 52ba7490dd15b081ef70ea10e39bce16
  - dest: assets/downloads/gold/sts2012/test/STS.gs.MSRvid.txt
    url: https://raw.githubusercontent.com/alvations/stasis/1fc82d8a9bc988b7d2ddedc8fc61b71ec2e69c4d/STS-data/STS2012-gold/STS.gs.MSRvid.txt
    checksum: 83d2246083feaa0aeb9e631f323aa902
  - dest: assets/downloads/gold/sts2012/test/STS.gs.SMTeuroparl.txt
    url: https://raw.githubusercontent.com/alvations/stasis/1fc82d8a9bc988b7d2ddedc8fc61b71ec2e69c4d/STS-data/STS2012-gold/STS.gs.SMTeuroparl.txt
    checksum: c16fbcb47b16d561ee00b3da88200079
  - dest: assets/downloads/gold/sts2012/test/STS.gs.surprise.OnWN.txt
    url: https://raw.githubusercontent.com/alvations/stasis/1fc82d8a9bc988b7d2ddedc8fc61b71ec2e69c4d/STS-data/STS2012-gold/STS.gs.surprise.OnWN.txt
    checksum: eb87b16e057d56c51cc25e0c52b8872e
  - dest: assets/downloads/gold/sts2012/test/STS.gs.surprise.SMTnews.txt
    url: https://raw.githubusercontent.com/alvations/stasis/1fc82d8a9bc988b7d2ddedc8fc61b71ec2e69c4d/STS-data/STS2012-gold/STS.gs.surprise.SMTnews.txt
    checksum: 774ef6785a034c35d4a4affde6951e2e
  - dest: assets/downloads/gold/sts2012/test/STS.input.MSRpar.txt
    url: https://raw.githubusercontent.com/alvations/stasis/1fc82d8a9bc988b7d2ddedc8fc61b71ec2e69c4d/STS-data/STS2012-gold/STS.input.MSRpar.txt
    checksum: 7aacfe4c726c8463584790dfdccdb00e
  - dest: assets/downloads/gold/sts2012/test/STS.input.MSRvid.txt
    url: https://raw.githubusercontent.com/alvations/stasis/1fc82d8a9bc988b7d2ddedc8fc61b71ec2e69c4d/STS-data/STS2012-gold/STS.input.MSRvid.txt
    checksum: 272feaeca329d5bd5ff00f536db786dd
  - dest: assets/downloads/gold/sts2012/test/STS.input.SMTeuroparl.txt
    url: https://raw.githubusercontent.com/alvations/stasis/1fc82d8a9bc988b7d2ddedc8fc61b71ec2e69c4d/STS-data/STS2012-gold/STS.input.SMTeuroparl.txt
    checksum: 2bb6534d8987cd7d10b4bbd4acc004ba
  - dest: assets/downloads/gold/sts2012/test/STS.input.surprise.OnWN.txt
    url: https://raw.githubusercontent.com/alvations/stasis/1fc82d8a9bc988b7d2ddedc8fc61b71ec2e69c4d/STS-data/STS2012-gold/STS.input.surprise.OnWN.txt
    checksum: 43d9183f2d7f6f2c00e3b64b982ad1df
  - dest: assets/downloads/gold/sts2012/test/STS.input.surprise.SMTnews.txt
    url: https://raw.githubusercontent.com/alvations/stasis/1fc82d8a9bc988b7d2ddedc8fc61b71ec2e69c4d/STS-data/STS2012-gold/STS.input.surprise.SMTnews.txt
    checksum: 75d8a327fe907139115b602ea68c50d5
  - dest: assets/downloads/gold/sts2012/train/STS.gs.MSRpar.txt
    url: https://raw.githubusercontent.com/alvations/stasis/1fc82d8a9bc988b7d2ddedc8fc61b71ec2e69c4d/STS-data/STS2012-train/STS.gs.MSRpar.txt
    checksum: f13ee86c24e59d4ea3cd62cf453362f9
  - dest: assets/downloads/gold/sts2012/train/STS.gs.MSRvid.txt
    url: https://raw.githubusercontent.com/alvations/stasis/1fc82d8a9bc988b7d2ddedc8fc61b71ec2e69c4d/STS-data/STS2012-train/STS.gs.MSRvid.txt
    checksum: ca3c38dd5d50b338c1b0b5afb768079c
  - dest: assets/downloads/gold/sts2012/train/STS.gs.SMTeuroparl.txt
    url: https://raw.githubusercontent.com/alvations/stasis/1fc82d8a9bc988b7d2ddedc8fc61b71ec2e69c4d/STS-data/STS2012-train/STS.gs.SMTeuroparl.txt
    checksum: 2c4bcb85e97a604467b61b504fc910c1
  - dest: assets/downloads/gold/sts2012/train/STS.input.MSRpar.txt
    url: https://raw.githubusercontent.com/alvations/stasis/1fc82d8a9bc988b7d2ddedc8fc61b71ec2e69c4d/STS-data/STS2012-train/STS.input.MSRpar.txt
    checksum: a881d8f82ee0cf352dad0aac95cbf976
  - dest: assets/downloads/gold/sts2012/train/STS.input.MSRvid.txt
    url: https://raw.githubusercontent.com/alvations/stasis/1fc82d8a9bc988b7d2ddedc8fc61b71ec2e69c4d/STS-data/STS2012-train/STS.input.MSRvid.txt
    checksum: ab822c1b787e572c78e2eb1ecd2f57a7
  - dest: assets/downloads/gold/sts2012/train/STS.input.SMTeuroparl.txt
    url: https://raw.githubusercontent.com/alvations/stasis/1fc82d8a9bc988b7d2ddedc8fc61b71ec2e69c4d/STS-data/STS2012-train/STS.input.SMTeuroparl.txt
    checksum: c9c71021d9cdca8b7d0c6854abf62aee
  - dest: assets/downloads/gold/stsb/stsb-de-dev.csv
    url: https://raw.githubusercontent.com/PhilipMay/stsb-multi-mt/30de0dec4ee199b7f42351d3f1a0b19592955385/data/stsb-de-dev.csv
    checksum: 8b8f46f57bfa360bc2f44f10948fa69d
  - dest: assets/downloads/gold/stsb/stsb-de-test.csv
    url: https://raw.githubusercontent.com/PhilipMay/stsb-multi-mt/30de0dec4ee199b7f42351d3f1a0b19592955385/data/stsb-de-test.csv
    checksum: 8acfb2cca282d68592c5db8d1b2ca158
  - dest: assets/downloads/gold/stsb/stsb-de-train.csv
    url: https://raw.githubusercontent.com/PhilipMay/stsb-multi-mt/30de0dec4ee199b7f42351d3f1a0b19592955385/data/stsb-de-train.csv
    checksum: a3c99e358e6fb710aa0e4d5d55fee9ef
  - dest: assets/downloads/gold/stsb/stsb-en-dev.csv
    url: https://raw.githubusercontent.com/PhilipMay/stsb-multi-mt/30de0dec4ee199b7f42351d3f1a0b19592955385/data/stsb-en-dev.csv
    checksum: 479c8c6b47814847bab462bf75decfe3
  - dest: assets/downloads/gold/stsb/stsb-en-test.csv
    url: https://raw.githubusercontent.com/PhilipMay/stsb-multi-mt/30de0dec4ee199b7f42351d3f1a0b19592955385/data/stsb-en-test.csv
    checksum: c294b5cf44d2eedb739052f65cbddd99
  - dest: assets/downloads/gold/stsb/stsb-en-train.csv
    url: https://raw.githubusercontent.com/PhilipMay/stsb-multi-mt/30de0dec4ee199b7f42351d3f1a0b19592955385/data/stsb-en-train.csv
    checksum: 21b3565f0d2d44475464fda8dc4b593e
