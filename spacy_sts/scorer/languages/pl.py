"""Polish. Every accent matters (sąd, sad; łaska, laska)."""

from .rules import Rules, connectives, groups, keyed, numbered, variants, with_friendly_signs, words

_ORDINALS = "pierwsz czwart piąt szóst siódm ósm dziewiąt dziesiąt".split()

RULES = Rules(
    locales=words("pl"),
    accent_odds=3,
    accented_endings=words("ą ę"),
    unaccented_words=words("sad{,u,y,zie} laska stal lata los kat pole cale"),
    numbers=numbered(
        """zero jed{en,na,no,ną,nego,nej,nym} dw{a,ie,aj,óch,oje,oma,iema,óm}
        tr{zy,zech,zej,oje,zema} czter{y,ech,ej,ema}/czworo pię{ć,ciu,cioro} sześ{ć,ciu} sied{em,miu}
        osiem/ośmiu dziewię{ć,ciu} dziesię{ć,ciu} jedena{ście,stu} dwuna{stu,stoma}/dwanaście
        trzyna{ście,stu} czterna{ście,stu} piętna{ście,stu} szesna{ście,stu} siedemna{ście,stu}
        osiemna{ście,stu} dziewiętna{ście,stu} dwadzieścia/dwudziestu trzydzie{ści,stu}
        czterdzie{ści,stu} pięćdziesi{ąt,ęciu} sześćdziesi{ąt,ęciu} siedemdziesi{ąt,ęciu}
        osiemdziesi{ąt,ęciu} dziewięćdziesi{ąt,ęciu} st{o,u} dwieście/dwustu trzyst{a,u} czteryst{a,u}
        pię{ćset,ciuset} sześćset siedemset osiemset dziewięćset""",
        [*range(20), *range(20, 100, 10), *range(100, 1000, 100)],
    ),
    bare_magnitudes=True,
    ordinals=numbered(
        " ".join(f"{stem}{{y,a,e,ą,ego,ej,ym}}" for stem in _ORDINALS)
        + " drug{i,a,ie,ą,iego,iej,im} trzec{i,ia,ie,ią,iego,iej,im}",
        [1, *range(4, 11), 2, 3],
    ),
    quantities=numbered("ćwierć pół/połowa raz dwukrotnie trzykrotnie", [0.25, 0.5, 1, 2, 3]),
    connectives=connectives(
        """half=pół|plus=i|point=przecinek|minus=minus|per=na|range_=do lub albo i
        is_=to jest wynosi|on=do od dnia|year=r rok{,u}|at=o godz godzin{a,ie,y}
        version=wersj{a,i,ę}"""
    ),
    units=keyed(
        """USD=dolar{ów,,y,a}|JPY=jen{ów,y}|CHF=frank{ów,i}|RUB=rubl{i,e}|PLN=złot{ych,y,e,ego}
        cent=cent{ów,y} grosz{y,e}|percent=procenta: proc.|celsius=celsjusza|kilogram=kilo
        second=sekundę|minute=minut{ę,ach}|hour=godzin{ę,ach}|day=dni{ach,u} dni_kalendarzowych
        week=tygodni{u,ach}|month=miesiąc{u,ach}|year=latach
        business-day=dni_robocz{ych,e} dzień_roboczy dnia_roboczego"""
    ),
    rates=keyed("day=dziennie codziennie|week=tygodniowo|month=miesięcznie|year=rocznie"),
    labels=words(
        """typ{,u} faz{a,y,ie} etap{,u} stadium klas{a,y,ie} poziom część części rozdział tom
        artykuł załącznik kategori{a,i} grup{a,y} mieszkanie pokój sala miejsce rozmiar ocena"""
    ),
    months=numbered(
        """styczniu lutym marcu kwietniu maju czerwcu lipcu sierpniu wrześniu październiku
        listopadzie grudniu""",
        range(1, 13),
    ),
    weekdays=numbered(
        """poniedział{ku,ki} wtor{ku,ki} środ{ę,y} czwart{ku,ki} piąt{ku,ki} sobot{ę,y}
        niedziel{ę,i,e}""",
        range(7),
    ),
    relative_days=variants("wczoraj dziś/dzisiaj jutr{o,a} pojutrze"),
    negation=words("nie nigdy nic niczego nikt nikogo nigdzie żad{en,na,ne,nego,nej,nych} bez ani"),
    function=words(
        """się sobie jestem jesteś jest są był{,a,o,y} byli być to że żeby aby by bo ale lecz też także
        również już jeszcze tylko bardzo tak tu tutaj tam co kto gdzie kiedy dlaczego czy coś
        któr{y,a,e,ego,ej,ych,ym,zy} jak{i,a,ie} wszyst{ko,kie} wszyscy każd{y,a,e} proszę"""
    ),
    determiner=words(
        """ten ta te tę tego tej tym tych mój moj{a,e,ą,ego,ej,im} twój twoj{a,e,ą} swój
        swoj{a,e,ą,ego,ej,im} jego jej ich nasz{,a,e}"""
    ),
    conjunction=words("i a oraz lub albo ani z ze między niż jak"),
    passive=words("jest są został{,a,o,y} zostali zostanie"),
    agent=words("przez"),
    implied_negation=words(
        """brak{,uje} niemożliwe rzadko odmawia odmówił{,a} zabronion{e,y} zakaz odrzucon{y,a,e} oprócz
        przestał{,a,o} problem{,y} zapomniał{em,am} pust{y,a,e} zepsut{y,a,e} czekam 0"""
    ),
    idle_negations=groups("czy nie|nie tylko|bez wątpienia"),
    symmetric=words("i oraz lub albo z ze obok + * ="),
    prepositions=words(
        """bez dla do gdy jeśli jeżeli ku między na nad o obok od po pod podczas przeciw przed przez
        przy u w we z za ze"""
    ),
    pronouns=variants("ja/mnie/mi ty/cię/ci/ciebie on/go/mu ona/ją ono my/nas/nam oni/one/im"),
    modals=groups(
        """mus{i,zę,isz,imy,icie,zą} trzeba należy zobowiązan{y,a}
        powin{ien,na,no,ni,ny,ienem,nam,ieneś}
        mo{że,gę,żesz,żemy,żecie,gą,żna} wolno
        będ{zie,ę,ą,ziesz,ziemy}"""
    ),
    opposites=groups(
        """przed/podczas/po|przed/za|nad na powyżej/pod poniżej|do/od z|wewnątrz/zewnątrz|za/przeciw
        i oraz/lub albo|lewy lewo/prawy prawo|więcej/mniej|większy/mniejszy|maksymalny/minimalny
        dużo/mało|blisko/daleko|zawsze/czasami rzadko|pierwszy/ostatni|następny/poprzedni|on/ona
        północ/południe/wschód/zachód|rano/wieczorem|wcześnie/późno|wiosna/lato/jesień/zima
        duży/mały|wysoki/niski|drogi/tani|szybki szybko/wolny powoli|dobry dobrze/zły źle|stary/nowy
        ciepły gorący/zimny|otworzyć otwierać otwarty/zamknąć zamykać zamknięty|włączyć/wyłączyć
        rosnąć wzrosnąć zwiększyć/spadać spaść zmniejszyć|kupić kupować/sprzedać sprzedawać
        najemca/wynajmujący|pracodawca/pracownik|brutto/netto|wejść wejście/wyjść wyjście
        przyjąć przyjęty zaakceptować zaakceptowany/odrzucić odrzucony|dozwolony/zabroniony
        dodać/usunąć|zacząć rozpocząć/skończyć zakończyć|wygrać zysk/przegrać strata
        wysłać/otrzymać odebrać|wpłacić wpłata/wypłacić wypłata|przyjazd/odjazd"""
    ),
    opposite_prefixes=words("/nie /de /dez /anty w/wy za/wy za/od przy/od im/eks hipo/hiper"),
    asks_by_tone=True,
    has_cases=True,
    question_words=groups(
        """co czego czym jak{i,a,ie,iego,iej,ą} któr{y,a,e}|kiedy|gdzie|dokąd|skąd|dlaczego czemu
        jak|ile ilu|kto kogo komu kim|czyj{,a,e}"""
    ),
    quantifiers=groups(
        """wszys{tko,tkie,cy,tkich,tkim} każd{y,a,e,ego,ej,ą,ym}|niektó{re,rzy,rych} kilk{a,u}
        mało niewiel{e,u}|dużo wiel{e,u}|większoś{ć,ci}|dowoln{y,a,e}|oba obie obaj obu|więcej
        mniej|przynajmniej najmniej|najwyżej|zawsze|zwykle zazwyczaj przeważnie
        często regularnie|czasami czasem niekiedy|rzadko|prawie niemal|tylko jedynie wyłącznie
        częściowo|całkowicie zupełnie|około|dokładnie|ledwo|prawdopodobnie"""
    ),
    conditions=words("jeśli jeżeli gdyby chyba oprócz wyjątkiem warunkiem dopóki aż"),
    colours=groups(
        """czerwon{y,a,e,ą,ego,ej,ym,ych}|pomarańczow{y,a,e,ą,ego,ej,ym,ych}
        żółt{y,a,e,ą,ego,ej,ym,ych}|zielon{y,a,e,ą,ego,ej,ym,ych}
        fioletow{y,a,e,ą,ego,ej,ym,ych}|różow{y,a,e,ą,ego,ej,ym,ych}
        brązow{y,a,e,ą,ego,ej,ym,ych}|czarn{y,a,e,ą,ego,ej,ym,ych}|biał{y,a,e,ą,ego,ej,ym,ych}
        szar{y,a,e,ą,ego,ej,ym,ych}|beżow{y,a,e,ą,ego,ej,ym,ych}|srebrn{y,a,e,ą,ego,ej,ym,ych}
        niebiesk{i,a,ie,ą,iego,iej,im,ich}"""
    ),
    courtesies=with_friendly_signs(
        """cześć|hej|witam|witaj|witajcie|dzień dobry|dobry wieczór|szanowni państwo|szanowny panie
        szanowna pani|proszę|bardzo proszę|proszę o pomoc|dziękuję|dziękuję bardzo
        bardzo dziękuję|z góry dziękuję|dziękuję za pomoc|dzięki|wielkie dzięki|pozdrawiam
        pozdrawiam serdecznie|pozdrowienia|z poważaniem|miłego dnia|do widzenia|przepraszam"""
    ),
    addressees=words("wszystkim wszystkich państwa państwu zespole serdecznie ponownie"),
    fillers=words("że iż to no naprawdę właśnie"),
    tenses=groups(
        """był{,a,o,y,em,am,eś,aś} byli{,śmy} został{,a,o,y} zostali|jest{,em,eś,eśmy,eście} są
        będ{ę,ziesz,zie,ziemy,ziecie,ą} zostan{ie,ą}"""
    ),
    waivable_duties=words("mus{i,zę,isz,imy,icie,zą} trzeba"),
    value_prepositions=groups("o|do|od z"),
    limiters=words("""prawie niemal tylko jedynie wyłącznie częściowo zwykle zazwyczaj czasami czasem
        rzadko ledwo prawdopodobnie przynajmniej"""),
    inner_courtesies=words("proszę"),
    openings=groups("Cześć,|Dzień dobry,|Witam,|Szanowni Państwo,|Proszę,|Przepraszam,"),
    closings=groups("Dziękuję.|Z góry dziękuję!|Dzięki.|Pozdrawiam|Z poważaniem"),
)
