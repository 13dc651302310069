"""German. Umlauts matter (schön, schon), and ß is read as ss."""

from .building import solid_numbers
from .rules import Rules, connectives, groups, keyed, numbered, variants, with_friendly_signs, words

_SMALL = numbered(
    """null eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn
    fünfzehn sechzehn siebzehn achtzehn neunzehn zwanzig dreissig vierzig fünfzig sechzig siebzig
    achtzig neunzig""",
    [*range(20), *range(20, 100, 10)],
)
_ORDINALS = "erst zweit dritt viert fünft sechst siebt acht neunt zehnt elft zwölft".split()

RULES = Rules(
    locales=words("de de_AT"),
    letters={"ß": "ss"},
    joints=("", "s", "n", "es", "en", "e"),
    accent_odds=50,
    digraphs={"ä": "ae", "ö": "oe", "ü": "ue"},
    numbers=solid_numbers(
        _SMALL,
        join=lambda tens, unit: f"{unit}und{tens}",
        one="ein",
        hundred="hundert",
        thousand="tausend",
    ),
    magnitudes=numbered("dutzend hundert", [12, 1e2]),
    short_magnitudes=numbered("tsd", [1e3]),
    bare_magnitudes=True,
    ordinals=numbered(" ".join(f"{stem}e{{,r,s,n,m}}" for stem in _ORDINALS), range(1, 13)),
    quantities=numbered(
        "viertel halb{,e,en,es,er}/hälfte ein{,e,en,em,er,es,mal} zweimal/doppelt dreimal viermal",
        [0.25, 0.5, 1, 2, 3, 4],
    ),
    connectives=connectives(
        """a=ein{,e,er,en,em,es}|plus=und|half=halb{e,en,es,er}|point=komma|minus=minus
        per=pro je am im|range_=bis oder und|is_=ist war sind beträgt betrug
        on=am der den dem vom zum bis ab|at=um gegen|oclock=uhr|hours=h"""
    ),
    units=keyed(
        """USD=dollar{,s}|EUR=euros|JPY=yen|CHF=franken|RUB=rubel|PLN=złoty|cent=cent{,s}
        celsius=celsius|fahrenheit=fahrenheit|kilogram=kilo{,s}|millimeter=millimetern
        centimeter=zentimetern|meter=metern|kilometer=kilometern|square-meter=quadratmetern: qm
        milliliter=millilitern|liter=litern|second=: sek.|day=tage{n,s} kalendertag{e,en,}
        month=monate{n,s} monats|year=jahre{n,s}|decade=jahrzehnten
        business-day=werktag{e,en,} arbeitstag{e,en,}"""
    ),
    rates=keyed("hour=stündlich|day=täglich|week=wöchentlich|month=monatlich|year=jährlich"),
    labels=words(
        """typ phase stadium stufe klasse teil kapitel band abschnitt artikel anlage anhang
        kategorie gruppe wohnung raum zimmer platz grösse bewertung"""
    ),
    weekdays=numbered(
        "montags dienstags mittwochs donnerstags freitags samstags/sonnabend sonntags", range(7)
    ),
    relative_days=variants("gestern heute morgen übermorgen vorgestern"),
    times={"mittag": 12, "mitternacht": 0},
    negation=words(
        "nicht kein{,e,en,em,er,es,erlei} nie niemals nichts niemand{,en,em} ohne weder"
    ),
    function=words(
        """bin bist ist sind seid war waren sein gewesen habe hast hat haben hatte hatten sich man
        dass da denn weil aber sondern auch noch schon nur so sehr doch ja mal dann hier dort was wer
        wo wann warum welche{,r,s,n,m} etwas alle{,s,n} jede{,r,s,n,m} gerade bitte mehr nein"""
    ),
    determiner=words(
        """der die das den dem des ein{,e,en,em,er,es} dies{e,er,es,en,em} mein{,e,en,em,er,es}
        dein{,e,en,em,er,es} sein{e,en,em,er,es} ihr{e,en,em,er,es} unser{,e,en,em,er,es} einige"""
    ),
    conjunction=words("und oder mit sowie zwischen als wie"),
    passive=words("wird werden wurde wurden worden"),
    agent=words("von vom"),
    implied_negation=words(
        """fehlt fehlen fehlende{,r,s,n} fehlgeschlagen unmöglich kaum selten verweigert verboten
        untersagt abgelehnt ausser frei problem{,e} vergessen leer defekt kaputt warte 0"""
    ),
    idle_negations=groups("oder nicht|nicht nur|warum nicht|ohne zweifel"),
    symmetric=words("und oder mit sowie neben + * ="),
    prepositions=words(
        """ab an am ans auf aus bei beim bis durch für gegen hinter im in ins mit nach neben ohne pro
        seit über um unter von vom vor während wegen wenn zu zum zur zwischen"""
    ),
    pronouns=variants("ich/mich/mir du/dich/dir er/ihn/ihm sie es wir/uns ihnen"),
    modals=groups(
        """muss{,t,te,ten} müssen müsst verpflichtet
        soll{,st,en,te,ten,test}
        kann{,st} könn{en,t,te,ten} konnte{,n} darf{,st} dürfen dürft
        werde wirst würde{,n}"""
    ),
    opposites=groups(
        """vor vorher bevor davor/nach nachher nachdem danach|vor/während/nach|vor/hinter|bis/seit ab
        über oberhalb auf/unter unterhalb|oben/unten|innen innerhalb drinnen/aussen ausserhalb draussen
        an ein/aus|auf/zu ab|für/gegen|und/oder|links linke/rechts rechte|vorne/hinten
        mehr/weniger|mindestens/höchstens|maximal/minimal|viel/wenig|immer/manchmal selten|alle/einige
        früh/spät|erste/letzte|nächste/letzte vorige|ja/nein|wahr richtig/falsch|plus/minus
        norden/süden/osten/westen|morgens/mittags/abends nachts|frühling/sommer/herbst/winter
        kostenlos kostenfrei gratis gebührenfrei/kostenpflichtig gebührenpflichtig
        gross/klein|hoch/niedrig|teuer/billig günstig|schnell/langsam|gut/schlecht|alt/neu
        warm heiss/kalt|öffnen offen geöffnet/schliessen geschlossen
        steigen erhöhen/sinken senken fallen
        kaufen käufer/verkaufen verkäufer|mieter/vermieter|arbeitgeber/arbeitnehmer|brutto/netto
        annehmen angenommen akzeptieren genehmigen/ablehnen abgelehnt
        erlauben erlaubt/verbieten verboten
        hinzufügen/entfernen löschen|starten beginnen/stoppen beenden|gewinnen gewinn/verlieren verlust
        senden/empfangen|einzahlen/abheben|ankunft/abfahrt abflug"""
    ),
    opposite_prefixes=words(
        """/un /de /in /il /ir /miss /nicht ein/aus an/aus an/ab auf/ab zu/ab auf/zu über/unter
        vor/nach im/ex hypo/hyper"""
    ),
    capitalises_nouns=True,
    inner_courtesies=words("bitte"),
    has_cases=True,
    question_words=groups(
        """was welche{,r,s,n,m}|wann|wo|wohin|woher|warum wieso weshalb weswegen|wozu wofür|wie
        wieviel{,e}|wer wen wem|wessen"""
    ),
    quantifiers=groups(
        """alle{,s,n,r,m} jede{,r,s,n,m} sämtliche{,n}|einige{,n,r,s} manche{,n,r,s} mehrere{,n}
        wenig{,e,en}|viel{,e,en,es} zahlreiche{,n}|meiste{,n}|beide{,n,s}|genug|mehr|weniger
        mindestens wenigstens|höchstens|immer stets ständig
        meist meistens normalerweise gewöhnlich üblicherweise|oft häufig regelmässig
        manchmal gelegentlich|selten|fast beinahe nahezu|nur lediglich ausschliesslich
        teilweise teils|vollständig komplett völlig ganz|etwa ungefähr circa ca|genau exakt|kaum
        wahrscheinlich vermutlich|vielleicht möglicherweise eventuell"""
    ),
    conditions=words(
        "wenn falls sofern soweit solange ausser ausgenommen vorausgesetzt bis sonst andernfalls"
    ),
    colours=groups(
        """rot{,e,er,es,en,em}|gelb{,e,er,es,en,em}|grün{,e,er,es,en,em}|blau{,e,er,es,en,em}
        braun{,e,er,es,en,em}|schwarz{,e,er,es,en,em}|weiss{,e,er,es,en,em}|grau{,e,er,es,en,em}
        silbern{,e,er,es,en,em}|golden{,e,er,es,en,em}|türkis{,e,er,es,en,em}|orange{,n}
        lila violett{,e,er,es,en}|rosa pink{,e,er,es,en}|beige"""
    ),
    courtesies=with_friendly_signs(
        """hallo|hi|hey|moin|servus|grüezi|grüss gott|guten tag|guten morgen|guten abend
        sehr geehrte damen und herren|sehr geehrte|sehr geehrter|sehr geehrtes|liebes|bitte
        danke|dankeschön|danke schön|danke sehr|danke im voraus|vielen dank
        vielen dank im voraus|vielen dank für ihre hilfe|besten dank|herzlichen dank
        mit freundlichen grüssen|freundliche grüsse|viele grüsse|liebe grüsse|beste grüsse
        schöne grüsse|grüsse|gruss|mfg|lg|vg|tschüss|schönen tag|entschuldigung
        entschuldigen sie|sorry"""
    ),
    addressees=words(
        """team support zusammen alle allerseits leute nochmal kundenservice kundendienst kunde
        kundin"""
    ),
    fillers=words(
        """der die das den dem des ein{,e,en,em,er,es} dass mal doch ja denn eigentlich halt eben
        wirklich einfach"""
    ),
    tenses=groups(
        """war{,st,en,t} hatte{,st,n,t} wurde{,st,n,t}
        bin bist ist sind seid habe hast hat haben habt|werde wirst wird werden werdet"""
    ),
    waivable_duties=words("brauch{e,st,t,en} muss{,t} müssen müsst verpflichtet"),
    value_prepositions=groups("um|auf bis|von ab seit"),
    limiters=words("""fast beinahe nahezu nur lediglich ausschliesslich teilweise meist meistens
        normalerweise manchmal gelegentlich selten kaum wahrscheinlich vermutlich vielleicht
        möglicherweise eventuell mindestens höchstens"""),
    openings=groups("Hallo,|Guten Tag,|Sehr geehrte Damen und Herren,|Bitte,|Also,"),
    closings=groups("Danke.|Vielen Dank!|Mit freundlichen Grüßen|Viele Grüße"),
)
