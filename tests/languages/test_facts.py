"""Changed facts and harmless differences in each language. The cases are model-labelled."""

import random
from functools import cache
from itertools import combinations

import pytest
import spacy

from spacy_sts.scorer.languages import rules_for
from spacy_sts.scorer.languages.notation import notation_of

# In each: a tense, a question word, a colour, a quantifier, a limit and a value's preposition.
CHANGES = {
    "de": """Die Rechnung [ist|war] offen.\t[Wann|Wo|Warum] wurde das Paket abgegeben?
        Ich habe die [rote|blaue|grüne] Jacke bestellt.
        Die Sicherung läuft [immer|meistens|selten] nachts.
        Der Tank ist [|fast] voll.\tDie Inflation stieg [um|auf] 5 %.""",
    "es": """La factura [fue|será] pagada.\t¿[Cuándo|Dónde|Cómo] se entregó el paquete?
        Pedí la chaqueta [roja|azul|verde].\tLa copia [siempre|normalmente|raramente] se hace de noche.
        El tanque está [|casi] lleno.\tLa inflación subió [en|hasta] 5 %.""",
    "fr": """La facture [était|sera] payée.\t[Quand|Où|Comment] le colis a-t-il été livré ?
        J'ai commandé la veste [rouge|bleue|verte].
        La copie se fait [toujours|souvent|rarement] la nuit.
        Le réservoir est [|presque] plein.\tL'inflation a augmenté [de|à] 5 %.""",
    "it": """La fattura [era|sarà] pagata.\t[Quando|Dove|Come] è stato consegnato il pacco?
        Ho ordinato la giacca [rossa|blu|verde].\tLa copia parte [sempre|spesso|raramente] di notte.
        Il serbatoio è [|quasi] pieno.\tIl tasso è salito [del|al] 5%.""",
    "nl": """De factuur [is|was] open.\t[Wanneer|Waar|Hoe] is het pakket bezorgd?
        Ik heb de [rode|blauwe|groene] jas besteld.\tDe kopie draait [altijd|meestal|zelden] op zondag.
        De tank is [|bijna] vol.\tDe inflatie steeg [met|tot] 5%.""",
    "pl": """Faktura [była|będzie] opłacona.\t[Kiedy|Gdzie|Jak] dostarczono paczkę?
        Zamówiłem [czerwoną|niebieską|zieloną] kurtkę.\tKopia [zawsze|zwykle|rzadko] działa w nocy.
        Zbiornik jest [|prawie] pełny.\tInflacja wzrosła [o|do] 5%.""",
    "pt": """A fatura [foi|será] paga.\t[Quando|Onde|Como] o pacote foi entregue?
        Pedi a jaqueta [vermelha|azul|verde].\tA cópia [sempre|geralmente|raramente] roda de noite.
        O tanque está [|quase] cheio.\tA inflação subiu [em|para] 5%.""",
    "ru": """Счет [был|будет] оплачен.\t[Когда|Где|Как] доставили посылку?
        Я заказал [красную|синюю|зеленую] куртку.\tКопия [всегда|обычно|редко] создается ночью.
        Бак [|почти] полный.\tИнфляция выросла [на|до] 5%.""",
}


@cache
def scorer(lang):
    return spacy.blank(lang).add_pipe("sts", config={"fast": True})


def versions(lang):
    """Yield the versions of each sentence."""
    for template in CHANGES[lang].replace("\n", "\t").split("\t"):
        start, choices, end = template.strip().replace("]", "[").split("[")
        yield [start + choice + end for choice in choices.split("|")]


@pytest.mark.parametrize("lang", CHANGES)
def test_a_changed_fact_stays_apart_amid_shared_text(lang):
    rng, sentences = random.Random(0), list(versions(lang))
    pairs = []
    for own in sentences:
        shared = [rng.choice(other) for other in sentences if other is not own]
        cut = rng.randrange(len(shared))
        for pair in combinations(own, 2):
            pairs += [pair, [" ".join([*shared[:cut], text, *shared[cut:]]) for text in pair]]
    scores = scorer(lang).pairs(*zip(*pairs))
    assert [pair for pair, score in zip(pairs, scores) if score >= 4] == []


@pytest.mark.parametrize("lang", CHANGES)
def test_a_greeting_and_thanks_are_harmless(lang):
    rng, rules = random.Random(0), rules_for(lang)
    texts = [rng.choice(own) for own in versions(lang)]
    pairs = [
        (text, f"{rng.choice(rules.openings[:3])} {text} {rng.choice(rules.closings)}")
        for text in texts
    ]
    scores = scorer(lang).pairs(*zip(*pairs))
    assert [pair for pair, score in zip(pairs, scores) if score < 4] == []


@pytest.mark.parametrize(
    "lang, text, typed",
    [
        ("de", "Die Tür lässt sich nicht öffnen.", "Die Tuer laesst sich nicht oeffnen."),
        ("de", "Bitte für März prüfen.", "Bitte fur Marz prufen."),
        ("es", "¿Dónde está mi número de envío?", "Donde esta mi numero de envio?"),
        ("es", "El técnico llegó el miércoles.", "El tecnico llego el miercoles."),
        ("fr", "J'ai été facturé deux fois à tort.", "J'ai ete facture deux fois a tort."),
        ("it", "Il pacco è già arrivato in città.", "Il pacco e gia arrivato in citta."),
        ("pl", "Nie mogę się zalogować, hasło wygasło.", "Nie moge sie zalogowac, haslo wygaslo."),
        ("pt", "O cartão não é válido.", "O cartao nao e valido."),
    ],
)
def test_a_text_typed_without_accents_is_the_same(lang, text, typed):
    assert scorer(lang).pairs([text], [typed])[0] >= 4


@pytest.mark.parametrize(
    "lang, text, other",
    [
        ("de", "Wir zählen morgen.", "Wir zahlen morgen."),
        ("es", "Compró la casa.", "Compro la casa."),
        ("es", "Tocó la campaña allí.", "Tocó la campana allí."),
        ("fr", "Ça marche.", "Ça marche plus."),
        ("fr", "Il gagne plus.", "Il ne gagne plus."),
        ("en", "It is £50.", "It is 50 lbs."),
    ],
)
def test_what_only_looks_like_another_spelling(lang, text, other):
    assert scorer(lang).pairs([text], [other])[0] < 4


@pytest.mark.parametrize("other", ["It is £50.", "It is 50 lbs."])
def test_pounds_may_be_money_or_weight(other):
    assert scorer("en").pairs(["It is 50 pounds."], [other])[0] >= 4


@pytest.mark.parametrize("lang", ["en", *CHANGES])
def test_no_two_units_mean_the_same(lang):
    units = notation_of(rules_for(lang)).units.by_key
    names = [unit.word for key, unit in units.items() if key != "either-pound"]
    words = scorer(lang).stored.table.look_up(names)
    pairs = combinations(range(len(names)), 2)
    assert [(names[x], names[y]) for x, y in pairs if words.stems[x] == words.stems[y] >= 0] == []
    assert len(set(words.senses.tolist())) == len(names)
