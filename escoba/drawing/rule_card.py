"""The rules on one page, with a glossary in every language of the course and in Spanish."""

from escoba.drawing.colours import FELT
from escoba.drawing.markup import DIR, LANG, Element, Markup, el
from escoba.drawing.stills import FONTS, still_card
from escoba.engine.cards import Suit, cards
from escoba.text import Message, language, languages, msg, suit_name, translate

TITLE = msg("Escoba on one page")
PLAY = (
    msg("Two, three or four play, or two teams of two. Dealing and play go anticlockwise."),
    msg(
        "Deal three cards each and four to the table. If those four make 15 or 30, the dealer "
        "takes them and scores one or two escobas."
    ),
    msg(
        "Play one card. It captures table cards that make 15 with it. You may choose any card, "
        "but one that can capture must. Otherwise it stays on the table."
    ),
    msg("Clearing the table is an escoba. Mark it with a card face up in your pile."),
    msg(
        "When all hands are empty, deal three more each. At the end, whoever captured last "
        "takes the leftovers; that is no escoba."
    ),
)
SCORING = (
    msg(
        "A point each for the most cards, the most coins, the seven of coins and the best "
        "primera, and one for every escoba. A tie scores for nobody."
    ),
    msg(
        "The primera is your best card in each of the four suits. Compare them from best to "
        "worst: the first difference decides. Without all four suits you have none."
    ),
    msg("The match ends after a round in which a side has 21 or more and leads alone."),
)
PRIMERA_ORDER = msg("The primera's order, best at the left (all pictures are equal)")
VALUES, HOW_TO_PLAY, HOW_TO_SCORE = msg("Card values"), msg("How to play"), msg("Scoring")
# For a learner's hosts. Spanish is no language of the course, so it has no catalogue.
SPANISH = {
    TITLE: "La escoba de quince en una página",
    VALUES: "Valor de las cartas",
    HOW_TO_PLAY: "Cómo se juega",
    HOW_TO_SCORE: "Los puntos",
    PRIMERA_ORDER: "Orden para la setenta, de mejor a peor (las figuras valen lo mismo)",
    PLAY[0]: "Juegan dos, tres o cuatro personas, o dos parejas. Se reparte y se juega hacia "
    "la derecha.",
    PLAY[1]: "Se dan tres cartas a cada uno y se ponen cuatro en la mesa. Si esas cuatro suman 15 "
    "o 30, quien reparte se las lleva y se anota una o dos escobas.",
    PLAY[2]: "Se juega una carta, que levanta cartas de la mesa con las que suma 15. Se puede "
    "elegir cualquier carta, pero si puede levantar, debe hacerlo. Si no, queda en la mesa.",
    PLAY[3]: "Dejar la mesa vacía es una escoba. Se marca con una carta boca arriba en el montón.",
    PLAY[4]: "Cuando nadie tiene cartas, se dan otras tres a cada uno. Al final, quien levantó "
    "por última vez se lleva las que sobran; eso no es escoba.",
    SCORING[0]: "Un punto por tener más cartas, otro por más oros, otro por el siete de oros, otro "
    "por la mejor setenta y uno por cada escoba. Si hay empate, ese punto no es de nadie.",
    SCORING[
        1
    ]: "La setenta es la mejor carta de cada uno de los cuatro palos. Se comparan de mejor "
    "a peor, y decide la primera diferencia. Sin los cuatro palos no hay setenta.",
    SCORING[2]: "La partida termina cuando, al acabar una ronda, alguien tiene 21 puntos o más y "
    "supera a todos los demás.",
}
GLOSSARY = (
    *zip(map(suit_name, Suit), ("oros", "copas", "espadas", "bastos"), strict=True),
    (msg("sota (jack)"), "sota"),
    (msg("caballo (knight)"), "caballo"),
    (msg("rey (king)"), "rey"),
    (msg("ace"), "as"),
    (msg("deck"), "baraja"),
    (msg("suit"), "palo"),
    (msg("table"), "mesa"),
    (msg("hand"), "mano"),
    (msg("to deal"), "repartir"),
    (msg("to capture"), "levantar"),
    (msg("to lay"), "tirar"),
    (msg("escoba (sweep)"), "escoba"),
    (msg("seven of coins"), "siete de velo"),
    (msg("primera"), "la setenta"),
)
_PAPER = "background-color:#fff;color:#1c1b18"
_CELL = f"{_PAPER};padding:1px 8px;border:none;text-align:center;font-size:13px"


def _heading(text: Markup) -> Element:
    style = f"font-weight:bold;color:{FELT};border-bottom:2px solid {FELT};margin:8px 0 4px"
    return el("div", text, style=style)


def _strip(notation: str, values: bool) -> Element:
    shown = [
        el(
            "div",
            still_card(card, 48),
            values and el("div", el("b", card.value)),
            style="display:inline-block",
        )
        for card in cards(notation)
    ]
    return el("div", shown, dir="ltr", style="text-align:center")


def _glossary(entries: tuple[tuple[object, str], ...]) -> Element:
    def line(words: list[tuple[str, str]], tag: str) -> Element:
        return el("tr", [el(tag, word, lang=code, style=_CELL) for code, word in words])

    head = line([*((code, language(code).name) for code in languages()), ("es", "Español")], "th")
    rows = [
        line([*((code, translate(word, code)) for code in languages()), ("es", spanish)], "td")
        for word, spanish in entries
    ]
    return el("div", el("table", head, rows), style="display:inline-block;margin:0 6px")


def _beside_spanish(text: Message) -> Element:
    spanish = el("div", SPANISH[text], lang="es", dir="ltr", style="flex:1")
    return el("div", el("div", text, style="flex:1"), spanish, style="display:flex;gap:18px")


def rule_card(spanish: bool = False) -> Element:
    """With `spanish` beside each rule, the page has no room for the glossary."""

    def said(text: Message) -> Markup:
        return _beside_spanish(text) if spanish else text

    half = len(GLOSSARY) // 2
    words = _glossary(GLOSSARY[:half]), _glossary(GLOSSARY[half:])
    glossary = _heading(msg("Glossary")), el("div", words, style="text-align:center")
    return el(
        "div",
        el(
            "div",
            said(TITLE),
            style=f"font-size:22px;font-weight:bold;text-align:center;color:{FELT}",
        ),
        _heading(said(VALUES)),
        _strip("1o 2c 3e 4b 5o 6c 7e 10b 11o 12c", values=True),
        _heading(said(HOW_TO_PLAY)),
        [el("div", said(rule), style="margin:3px 0") for rule in PLAY],
        _heading(said(HOW_TO_SCORE)),
        [el("div", said(rule), style="margin:3px 0") for rule in SCORING],
        _heading(said(PRIMERA_ORDER)),
        _strip("7o 6c 1e 5b 4o 3c 2e 12b", values=False),
        not spanish and glossary,
        lang=LANG,
        dir=DIR,
        style=f"{_PAPER};padding:10px 16px;border-radius:10px;"
        f"text-align:start;font-size:14px;line-height:1.5;font-family:{FONTS}",
    )
