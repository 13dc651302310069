"""Spanish. Every accent matters (año, ano; sí, si)."""

from .building import after_and
from .rules import Rules, connectives, groups, keyed, numbered, variants, with_friendly_signs, words

_NUMBERS = numbered(
    """cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince
    dieciséis diecisiete dieciocho diecinueve veinte veinti{uno,una,ún} veintidós veintitrés
    veinticuatro veinticinco veintiséis veintisiete veintiocho veintinueve treinta cuarenta cincuenta
    sesenta setenta ochenta noventa cien{,to} doscient{os,as} trescient{os,as} cuatrocient{os,as}
    quinient{os,as} seiscient{os,as} setecient{os,as} ochocient{os,as} novecient{os,as}""",
    [*range(30), *range(30, 100, 10), *range(100, 1000, 100)],
)

RULES = Rules(
    locales=words("es es_MX"),
    phrases={"por ciento": "%"},
    accent_odds=2,
    accented_endings=words("ó é ará"),
    unaccented_words=words(
        """ano campana{,s} cana{,s} una{,s} mono{,s} sonar perdida{,s} seria{,s} sabia secretaria
        continua ingles"""
    ),
    numbers={**_NUMBERS, **after_and("y", {**_NUMBERS, "un": 1, "una": 1}, 10)},
    magnitudes=numbered("docena{,s}", [12]),
    bare_magnitudes=True,
    ordinals=numbered(
        """primer{,o,a,os,as} segund{o,a} tercer{,o,a} cuart{o,a} quint{o,a} sext{o,a} séptim{o,a}
        octav{o,a} noven{o,a} décim{o,a}""",
        range(1, 11),
    ),
    quantities=numbered("mitad/media un{,a} doble triple", [0.5, 1, 2, 3]),
    connectives=connectives(
        """a=un una|plus=y con|half=media medio|point=coma|of=de del|per=por al|range_=a o y
        is_=es era fue son de|on=el del al|at=a_las a_la sobre_las hacia_las de_las hasta_las
        hours=h hs hrs horas|version=versión version"""
    ),
    units=keyed(
        """USD=dólares dólar|JPY=yen{es,}|CHF=franco{s,}|RUB=rublo{s,}|cent=céntimo{s,} centavo{s,}
        percent=%|celsius=celsius centígrados grados_centígrados|fahrenheit=fahrenheit|gram=: gr
        kilogram=kilo{s,}|second=: seg|hour=: hs hrs|day=días_naturales
        business-day=días_hábiles día_hábil días_laborables día_laborable"""
    ),
    rates=keyed("day=diariamente|week=semanal{,es}|month=mensual{,es}|year=anual{,es}"),
    labels=words(
        """tipo fase etapa estadio clase nivel parte capítulo tomo sección artículo título anexo
        siglo categoría grupo piso apartamento sala asiento talla valoración calificación"""
    ),
    months=numbered("setiembre", [9]),
    weekdays=numbered("sábados domingos", [5, 6]),
    relative_days=variants("ayer hoy mañana"),
    times={"mediodía": 12, "medianoche": 0},
    negation=words("no nunca jamás nada nadie ningún ningun{o,a} ni sin tampoco"),
    function=words(
        """que qué se le les lo soy eres somos era eran estoy estás está estamos están estaba estaban
        estar he has ha hemos han había hay haber pero porque pues también ya muy más menos tan sí
        esto eso algo tod{o,a,os,as} cada otr{o,a,os,as} aquí allí cómo dónde donde cuándo cuál quién
        quien favor"""
    ),
    determiner=words(
        """el la los las un{,a,os,as} est{e,a,os,as} es{e,a,os,as} mi{,s} tu{,s} su{,s}
        nuestr{o,a,os,as} algun{os,as}"""
    ),
    conjunction=words("y e o u ni con entre como"),
    passive=words("es son fue fueron será serán sido ser siendo"),
    agent=words("por"),
    implied_negation=words(
        """falta faltan falla falló fallo imposible incapaz apenas niega negó prohibid{o,a} prohíbe
        rechazad{o,a} excepto salvo deja dejó problema{,s} olvidé olvidado vací{o,a} esperando 0"""
    ),
    idle_negations=groups("o no|no solo|no sólo|sin embargo|no obstante|sin duda"),
    symmetric=words("y e o u ni con junto + * ="),
    prepositions=words(
        """a al ante antes bajo con contra cuando de del desde después durante en entre hacia hasta
        para por según si sin sobre tras"""
    ),
    pronouns=variants("yo/me/mí tú/te/ti/usted él ella ello nosotr{os,as}/nos ell{os,as}"),
    modals=groups(
        """deb{e,en,o,es,emos,erá,erán} obligad{o,a,os,as}
        deber{ía,ían,ías,íamos}
        pued{e,en,o,es,a,an} pod{emos,rá,rán,ría,rían,rías}
        irá irán"""
    ),
    opposites=groups(
        """antes/durante/después tras|hasta/desde|sobre encima/bajo debajo|arriba/abajo|dentro/fuera
        delante/detrás|y/o|izquierda izquierdo/derecha derecho|más/menos|mayor/menor|máximo/mínimo
        mucho/poco|cerca/lejos|todos/algunos|primero/último|próximo siguiente/pasado anterior
        verdadero/falso|norte/sur/oeste|él/ella|mañana/tarde/noche|primavera/verano/otoño/invierno
        grande/pequeño|alto/bajo|caro/barato|rápido/lento|bueno bien/malo mal|viejo/nuevo|caliente/frío
        abrir abierto/cerrar cerrado|subir aumentar/bajar disminuir reducir|encender/apagar
        comprar comprador/vender vendedor|arrendador/arrendatario|bruto/neto|entrar/salir
        aceptar aceptado aprobar aprobado/rechazar rechazado denegar|permitir/prohibir
        añadir agregar/quitar eliminar borrar|empezar iniciar/terminar parar|ganar/perder
        enviar/recibir|ingresar depositar/retirar|llegada/salida|obligatorio/opcional"""
    ),
    opposite_prefixes=words("/in /im /i /ir /des /anti im/ex in/ex pre/pos hipo/hiper"),
    asks_by_tone=True,
    question_words=groups("qué cuál{,es}|cuándo|dónde adónde|cómo|cuánt{o,a,os,as}|quién{,es}"),
    quantifiers=groups(
        """tod{o,a,os,as} cada|algun{o,a,os,as} algún vari{os,as}|poc{o,a,os,as}
        much{o,a,os,as} numeros{os,as}|mayoría|cualquier{,a}|amb{os,as}
        suficiente{,s} bastante{,s}|más|menos|siempre|normalmente generalmente habitualmente
        frecuentemente menudo|ocasionalmente veces|raramente|casi
        solo sólo solamente únicamente exclusivamente|parcialmente|completamente totalmente
        aproximadamente|exactamente|apenas|probablemente|quizá{,s} posiblemente"""
    ),
    conditions=words("si salvo excepto exceptuando excluyendo hasta mientras"),
    colours=groups(
        """roj{o,a,os,as}|naranja{,s}|amarill{o,a,os,as}|verde{,s}|azul{,es}
        morad{o,a,os,as} violeta{,s}|rosa{,s} rosad{o,a,os,as}|marrón marrones|negr{o,a,os,as}
        blanc{o,a,os,as}|gris{,es}|beige|platead{o,a,os,as}|dorad{o,a,os,as}"""
    ),
    courtesies=with_friendly_signs(
        """hola|buenas|buenos días|buen día|buenas tardes|buenas noches|estimados señores|estimado
        estimada|estimados|por favor|porfa|gracias|muchas gracias|muchísimas gracias
        gracias de antemano|muchas gracias de antemano|gracias por su ayuda|gracias por la ayuda
        saludos|un saludo|saludos cordiales|un cordial saludo|atentamente|cordialmente|adiós
        disculpe|disculpa|disculpen|perdón|perdone|lo siento|jaja"""
    ),
    addressees=words("equipo soporte todos amigos chicos señor señora señores cliente"),
    fillers=words("el la los las un{,a,os,as} que de del realmente simplemente pues"),
    tenses=groups(
        """era{,s,n} éramos fu{i,e,imos,eron} estaba{,s,n} estuv{e,o,ieron} había{,n} hubo
        soy eres es somos son estoy está{,s,n} estamos he has ha hemos han hay
        ser{é,ás,á,emos,án} estar{é,ás,á,emos,án} habr{é,á,án}"""
    ),
    tense_phrases=("solía", "", "va a/van a/voy a/vamos a"),
    waivable_duties=words("obligad{o,a,os,as}"),
    value_prepositions=groups("en|a al hasta|desde"),
    limiters=words("""casi solo sólo solamente únicamente exclusivamente parcialmente normalmente
        generalmente ocasionalmente raramente apenas probablemente quizá{,s} posiblemente"""),
    inner_courtesies=words("por favor porfa"),
    openings=groups("Hola,|Buenos días,|Buenas tardes,|Estimados señores,|Por favor,|Disculpe,"),
    closings=groups("Gracias.|¡Muchas gracias!|Un saludo.|Saludos|Atentamente"),
)
