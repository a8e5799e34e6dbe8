"""Every kind of sentence that the coach can say, against the engine."""

import pytest

from escoba import View
from escoba.coach import advise
from escoba.text import Message, translate
from tests.bots.positions import HOUSES, after
from tests.coach.claims import CLAIMS, Case
from tests.engine.games import SEATINGS
from tools.messages import source_messages

# Random moves, seed, seating and house rules. Between them they draw every sentence.
POSITIONS = [
    *[(9, 27, 0, 0), (11, 485, 0, 17), (12, 516, 2, 0), (15, 1725, 3, 0)],
    *[(19, 1345, 0, 16), (19, 1633, 0, 16), (25, 847, 0, 18), (25, 1639, 0, 18)],
    *[(26, 1238, 0, 0), (29, 1115, 1, 11), (29, 1655, 3, 0), (30, 10026, 3, 6)],
    *[(30, 20083, 0, 6), (30, 21249, 0, 6), (31, 817, 0, 0), (31, 1465, 0, 8)],
    *[(31, 1645, 2, 20), (31, 10255, 1, 10), (31, 10351, 1, 0), (31, 10687, 0, 0)],
    *[(31, 10777, 0, 0), (31, 10975, 1, 0), (31, 11371, 3, 0), (32, 10316, 3, 0)],
    *[(32, 10616, 1, 0), (32, 11102, 0, 4), (33, 1527, 0, 5), (33, 10617, 0, 0)],
    *[(35, 10271, 3, 15), (35, 10355, 1, 19)],
]
# These only join other sentences or name things.
CLAIM_NOTHING = {
    "(no cards)",
    "Table",
    "Your hand",
    "The move",
    "Final margin",
    "Points lost",
}  # of a chart
CLAIM_NOTHING |= {
    *("{said} {more}", "{moves}; then {move}", "{moves}; and then {move}", "{move} later on"),
    *("your own move", "the usual move", "your opponent", "an opponent", "your partner"),
    *("the next opponent", "the other side", "your strongest rival", "one coin", "{count} cards"),
    *("most cards", "most coins", "the primera", "an escoba", "{n} escoba"),
    "The usual advice is {advice}, but this is an exception.",
    "Now look at your own move. {said}",
    "Then, if you both play your best, {gain}.",
}
NOT_ADVICE = ("escoba/coach/stills.py", "escoba/coach/reviewing.py")
ASSUMPTIONS = ("Without the piles", "The table is empty, so I", "I assume")


@pytest.fixture
def quick_coach(monkeypatch):
    monkeypatch.setattr("escoba.coach.advice.GUESSES", {2: 4, 3: 2, 4: 2})
    monkeypatch.setattr("escoba.coach.sequels.GUESSES", {2: 24, 3: 12, 4: 12})


def sentences(value):
    if isinstance(value, Message):
        yield value
        value = [*value.values.values()]
    if isinstance(value, list | tuple):
        for each in value:
            yield from sentences(each)


def claim_of(template):
    return max((start for start in CLAIMS if template.startswith(start)), key=len, default=None)


def checked(moves, seed, seating, house):
    """The claims that the coach makes about this position, each of which must hold."""
    game = after(moves, seed, *SEATINGS[seating], HOUSES[house])
    for advice in advise(game.view()):
        case = Case(game, advice)
        for said in sentences([advice.reasons, advice.details[:1], advice.verdict, advice.praise]):
            if claim := claim_of(said.template):
                assert CLAIMS[claim](case, **said.values), (game.view().notation(), str(said))
                yield claim


def test_every_sentence_is_true_and_names_only_what_matters(quick_coach):
    assert {claim for position in POSITIONS for claim in checked(*position)} == set(CLAIMS)


def test_every_sentence_has_a_claim_of_its_own():
    templates = [
        template
        for template, source in source_messages().items()
        if any(name.startswith("escoba/coach/") and name not in NOT_ADVICE for name in source.files)
        and template not in CLAIM_NOTHING
        and not template.startswith(ASSUMPTIONS)
    ]
    assert sorted(claim_of(template) or template for template in templates) == sorted(CLAIMS)


def test_the_primera_does_not_need_a_card_that_the_pile_outranks():
    view = View.parse("hand 5e 10b; opening 7e 5o 2o 1c; moves 6o 10c 2c")
    taking, laying = advise(view)
    for why in (taking.reasons[-1], laying.reasons[0]):
        assert "your primera" not in translate(why, "en").lower()
