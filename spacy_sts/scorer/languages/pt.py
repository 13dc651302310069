"""Portuguese. Accents matter (avó, avô; e, é), but for the diaeresis, which was abolished."""

from .building import after_and
from .rules import Rules, connectives, groups, keyed, numbered, variants, with_friendly_signs, words

_NUMBERS = numbered(
    """zero dois/duas três quatro cinco seis sete oito nove dez onze doze treze catorze/quatorze quinze
    dez{esseis,asseis} dez{essete,assete} dezoito dez{enove,anove} vinte trinta quarenta
    cinquenta sessenta setenta oitenta noventa cem/cento
    duzent{os,as} trezent{os,as} quatrocent{os,as} quinhent{os,as}
    seiscent{os,as} setecent{os,as} oitocent{os,as} novecent{os,as}""",
    [0, *range(2, 20), *range(20, 100, 10), *range(100, 1000, 100)],
)

RULES = Rules(
    locales=words("pt pt_PT"),
    letters={"ü": "u"},
    phrases={"por cento": "%"},
    accent_odds=3,
    accented_endings=words("ará erá"),
    unaccented_words=words("avo marco pais faca{,s} forca"),
    numbers={**_NUMBERS, **after_and("e", {**_NUMBERS, "um": 1, "uma": 1}, 100)},
    magnitudes=numbered("dúzia{,s}", [12]),
    bare_magnitudes=True,
    ordinals=numbered(
        """primeir{o,a} segund{o,a} terceir{o,a} quart{o,a} quint{o,a} sext{o,a} sétim{o,a} oitav{o,a}
        non{o,a} décim{o,a}""",
        range(1, 11),
    ),
    quantities=numbered("metade/meia um{,a} dobro triplo", [0.5, 1, 2, 3]),
    connectives=connectives(
        """a=um uma|and_=e|plus=e|half=meia meio|point=vírgula|of=de|per=por ao|range_=a ou e
        is_=é era foi são de|on=em dia até|at=às à as das|hours=h hs hora{,s}|version=versão"""
    ),
    units=keyed(
        """USD=dólar{es,}|BRL=reais real|JPY=iene{s,}|CHF=franco{s,}|RUB=rublo{s,}
        cent=centavo{s,} cêntimo{s,}|percent=%|celsius=celsius|fahrenheit=fahrenheit
        kilogram=quilo{s,}|tonne=tonelada{s,}|second=: seg|day=dias_corridos
        business-day=dias_úteis dia_útil"""
    ),
    rates=keyed("day=diariamente|week=semanal|month=mensal|year=anual"),
    labels=words(
        """tipo fase etapa estágio classe nível parte capítulo volume seção artigo título anexo
        século categoria grupo apartamento apto sala assento tamanho nota avaliação"""
    ),
    weekdays=numbered("sábados domingos", [5, 6]),
    relative_days=variants("ontem hoje amanhã"),
    negation=words("não nunca jamais nada ninguém nenhum{,a} nem sem tampouco"),
    function=words(
        """que quem se lhe lhes sou somos era eram estou está estamos estão estava estavam estar tem
        têm tinha há mas porque pois também já muito mais menos tão sim isto isso algo tod{o,a,os,as}
        tudo cada outr{o,a,os,as} aqui ali onde qual favor"""
    ),
    determiner=words(
        """o a os as um uma uns umas est{e,a,es,as} ess{e,a,es,as} meu{,s} minha{,s} teu tua seu{,s}
        sua{,s} noss{o,a,os,as} alguns algumas"""
    ),
    conjunction=words("e ou nem com entre como"),
    passive=words("é são foi foram será serão sido ser sendo"),
    agent=words("por pel{o,a,os,as}"),
    implied_negation=words(
        """falta faltam falha falhou impossível incapaz raramente recus{a,ou,ado,ada} proibid{o,a}
        negad{o,a} exceto salvo parou deixou problema{,s} esqueci vazi{o,a} esperando aguardando 0"""
    ),
    idle_negations=groups("ou não|não só|não apenas|sem dúvida"),
    symmetric=words("e ou nem com junto perto + * ="),
    prepositions=words(
        """à às ao aos antes após até com contra de d{o,a,os,as} depois desde durante em n{o,a,os,as}
        num{,a} entre para pra por pel{o,a,os,as} quando sem sob sobre"""
    ),
    pronouns=variants("eu/me/mim tu/te/você ele ela isso nós eles/elas"),
    modals=groups(
        """dev{e,em,o,es,emos,erá,erão} obrigad{os,as}
        dever{ia,iam,íamos}
        pod{e,em,es,emos,erá,erão,eria,eriam} posso possa
        vai vão irá irão"""
    ),
    opposites=groups(
        """antes/durante/depois após|até/desde|sobre acima cima/sob abaixo debaixo|dentro/fora
        frente/atrás trás|e/ou|esquerda esquerdo/direita direito|mais/menos|maior/menor|máximo/mínimo
        muito/pouco|perto/longe|sempre/raramente|todos/alguns|primeiro/último|próximo/passado anterior
        verdadeiro/falso|norte/sul/leste/oeste|ele/ela|avó/avô|manhã/tarde/noite|cedo/tarde
        primavera/verão/outono/inverno|grande/pequeno|alto/baixo|caro/barato|rápido/lento
        bom bem/mau mal ruim|velho/novo|quente/frio|abrir aberto/fechar fechado
        subir aumentar/descer diminuir reduzir cair|comprar comprador/vender vendedor|locador/locatário
        bruto/líquido|entrar/sair|aceitar aceito aprovar aprovado/recusar recusado rejeitar rejeitado
        permitir/proibir|adicionar/remover excluir apagar|começar iniciar/terminar parar|ganhar/perder
        enviar/receber|depositar/sacar|chegada/partida|obrigatório/opcional"""
    ),
    opposite_prefixes=words("/in /im /i /ir /des /anti im/ex in/ex pré/pós hipo/hiper"),
    asks_by_tone=True,
    question_words=groups("quê qual quais|quando|onde aonde|porquê|como|quant{o,a,os,as}|quem"),
    quantifiers=groups(
        """tod{o,a,os,as} tudo cada|algum{,a,as} alguns vári{os,as}|pouc{o,a,os,as}|muit{o,a,os,as}
        maioria|qualquer quaisquer|amb{os,as}|suficiente{,s} bastante|mais|menos|sempre
        normalmente geralmente habitualmente|frequentemente regularmente|ocasionalmente vezes
        raramente|quase|só somente apenas exclusivamente unicamente|parcialmente
        completamente totalmente|aproximadamente cerca|exatamente|provavelmente
        talvez possivelmente"""
    ),
    conditions=words("se caso salvo exceto excepto excluindo até enquanto senão contanto"),
    colours=groups(
        """vermelh{o,a,os,as}|laranja|amarel{o,a,os,as}|verde{,s}|azul azuis|rox{o,a,os,as} violeta
        rosa|marrom marrons castanh{o,a,os,as}|pret{o,a,os,as} negr{o,a,os,as}|branc{o,a,os,as}
        cinza cinzent{o,a,os,as}|bege|pratead{o,a,os,as}|dourad{o,a,os,as}"""
    ),
    courtesies=with_friendly_signs(
        """olá|oi|bom dia|boa tarde|boa noite|prezados|prezado|prezada|prezados senhores|caros
        por favor|por gentileza|se faz favor|obrigado|obrigada|muito obrigado|muito obrigada
        obrigado pela ajuda|obrigada pela ajuda|desde já agradeço|agradeço|grato|grata|valeu
        atenciosamente|cumprimentos|melhores cumprimentos|cordialmente|abraço|abraços|tchau
        desculpe|desculpa|com licença|kkk"""
    ),
    addressees=words("equipe equipa suporte todos pessoal gente senhor senhora senhores cliente"),
    fillers=words("o a os as um uma uns umas que de d{o,a,os,as} realmente simplesmente"),
    tenses=groups(
        """era{,m} fui foi fomos foram estava{,m} esteve tinha{,m} teve havia houve
        sou é somos são estou está estamos estão tenho tem temos têm há
        ser{ei,á,emos,ão} estar{ei,á,ão} ter{ei,á,ão} haverá vou vai vão"""
    ),
    tense_phrases=("costumava", "", ""),
    waivable_duties=words("obrigad{os,as}"),
    value_prepositions=groups("em|para até|desde"),
    limiters=words("""quase só somente apenas exclusivamente parcialmente normalmente geralmente
        ocasionalmente raramente provavelmente talvez possivelmente"""),
    inner_courtesies=words("por favor"),
    openings=groups("Olá,|Oi,|Bom dia,|Boa tarde,|Prezados,|Por favor,|Desculpe,"),
    closings=groups("Obrigado.|Obrigada!|Muito obrigado.|Atenciosamente|Cumprimentos"),
)
