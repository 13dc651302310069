"""Italian. An accent matters (e, è), and its slant does not (perché, perchè)."""

from .building import solid_numbers
from .rules import Rules, connectives, groups, keyed, numbered, variants, with_friendly_signs, words

_SMALL = numbered(
    """zero uno due tre quattro cinque sei sette otto nove dieci undici dodici tredici quattordici
    quindici sedici diciassette diciotto diciannove venti trenta quaranta cinquanta sessanta settanta
    ottanta novanta""",
    [*range(20), *range(20, 100, 10)],
)
_NUMBERS = solid_numbers(
    _SMALL,
    join=lambda tens, unit: (tens[:-1] if unit[0] in "uo" else tens) + unit,
    one="uno",
    hundred="cento",
    thousand="mille",
    thousands="mila",
)

RULES = Rules(
    locales=words("it"),
    letters={"é": "è", "í": "ì", "ó": "ò", "ú": "ù", "á": "à"},
    elisions={
        **{f"{start}ll": f"{start}llo" for start in words("a da de ne su")},
        **{"l": "lo", "un": "una", "d": "di", "c": "ci", "quest": "questo", "nessun": "nessuna"},
    },
    phrases={"per cento": "%"},
    accent_odds=3,
    accented_endings=words("ò"),
    unaccented_words=words("meta"),
    numbers={
        # "Uno" is also an article, and "sei" is "you are". They keep their spelling, as quantities.
        **{name: n for name, n in _NUMBERS.items() if name not in ("uno", "sei")},
        **{f"{name[:-1]}è": n for name, n in _NUMBERS.items() if n > 20 and name.endswith("tre")},
    },
    magnitudes=numbered("dozzin{a,e} cento", [12, 1e2]),
    bare_magnitudes=True,
    ordinals=numbered(
        """prim{o,i} second{o,a} terz{o,a} quart{o,a} quint{o,a} sest{o,a} settim{o,a} ottav{o,a}
        non{o,a} decim{o,a}""",
        range(1, 11),
    ),
    quantities=numbered("mezz{o,a}/metà un{,o,a} doppi{o,a} tripl{o,a} sei", [0.5, 1, 2, 3, 6]),
    connectives=connectives(
        """a=un una|plus=e|half=mezz{,o,a}|point=virgola|of=di|per=per al allo alla|range_=a o e
        is_=è era sono di|on=il dal al del|at=alle dalle ore|hours=h|version=versione"""
    ),
    units=keyed(
        """USD=dollar{i,o}|GBP=sterlin{e,a}|JPY=yen|CHF=franchi|RUB=rubl{i,o}|cent=centesim{i,o}
        percent=% per_cento|celsius=celsius centigradi gradi_centigradi|fahrenheit=fahrenheit
        gram=: gr|kilogram=chil{i,o}|tonne=tonnellat{e,a}|square-meter=: mq
        teaspoon=cucchiain{i,o}|tablespoon=cucchia{i,io}
        business-day=giorni_lavorativi giorno_lavorativo"""
    ),
    rates=keyed("week=settimanale|month=mensile|year=annuale"),
    labels=words(
        """tipo fase stadio classe livello parte capitolo volume sezione articolo titolo allegato
        categoria gruppo interno sala stanza posto taglia voto valutazione"""
    ),
    relative_days=variants("ieri oggi domani"),
    times={"mezzogiorno": 12, "mezzanotte": 0},
    negation=words("non no mai niente nulla nessun{,o,a} nè senza neanche nemmeno neppure"),
    function=words(
        """che chi cui si ne ci li siamo siete era erano sto sta stanno ho hai ha abbiamo avete hanno
        aveva avere ma però perchè anche già molto più meno così sì ciò tutt{o,a,i,e} ogni altr{o,a,i,e}
        qui lì dove qual{,e,i} cosa favore"""
    ),
    determiner=words(
        """il lo la i gli le un{,o,a} quest{o,a,i,e} quel{,lo,la,li,le} mi{o,a,ei,e} tu{o,a,oi,e}
        su{o,a,oi,e} nostr{o,a,i,e} vostr{o,a,i,e} alcun{i,e}"""
    ),
    conjunction=words("e ed o oppure nè con tra fra come"),
    passive=words("è sono viene vengono fu stat{o,a,i,e} essere sarà"),
    agent=words("da dal dallo dalla dai dagli dalle"),
    implied_negation=words(
        """manca mancano mancante fallit{o,a} impossibile incapace raramente rifiut{a,ato,ata}
        vietat{o,a} tranne eccetto smesso problem{a,i} dimenticato vuot{o,a} guasto aspettando 0"""
    ),
    idle_negations=groups("o no|non solo|perchè no|senza dubbio"),
    symmetric=words("e ed o oppure con accanto vicino + * ="),
    prepositions=words(
        """a ad a{l,llo,lla,i,gli,lle} di de{l,llo,lla,i,gli,lle} da{,l,llo,lla,i,gli,lle} in
        ne{l,llo,lla,i,gli,lle} su{,l,llo,lla,i,gli,lle} con contro dopo durante entro fino fra per
        prima quando se senza sopra sotto tra verso"""
    ),
    pronouns=variants("io/mi/me tu/ti/te/voi lui lei esso noi loro"),
    modals=groups(
        """dev{e,o,i,ono} dobbiamo dov{ete,rà,ranno} bisogna obbligat{o,a,i}
        dovr{ebbe,ebbero,ei,esti,emmo}
        può puoi poss{o,ono,iamo} pot{ete,rà,ranno,rebbe,rebbero,rei,resti}
        andrà"""
    ),
    opposites=groups(
        """prima/durante/dopo|sopra su/sotto giù|dentro/fuori|davanti/dietro|per/contro|e/o
        sinistra sinistro/destra destro|più/meno|maggiore superiore/minore inferiore|massimo/minimo
        molto/poco|vicino/lontano|sempre/raramente|tutti/alcuni|primo/ultimo|prossimo/scorso precedente
        vero/falso|nord/sud/est/ovest|lui/lei|presto/tardi|mattina/pomeriggio/sera notte
        primavera/estate/autunno/inverno|grande/piccolo|alto/basso|costoso caro/economico|veloce/lento
        buono bene/cattivo male|vecchio/nuovo|caldo/freddo|aprire aperto/chiudere chiuso
        salire aumentare/scendere diminuire ridurre|accendere acceso/spegnere spento
        comprare acquistare acquirente/vendere venditore|locatore/conduttore|lordo/netto|entrare/uscire
        accettare accettato approvare/rifiutare rifiutato respingere|permettere consentire/vietare
        aggiungere/rimuovere eliminare|iniziare/finire fermare|vincere/perdere|inviare/ricevere
        depositare versare/prelevare|arrivo/partenza|obbligatorio/facoltativo"""
    ),
    opposite_prefixes=words("/in /im /il /ir /dis /anti im/es in/es ipo/iper"),
    asks_by_tone=True,
    question_words=groups("cosa qual{,e,i}|quando|dove|perchè|come|quant{o,a,i,e}|chi"),
    quantifiers=groups(
        """tutt{o,a,i,e} ogni ciascun{,o,a}|alcun{i,e} qualche|poc{o,a,hi,he}
        molt{o,a,i,e} tant{i,e} numeros{i,e}|maggioranza|qualsiasi qualunque|entramb{i,e}
        abbastanza|tropp{o,a,i,e}|più|meno|almeno|sempre
        solitamente normalmente generalmente solito|spesso frequentemente
        talvolta occasionalmente|raramente|quasi|solo soltanto solamente esclusivamente
        parzialmente|completamente totalmente interamente|circa approssimativamente|esattamente
        probabilmente|forse"""
    ),
    conditions=words(
        "se qualora purchè salvo tranne eccetto esclus{o,a,i,e} finchè fino altrimenti"
    ),
    colours=groups(
        """ross{o,a,i,e}|arancion{e,i}|giall{o,a,i,e}|verd{e,i}|blu|azzurr{o,a,i,e}|viola|rosa
        marron{e,i}|ner{o,a,i,e}|bianc{o,a,hi,he}|grigi{o,a,e,}|beige|argento argentat{o,a}
        dorat{o,a,i,e}"""
    ),
    courtesies=with_friendly_signs(
        """ciao|salve|buongiorno|buon giorno|buonasera|buona sera|ciao a tutti|gentili signori
        gentile|egregio|per favore|per piacere|per cortesia|gentilmente|grazie|grazie 1000
        grazie tante|molte grazie|grazie in anticipo|grazie per lo aiuto|vi ringrazio|saluti
        cordiali saluti|distinti saluti|cordialmente|buona giornata|arrivederci|scusi|scusa
        scusate|mi scusi"""
    ),
    addressees=words(
        "team supporto assistenza tutti ragazzi signore signora signori cliente ancora"
    ),
    fillers=words(
        "il lo la i gli le un{,o,a} che di de{l,llo,lla,i,gli,lle} davvero proprio semplicemente"
    ),
    tenses=groups(
        """er{o,i,a,avamo,ano} fu furono avev{o,i,a,amo,ano} stav{o,a,ano}
        sono è siamo siete ho hai ha abbiamo avete hanno sto sta stanno viene vengono
        sar{ò,ai,à,emo,ete,anno} avr{ò,ai,à,emo,anno} verr{à,anno}"""
    ),
    tense_phrases=("", "", "sta per/sto per/stanno per"),
    waivable_duties=words("obbligat{o,a,i}"),
    value_prepositions=groups("di del dello|a al allo fino|da dal dallo"),
    limiters=words("""quasi solo soltanto solamente esclusivamente parzialmente solitamente generalmente
        talvolta occasionalmente raramente probabilmente forse almeno"""),
    inner_courtesies=words("per favore cortesia gentilmente"),
    openings=groups("Ciao,|Buongiorno,|Salve,|Buonasera,|Gentili signori,|Per favore,|Scusi,"),
    closings=groups("Grazie.|Grazie mille!|Cordiali saluti|Saluti|Buona giornata"),
)
