"""Dutch. The acute accent matters (één, een), and the others do not."""

from .building import solid_numbers
from .rules import Rules, connectives, groups, keyed, numbered, variants, with_friendly_signs, words

_SMALL = numbered(
    """nul één twee drie vier vijf zes zeven acht negen tien elf twaalf dertien veertien vijftien
    zestien zeventien achttien negentien twintig dertig veertig vijftig zestig zeventig tachtig
    negentig""",
    [*range(20), *range(20, 100, 10)],
)

RULES = Rules(
    locales=words("nl"),
    letters={**dict(zip("ëïöüäèêàô", "eiouaeeao")), "ĳ": "ij"},
    spellings={"z'n": "zijn", "m'n": "mijn", "zo'n": "zulke"},
    endings={"'s": "'s"},
    joints=("", "s", "en", "e"),
    numbers=solid_numbers(
        _SMALL,
        join=lambda tens, unit: f"{unit}en{tens}",
        one="een",
        hundred="honderd",
        thousand="duizend",
    ),
    magnitudes=numbered("dozijn honderd", [12, 1e2]),
    bare_magnitudes=True,
    ordinals=numbered(
        "eerste tweede derde vierde vijfde zesde zevende achtste negende tiende", range(1, 11)
    ),
    ordinal_endings=words("ste de e"),
    quantities=numbered(
        "kwart half/halve/helft een/eenmaal tweemaal/dubbel driemaal", [0.25, 0.5, 1, 2, 3]
    ),
    connectives=connectives(
        """a=een|plus=en|half=half halve|point=komma|per=per|range_=tot of en à
        is_=is was zijn bedraagt|on=op tot vanaf|at=om rond|hours=uur u|version=versie"""
    ),
    units=keyed(
        """USD=dollar{,s}|GBP=pond|JPY=yen|CHF=frank|RUB=roebel|cent=cent|degree=graden graad
        celsius=celsius|fahrenheit=fahrenheit|gram=: gr|kilogram=kilo|tonne=ton
        millimeter=millimeters|centimeter=centimeters|meter=meters|kilometer=kilometers
        liter=liters|hour=uren|day=kalenderdag{en,}|year=jaren|business-day=werkdag{en,}"""
    ),
    rates=keyed("day=dagelijks|week=wekelijks|month=maandelijks|year=jaarlijks"),
    labels=words(
        """type fase stadium klasse niveau deel hoofdstuk afdeling artikel titel bijlage categorie
        groep kamer zaal stoel maat beoordeling score"""
    ),
    relative_days=variants("gisteren vandaag morgen overmorgen eergisteren"),
    negation=words("niet geen nooit niets niks niemand nergens zonder noch"),
    function=words(
        """ben bent is zijn was waren geweest heb hebt heeft hebben had hadden zich men er dat omdat
        want maar ook nog al alleen zo zeer heel toch wel ja nee dan hier daar wat wie waar wanneer hoe
        waarom welk{,e} iets alle{,s} elk{,e} meer te alstublieft 's"""
    ),
    determiner=words("de het een deze die dit mijn jouw uw haar ons onze hun enkele sommige"),
    conjunction=words("en of met tussen als"),
    passive=words("wordt worden werd werden"),
    agent=words("door"),
    implied_negation=words(
        """ontbreekt ontbreken mislukt onmogelijk nauwelijks zelden weigert geweigerd verboden behalve
        vrij probleem problemen vergeten leeg kapot defect wacht 0"""
    ),
    idle_negations=groups("of niet|niet alleen|waarom niet|zonder twijfel"),
    symmetric=words("en of met naast + * ="),
    prepositions=words(
        """aan achter bij binnen boven buiten door in met na naar naast om onder op over per sinds
        tegen tijdens tot tussen uit van vanaf voor zonder"""
    ),
    pronouns=variants("ik/me/mij je/jij/jou/u hij/hem zij/ze het wij/we hen"),
    modals=groups(
        """moet{,en} moest{,en} verplicht dient
        behoort
        kan kun{,t,nen} kon{,den} mag mogen mocht
        zal zullen zult zou{,den}"""
    ),
    opposites=groups(
        """voor vóór voordat/tijdens/na nadat|voor/achter|voor/tegen|tot/sinds vanaf|boven op/onder
        binnen/buiten|aan in/uit|omhoog/omlaag|naar/van|en/of|links linker/rechts rechter
        meer/minder|minstens minimaal/hoogstens maximaal|veel/weinig|altijd/soms zelden|alle/sommige
        vroeg/laat|eerste/laatste|volgende/vorige|ja/nee|noorden/zuiden/oosten/westen|hij/zij
        ochtend/middag/avond nacht|lente/zomer/herfst/winter|groot/klein|hoog/laag|duur/goedkoop
        snel/langzaam traag|goed/slecht fout|oud/nieuw|warm heet/koud|open openen/dicht gesloten sluiten
        stijgen verhogen/dalen verlagen|kopen koper/verkopen verkoper|huurder/verhuurder
        werkgever/werknemer|bruto/netto|accepteren geaccepteerd goedgekeurd/weigeren geweigerd afgewezen
        toestaan toegestaan/verbieden verboden|toevoegen/verwijderen|starten beginnen/stoppen
        winnen winst/verliezen verlies|verzenden sturen/ontvangen|storten/opnemen|aankomst/vertrek"""
    ),
    opposite_prefixes=words(
        "/on /de /in /il in/uit aan/uit aan/af goed/af over/onder im/ex hypo/hyper"
    ),
    question_words=groups("wat welk{,e}|wanneer|waar|waarheen|waarom|hoe|hoeveel|wie|wiens"),
    quantifiers=groups(
        """alle{,s,maal} elk{,e} ieder{,e,een}|sommige enkele enige verschillende|weinig|veel vele
        meeste|beide{,n}|genoeg voldoende|meer|minder|minstens minimaal|hoogstens maximaal
        altijd steeds|meestal gewoonlijk doorgaans normaal|vaak dikwijls regelmatig|soms|zelden
        bijna vrijwel|alleen slechts uitsluitend enkel|gedeeltelijk deels
        volledig helemaal geheel|ongeveer circa|precies exact|nauwelijks|waarschijnlijk
        misschien"""
    ),
    conditions=words("als indien mits tenzij behalve uitgezonderd exclusief zolang totdat anders"),
    colours=groups(
        """rood rode|oranje|geel gele|groen{,e}|blauw{,e}|paars{,e}|roze|bruin{,e}|zwart{,e}
        wit{,te}|grijs grijze|beige|zilver{,en}|goud{,en}"""
    ),
    courtesies=with_friendly_signs(
        """hallo|hoi|hi|hey|goedemorgen|goedemiddag|goedenavond|goedendag|geachte heer mevrouw
        geachte heer of mevrouw|geachte|alstublieft|alsjeblieft|aub|graag|bedankt|alvast bedankt
        hartelijk dank|bij voorbaat dank|dank u|dank u wel|dank je|dank je wel|dankjewel
        dankuwel|bedankt voor de hulp|met vriendelijke groet|met vriendelijke groeten
        vriendelijke groeten|groeten|groetjes|mvg|fijne dag|sorry|pardon|excuses"""
    ),
    addressees=words(
        "team support allemaal iedereen mensen heer meneer mevrouw klantenservice klant"
    ),
    fillers=words("de het een dat die van er 's even eens toch echt gewoon eigenlijk"),
    tenses=groups(
        """was waren had hadden werd werden
        ben bent is zijn heb hebt heeft hebben word wordt worden|zal zult zullen"""
    ),
    waivable_duties=words("verplicht"),
    value_prepositions=groups("met|tot naar|van vanaf sinds"),
    limiters=words("""bijna vrijwel alleen slechts uitsluitend gedeeltelijk deels meestal
        gewoonlijk soms
        zelden nauwelijks waarschijnlijk misschien minstens hoogstens"""),
    inner_courtesies=words("alstublieft alsjeblieft aub graag"),
    openings=groups("Hallo,|Hoi,|Goedemorgen,|Goedemiddag,|Geachte heer, mevrouw,|Sorry,"),
    closings=groups("Bedankt.|Alvast bedankt!|Dank u wel.|Met vriendelijke groet|Groetjes"),
)
