"""English."""

from .rules import Rules, connectives, groups, keyed, numbered, variants, with_friendly_signs, words

_NEGATED_VERBS = words(
    "do does did is are was were has have had could should would must need might"
)

RULES = Rules(
    locales=words("en en_GB"),
    folds_accents=True,
    spellings={
        # People leave out apostrophes. "were", "well", "ill" and "id" are words of their own.
        **{f"{verb}nt": f"{verb} not" for verb in _NEGATED_VERBS},
        **{f"{word}s": f"{word} 's" for word in words("that what there where he she who")},
        **dict.fromkeys(words("can't cant cannot"), "can not"),
        **dict.fromkeys(words("won't wont"), "will not"),
        **dict.fromkeys(words("ain't aint"), "is not"),
        **{"mon": "monday", "fri": "friday"},  # "wed", "sat" and "sun" are words of their own
        **{"tue": "tuesday", "tues": "tuesday", "thu": "thursday", "thurs": "thursday"},
        **{"shan't": "shall not", "im": "i am", "ive": "i have", "youve": "you have"},
        **{"youre": "you are", "theyre": "they are", "youll": "you will", "o'clock": "oclock"},
        **{"w/": "with", "w/o": "without", "b/c": "because", "n/a": "not applicable"},
        **{"&": "and", "%": "percent", "°": "degrees", "u.s.": "u.s.", "no.": "no."},
    },
    endings={
        **{"n't": "not", "'m": "am", "'re": "are", "'ve": "have"},
        **{"'ll": "will", "'d": "would", "'s": "'s"},
    },
    phrases={"per cent": "percent"},
    numbers=numbered(
        """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
        fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty
        ninety""",
        [*range(20), *range(20, 100, 10)],
    ),
    magnitudes=numbered("dozen hundred lakh{,s}/lac{,s} crore{,s}", [12, 1e2, 1e5, 1e7]),
    short_magnitudes=numbered("mn/mln cr bln", [1e6, 1e7, 1e9]),
    ordinals=numbered(
        """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
        thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth
        thirtieth""",
        [*range(1, 21), 30],
    ),
    ordinal_endings=words("st nd rd th"),
    quantities=numbered(
        "quarter half once/single twice/double thrice/triple", [0.25, 0.5, 1, 2, 3]
    ),
    connectives=connectives(
        """a=a an|the=the|and_=and|plus=and|half=half|point=point|minus=minus negative|of=of
        per=per a an|range_=to or and|is_=is was are were of
        counting=in within for after than about over under nearly almost is was ago later
        counting=take{,s} took last{,s,ed} wait{,ed} weigh{,s}
        weighing=weigh{,s,ed,ing,t} heavy heavier overweight lighter
        paying=cost{,s} price{,d} pay{,s} paid fee{,s} charge{,d,s} refund{,ed} owe{,s,d} worth spent
        on=on|at=at|oclock=oclock|hours=h|version=version ver"""
    ),
    units=keyed(
        """USD=dollar{s,} bucks|GBP=pounds_sterling|JPY=yen|CNY=yuan|INR=rupee{s,}
        RUB=ruble{s,} rouble{s,}|PLN=zloty{s,}|CHF=franc{s,}|cent=cent{s,}|percent=per_cent: pct
        celsius=celsius centigrade degrees_centigrade|fahrenheit=fahrenheit|kelvin=kelvin
        gram=: gm|kilogram=kilo{s,}: kgs|tonne=tonne{s,}|imperial-ton=ton{s,}
        micrometer=micron{s,}|kilometer=: kms|inch=: "|foot=: '|yard=: yds|liter=: ltr
        square-foot=: sqft
        square-meter=: sqm sq_m
        second=: secs|minute=: mins|hour=: hrs|day=calendar_day{s,}
        month=: mo mos|business-day=business_day{s,} working_day{s,} work_day{s,}|ampere=amp{s,}
        watt-hour=watt_hour{s,}|ampere-hour=amp_hour{s,}
        international-unit=international_unit{s,}"""
    ),
    rates=keyed(
        """hour=hourly|day=daily|week=weekly|fortnight=fortnightly|month=monthly
        year=yearly annually annual annum"""
    ),
    wordlike_symbols=words("t"),
    labels=words(
        """type phase stage grade class level tier part chapter volume section article title
        schedule annex appendix act war series category group apartment apt flat unit suite room
        seat gate row floor size rating rated score"""
    ),
    weekdays=numbered(
        "mondays tuesdays wednesdays/wed thursdays fridays saturdays/sat sundays/sun", range(7)
    ),
    relative_days=variants("yesterday today/tonight tomorrow"),
    times={"noon": 12, "midday": 12, "midnight": 0},
    negation=words("not no non never none nobody nothing nowhere neither nor without unable"),
    determiner=words("a an the this these those my your his her its our their some"),
    conjunction=words("and or nor with vs versus between than like"),
    passive=words("is are was were be been being get gets got"),
    agent=words("by"),
    implied_negation=words(
        """fail fails failed failing failure refuse refuses refused refusing lack lacks lacked
        lacking missing missed impossible incapable stop stops stopped cease ceased hardly barely
        rarely seldom free prevent prevents prevented except avoid avoids deny denies denied decline
        declined rejected prohibited forbidden banned yet still waiting trouble problem problems
        issue issues difficulty difficulties forgot forgotten absent empty devoid
        disclaim disclaims disclaimed disclaimer 0"""
    ),
    idle_negations=groups("or not|not only|not just|why not|no doubt|no matter|no i|no it|no that"),
    support_verbs=words("do does did"),
    symmetric=words("and or nor with vs versus plus next near beside alongside + * = =="),
    prepositions=words(
        """about above across after against along among around as at before behind below beneath
        beside between by despite during for from if in inside into near of on onto outside over
        since through to toward towards under unless until upon when while with within without"""
    ),
    pronouns=words("i/me you he/him she/her it we/us they/them"),
    modals=groups(
        """must shall required obliged obligated need needs
        should ought
        may can could might allowed permitted
        will would"""
    ),
    opposites=groups(
        """before prior earlier/after later following|before/during/after|until till/since after
        in into inside within indoors/out outside outdoors|to toward towards/from|on onto/off
        up upward upwards upstairs/down downward downwards downstairs|for/against|and/or|if/unless
        over above atop/under below beneath underneath|on/under below beneath underneath
        front ahead/behind back rear|forward forwards/backward backwards|left/right|top/bottom
        upper/lower|more greater/less fewer|most/least|max maximum/min minimum|many/few|near/far
        all every each/some few|always/sometimes rarely seldom|often/rarely seldom|both/either
        first/last|next/last previous|here/there|yes/no|true/false|plus/minus|am/pm
        north northern/south southern/east eastern/west western|he him his/she her hers
        morning/afternoon/evening night|spring/summer/autumn fall/winter|weekday/weekend
        hundreds/thousands/millions/billions|small/medium/large|xxs/xs/s/m/l/xl/xxl
        low/medium middle/high
        add added/remove removed delete deleted|start started/stop stopped pause paused
        enable enabled/disable disabled|allow allowed/block blocked deny denied
        accept accepted approve approved/reject rejected decline declined deny denied
        buy buyer bought/sell seller sold|lend lender/borrow borrower|send sent/receive received
        credit credited/debit debited|deposit/withdraw withdrawal|gross/net|profit gain/loss
        landlord lessor/tenant lessee|employer/employee|licensor/licensee|plaintiff/defendant
        mandatory required/optional|loud/quiet|read/write|upgrade/downgrade|pass passed/fail failed
        succeed succeeded success/fail failed failure|arrive arrival arrives/depart departure departs
        febrile/afebrile|symptomatic/asymptomatic|typical/atypical|septic/aseptic|aerobic/anaerobic
        symmetric symmetrical/asymmetric asymmetrical|synchronous sync/asynchronous async
        qd/qod/bid/tid/qid/prn
        est edt/cst cdt/mst mdt/pst pdt/utc gmt/cet cest/ist/jst/aest aedt"""
    ),
    opposite_prefixes=words(
        """/un /non /dis /in /im /il /ir /de /mis /anti hypo/hyper over/under pre/post in/ex im/ex
        in/out up/down on/off en/de en/dis in/de as/de ab/ad micro/macro inter/intra sub/super
        min/max brady/tachy endo/exo homo/hetero mono/poly uni/multi white/black"""
    ),
    question_words=groups("what which|when|where|why|how|who whom|whose"),
    quantifiers=groups(
        """all every each everyone everybody everything entire whole|some several few
        many much lots numerous|most mostly mainly|any|both|either|half|enough|more|less fewer
        least|always constantly|usually normally generally typically|often frequently regularly
        sometimes occasionally|rarely seldom|almost nearly|only solely exclusively
        partly partially|fully completely entirely totally|approximately roughly approx
        exactly precisely|barely hardly scarcely|slightly somewhat|probably likely
        possibly maybe perhaps|certainly definitely"""
    ),
    conditions=words(
        """if unless except excepting excluding provided providing until till whenever assuming
        otherwise depending"""
    ),
    colours=groups(
        """red|orange|yellow|green|blue|purple violet|pink|brown|black|white|grey gray|beige|silver
        gold golden|turquoise teal|navy|maroon burgundy"""
    ),
    distinct_terms=groups(
        """reset{,s,ting}/restart{,s,ed,ing} reboot{,s,ed,ing}|upgrad{e,es,ed,ing}/updat{e,es,ed,ing}
        delet{e,es,ed,ing}/deactivat{e,es,ed,ing} suspend{,s,ed,ing}/archiv{e,es,ed,ing}
        log_in logging_in logged_in sign_in signing_in signed_in/sign_up signing_up signed_up
        cancel{,s,led,ed,ling}/postpon{e,es,ed,ing} reschedul{e,es,ed,ing}|hibernat{e,es,ion}/sleep
        encrypt{,s,ed,ion}/hash{,es,ed,ing}/encod{e,es,ed,ing}|authenticat{e,ed,ion}/authori{ze,se}
        authentication/authorization authorisation|latency/bandwidth throughput|modem{,s}/router{,s}
        password{,s}/username{,s}|gigabit{,s} megabit{,s}/gigabyte{,s} megabyte{,s}|merge/rebase
        invoice{,s}/receipt{,s}/quote{,s} quotation{,s}|refund{,s}/chargeback{,s}
        revenue{,s} turnover/profit{,s}|margin/markup|depreciation/amortization amortisation
        checking/savings|shares stocks/bonds|premium{,s}/deductible{,s}/copay{,s}|salary/bonus
        avoidance/evasion|insolvent/illiquid|mean/median|precision/recall|percent/percentage_point{,s}
        void/voidable|expir{e,es,ed,y,ation}/terminat{e,es,ed,ion}|assign{,s,ed}/sublet{,s} sublease
        laid_off lay_off redundant/fired sacked/resign{,s,ed}/retir{e,es,ed}|freehold/leasehold
        copyright{,s}/trademark{,s}/patent{,s}|arbitration/mediation/litigation|libel/slander
        murder/manslaughter|robbery/burglary|parole/probation/bail|felony/misdemeanor misdemeanour
        arrested/convicted/acquitted|negligen{t,ce}/reckless{,ness}|jointly/severally
        citizen{,s,ship}/resident{,s} residency|visa{,s}/passport{,s}|refugee{,s}/migrant{,s}
        heart_attack{,s}/cardiac_arrest/heart_failure|remission/cured|miscarriage/abortion/stillbirth
        intravenous{,ly}/intramuscular{,ly}/subcutaneous{,ly}/oral{,ly}/topical{,ly}/rectal{,ly}
        allerg{y,ies,ic}/intoleran{t,ce}|virus{,es} viral/bacteri{a,um,al}/fung{us,i,al}
        migraine{,s}/headache{,s}|sprain{,ed}/fractur{e,ed}/dislocat{ed,ion}|arter{y,ies}/vein{,s}
        tendon{,s}/ligament{,s}|flu influenza/a_cold|antibiotic{,s}/antiviral{,s}/antiseptic{,s}
        systolic/diastolic|psychologist{,s}/psychiatrist{,s}|epidemic/pandemic|mri/ct/x_ray/ultrasound
        optician{,s}/ophthalmologist{,s}|mortality/morbidity|incidence/prevalence|sedated/anesthetized
        waterproof/water_resistant water_repellent|fireproof/fire_resistant flame_retardant
        vegan{,s}/vegetarian{,s}/pescatarian{,s}|halal/kosher|recyclable/biodegradable
        baking_soda/baking_powder|teaspoon{,s}/tablespoon{,s}|butter/margarine|leather/suede
        boil{,ed}/simmer{,ed}/steam{,ed}|fridge refrigerator/freezer|refurbished/brand_new
        petrol gasoline/diesel|hybrid/electric|mass/weight|radius/diameter/circumference
        voltage/wattage/amperage|weather/climate|fission/fusion|mitosis/meiosis|dna/rna
        each apiece/in_total altogether|including_tax including_vat/plus_tax plus_vat
        reduc{e,es,ed,ing}/eliminat{e,es,ed,ing}|caus{e,es,ed}/linked_to correlated_with
        gave_up give_up/gave_in give_in
        a_good/a_better/the_best|a_bad/a_worse/the_worst
        latitude/longitude|england/britain|biannual{,ly}/biennial{,ly}|nonstop non_stop/direct_flight"""
    ),
    two_way_verbs=words(
        """stop{,s,ped} forget{,s} forgot{,ten} remember{,s,ed} regret{,s,ted} mean{,s,t} used"""
    ),
    courtesies=with_friendly_signs(
        """hi|hello|hey|hiya|howdy|greetings|dear|dear sir or madam|dear sir|dear madam|dear sirs
        to whom it may concern|good morning|good afternoon|good evening|good day|please|pls|plz
        kindly|thanks|thank you|thank u|thankyou|thx|ty|tia|many thanks|thanks a lot
        thanks so much|thanks very much|thank you very much|thank you so much|thanks in advance
        thank you in advance|many thanks in advance|thanks for your help|thank you for your help
        thanks for your time|thank you for your time|much appreciated|any help is appreciated
        please help|please advise|regards|kind regards|best regards|warm regards|best wishes
        all the best|sincerely|yours sincerely|yours faithfully|yours truly|cheers|bye|goodbye
        have a nice day|have a good day|have a great day|hope you are well|i hope you are well
        sorry|apologies|sorry to bother you|excuse me|pardon me|quick question|just wondering
        i was wondering|um|uh|hmm|lol|haha"""
    ),
    addressees=words(
        """team support all everyone everybody guys there again folks customer service sir madam
        friends colleagues"""
    ),
    fillers=words(
        "a an the that do does did 's of which who whom just really actually basically simply"
    ),
    tenses=groups("was were did had|is are am do does has have|will"),
    tense_phrases=("used to", "is being/are being", "going to"),
    waivable_duties=words("need needs required obliged obligated"),
    value_prepositions=groups("by of|to until|from|off"),
    range_words=words("to through thru till until"),
    denying_quantifiers=words("few little"),
    bounds=keyed(
        """at_least=at_least minimum minimum_of min ≥
        over=over above exceed{,s,ed,ing} in_excess_of upwards_of more_than greater_than
        over=higher_than larger_than bigger_than longer_than older_than heavier_than later_than >
        at_most=at_most up_to within maximum maximum_of max as_many_as as_much_as ≤
        under=under below less_than fewer_than lower_than smaller_than shorter_than younger_than
        under=lighter_than earlier_than sooner_than <
        about=about around approximately approx roughly circa ~"""
    ),
    trailing_bounds=keyed(
        """at_least=at_least minimum or_more or_over or_above or_higher or_greater or_longer
        at_least=or_older and_over and_above and_up and_older
        at_most=at_most at_the_most maximum max tops or_less or_fewer or_under or_below or_lower
        at_most=or_younger and_under and_below and_younger
        about=or_so or_thereabouts give_or_take"""
    ),
    limiters=words(
        """almost nearly only solely exclusively partly partially usually sometimes occasionally
        rarely seldom barely hardly scarcely mostly probably possibly maybe perhaps too another"""
    ),
    degree_endings=words("er est"),
    inner_courtesies=words("please pls plz kindly um uh"),
    past_endings=words("ed"),
    irregular_pasts=words(
        """arose arisen ate eaten awoke beaten became began begun bent bit bitten bled blew blown
        bore borne bought bound bred broke broken brought built burnt came caught chose chosen
        clung crept dealt done drank drunk drew drawn dreamt drove driven dug fed fell fallen
        felt fled flew flown forbade forbidden forgave forgiven forgot forgotten fought found
        froze frozen gave given went gone got gotten grew grown heard held hid hidden hung kept
        knelt knew known laid lain leapt learnt led left lent lit lost made meant met mistook
        mistaken overcame overpaid oversaw overtook paid ran rang rung rebuilt repaid rewrote
        rewritten ridden rode rose risen said sang sung sank sunk sat saw seen sent shook shaken
        shone shot shown shrank shrunk slept slid sold sought sped spelt spent spilt spoke spoken sprang
        spun stole stolen stood struck stuck stung swam swum swept swore sworn swung taught
        thought threw thrown told took taken tore torn understood undertook undertaken underwent
        undid undone upheld withdrew withdrawn withheld woke woken won wore worn wept wrote
        written"""
    ),
    compounds={
        **{"the us": "the u.s.", "e mail": "email", "no one": "nobody", "any more": "anymore"},
        **{v + p: f"{v} {p}" for v in words("log sign opt") for p in words("in out on off")},
    },
    particles=words("in out up down on off back over"),
    openings=groups(
        """Hi,|Hello,|Hey,|Hi there,|Hello everyone,|Hey guys,|Dear team,|Good morning,
        Dear Sir or Madam,|Please,|Sorry,|Well,|Um,|OK so|Basically,|Actually,|Just wondering,
        I was wondering,|Excuse me,|Could you tell me|Can anyone please tell me
        Hello, I would like to know"""
    ),
    closings=groups(
        """Thanks.|Thank you!|Thanks in advance!|Many thanks.|Cheers.|Thx|lol|:)|😊|👍|🙏
        Kind regards|Best regards|Sincerely|Please.|Please help!|Please advise."""
    ),
)
