"""French. Accents matter (ou, où; sur, sûr), but for the circumflex on i, which is optional."""

from .rules import Rules, connectives, groups, keyed, numbered, variants, with_friendly_signs, words

_TEENS = numbered("dix onze douze treize quatorze quinze seize", range(10, 17))
_NUMBERS = {
    **numbered("zéro deux trois quatre cinq six sept huit neuf", [0, *range(2, 10)]),
    **_TEENS,
    **numbered("vingt trente quarante cinquante soixante septante", range(20, 80, 10)),
    **{"huitante": 80, "nonante": 90, "dix sept": 17, "dix huit": 18, "dix neuf": 19},
    **{"et un": 1, "et une": 1, "soixante et onze": 71, "quatre vingt un": 81},
    **{"quatre vingt": 80, "quatre vingts": 80},
    **{f"soixante {name}": 60 + value for name, value in _TEENS.items()},
    **{f"quatre vingt {name}": 80 + value for name, value in _TEENS.items()},
}

RULES = Rules(
    locales=words("fr fr_CA"),
    letters={"œ": "oe", "æ": "ae", "î": "i"},
    spellings={"aujourd'hui": "aujourdhui"},
    elisions={
        **{word[0]: word for word in words("ce de je le me ne se te")},
        **{word[:-1]: word for word in words("que jusque lorsque puisque quelque")},
    },
    phrases={"pour cent": "%"},
    accent_odds=3,
    accented_endings=words("é és"),
    unaccented_words=words("tache{,s} cote{,s} foret mais jeune pecheur"),
    numbers=_NUMBERS,
    magnitudes=numbered("douzaine{,s} cent{,s}", [12, 1e2]),
    short_magnitudes=numbered("mds/mrd", [1e9]),
    bare_magnitudes=True,
    ordinals=numbered(
        """première/premier second/deuxième troisième quatrième cinquième sixième septième huitième
        neuvième dixième""",
        range(1, 11),
    ),
    ordinal_endings=words("er re e"),
    quantities=numbered("quart demi{,e}/moitié un{,e} double triple", [0.25, 0.5, 1, 2, 3]),
    connectives=connectives(
        """a=un une|plus=et|half=demi{,e}|point=virgule|of=de|per=par|range_=à a ou et
        is_=est était sont de|on=le du au|at=à a vers dès|ago=y_a|hours=h heure{,s}"""
    ),
    units=keyed(
        """USD=dollar{s,}|JPY=yen{s,}|CHF=franc{s,}|RUB=rouble{s,}|cent=centime{s,}
        percent=% pourcent{,s}|celsius=celsius|fahrenheit=fahrenheit|kilogram=kilo{s,}
        minute=: mn|day=jours_calendaires|year=année{s,}
        business-day=jours_ouvr{és,ables} jour_ouvr{é,able}"""
    ),
    rates=keyed("week=hebdomadaire|month=mensuel{,le}|year=annuel{,le}"),
    labels=words(
        """type phase stade classe niveau partie chapitre tome section article titre annexe
        catégorie groupe appartement salle chambre siège taille note"""
    ),
    weekdays=numbered("lundis mardis mercredis jeudis vendredis samedis dimanches", range(7)),
    relative_days=variants("hier aujourdhui demain"),
    times={"midi": 12, "minuit": 0},
    negation=words("ne pas non jamais rien aucun{,e} ni sans guère"),
    function=words(
        """que qui quoi dont où se y lui suis es sommes êtes était étaient ai as a avons avez ont avait
        avoir mais car donc aussi déjà très plus moins bien cela ça ceci tout{,e,es} tous
        chaque autre{,s} ici là comment pourquoi quel{,le,s,les} oui train"""
    ),
    determiner=words(
        "le la les un une des du ce cet cette ces mon ma mes ton ta tes son sa ses notre nos votre vos "
        "leur leurs quelques"
    ),
    conjunction=words("et ou ni avec entre comme"),
    passive=words("est sont été être sera seront fut"),
    agent=words("par"),
    implied_negation=words(
        """manque manquent manquant{,e} échec échoue échoué impossible incapable rarement refus{e,é,ée}
        interdit{,e} sauf cesse cessé problème{,s} oublié vide panne attends 0"""
    ),
    negation_particles=words("ne"),
    weak_negations=words("plus personne"),
    ungraded_verbs=words(
        """marche{,nt} fonctionne{,nt} peu{x,t,vent} arrive{,nt} sai{s,t} suis est sont ai as a ont
        répond{,ent} démarre allume ouvre existe{,nt} reçois trouve vois voit charge connecte
        affiche apparait veu{x,t} faut reste souviens passe"""
    ),
    comparing=words("de des du que ou et"),
    denying=groups("du tout"),
    restrictions={"que": "seulement"},
    idle_negations=groups("ou pas|ou non|non seulement|pas seulement|pourquoi pas|sans doute"),
    symmetric=words("et ou ni avec près + * ="),
    prepositions=words(
        """à au aux après avant avec chez contre dans de depuis derrière dès devant en entre jusque
        lorsque par pendant pour quand sans selon si sous sur vers"""
    ),
    pronouns=variants("je/me/moi tu/te/toi/vous il elle on nous ils/elles/eux"),
    modals=groups(
        """doi{t,s,vent} dev{ez,ons,ra,ront} faut obligé{,e,s}
        devr{ait,ais,aient,iez,ions} faudrait
        peu{t,x,vent} pouv{ez,ons} pourr{a,ont,ait,ais,aient,iez}
        va vont"""
    ),
    opposites=groups(
        """avant/pendant/après|jusque/depuis|sur dessus/sous dessous|dedans intérieur/dehors extérieur
        devant/derrière|pour/contre|et/ou|gauche/droite droit|plus/moins|supérieur/inférieur
        maximum/minimum|beaucoup/peu|près/loin|toujours/parfois rarement|tous/quelques certains
        premier/dernier|prochain suivant/dernier précédent|vrai/faux|nord/sud/ouest|il/elle|tôt/tard
        matin/soir nuit|grand/petit|haut/bas|rapide/lent|bon bien/mauvais mal|ancien vieux/nouveau
        chaud/froid|ouvrir ouvert/fermer fermé|monter augmenter hausse/descendre diminuer baisser baisse
        allumer/éteindre|acheter acheteur/vendre vendeur|bailleur/locataire|brut/net|entrer/sortir
        accepter accepté approuver/refuser refusé rejeter rejeté|autoriser permettre/interdire interdit
        ajouter/supprimer retirer|commencer démarrer/arrêter finir|gagner/perdre|envoyer/recevoir
        déposer/retirer|arrivée/départ|obligatoire/facultatif"""
    ),
    opposite_prefixes=words("/in /im /il /ir /dé /dés /mal /anti im/ex in/ex hypo/hyper sur/sous"),
    asks_by_tone=True,
    question_words=groups(
        "quoi quel{,le,s,les} lequel laquelle|quand|où|pourquoi|comment|combien|qui"
    ),
    quantifiers=groups(
        """tout{,e,es} tous chaque chacun{,e}|quelques certain{s,es} plusieurs|peu
        beaucoup nombreu{x,ses}|plupart|assez suffisamment|trop|plus davantage|moins|toujours
        généralement habituellement normalement|souvent fréquemment régulièrement
        parfois quelquefois occasionnellement|rarement|presque quasiment
        seulement uniquement exclusivement|partiellement|complètement entièrement totalement
        environ approximativement|exactement précisément|probablement|éventuellement"""
    ),
    conditions=words("si sauf excepté hormis hors pourvu condition jusque sinon"),
    colours=groups(
        """rouge{,s}|orange{,s}|jaune{,s}|vert{,e,s,es}|bleu{,e,s,es}|violet{,te,s,tes} mauve{,s}
        rose{,s}|marron brun{,e,s,es}|noir{,e,s,es}|blanc{,he,s,hes}|gris{,e,es}|beige{,s}
        argenté{,e,s,es}|doré{,e,s,es}"""
    ),
    courtesies=with_friendly_signs(
        """bonjour|bonsoir|salut|coucou|bonjour à tous|madame monsieur|chère madame|cher monsieur
        se il vous plait|se il te plait|svp|stp|merci|merci beaucoup|merci bien|merci de avance
        merci par avance|merci pour votre aide|merci de votre aide|je vous remercie|cordialement
        bien cordialement|cdlt|bien à vous|salutations|sincères salutations|bonne journée
        bonne soirée|au revoir|excusez moi|pardon|désolé|désolée|mdr"""
    ),
    addressees=words("équipe support tous madame monsieur messieurs encore client"),
    fillers=words("le la les un une des du de que qui ne vraiment juste simplement donc"),
    tenses=groups(
        """étai{s,t,ent} étions étiez fut furent avai{s,t,ent} avions aviez
        suis es est sommes êtes sont ai as a avons avez ont
        ser{ai,as,a,ons,ez,ont} aur{ai,as,a,ons,ez,ont} vais va vont"""
    ),
    tense_phrases=("vient de/viens de/viennent de", "", ""),
    waivable_duties=words("obligé{,e,s}"),
    value_prepositions=groups("de|à jusque|depuis dès"),
    limiters=words("""presque quasiment seulement uniquement exclusivement partiellement généralement
        habituellement parfois quelquefois occasionnellement rarement probablement
        éventuellement"""),
    inner_courtesies=words("svp stp"),
    openings=groups("Bonjour,|Bonsoir,|Salut,|Madame, Monsieur,|S'il vous plaît,|Excusez-moi,"),
    closings=groups("Merci.|Merci beaucoup !|Merci d'avance.|Cordialement|Bonne journée"),
)
