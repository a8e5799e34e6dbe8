"""`python -m tools.transcript` writes what a learner is told in a fixed run, in each language."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from escoba import Round, View, shuffled_deck
from escoba.bots import bot
from escoba.coach import advise
from escoba.drills import SKILLS, question
from escoba.drills.mistakes import MISTAKES
from escoba.drills.questions import Question
from escoba.engine.rules import Rules
from escoba.text import languages, msg, translate
from escoba.text.languages import language

FOLDER = Path(__file__).parents[1] / "docs/transcripts"
Line = tuple[str, tuple[object, ...]]  # its Markdown prefix, and what is said
HOUSE = Rules(opening_pairs=True)  # without which one mistake cannot be made
# Deck, players, teams, and the moves that random players have made.
# Between them, they draw nearly every sentence of the coach.
POSITIONS: list[tuple[int, int, bool, int]] = [
    *[(347, 2, False, 30), (452, 2, False, 19), (346, 4, True, 27), (341, 2, False, 30)],
    *[(118, 4, True, 27), (122, 2, False, 31), (248, 4, True, 27), (178, 3, False, 28)],
    *[(100, 2, False, 27), (122, 2, False, 32), (402, 3, False, 35), (55, 4, True, 27)],
    *[(61, 4, True, 33), (312, 3, False, 29), (94, 2, False, 1), (242, 2, False, 26)],
    *[(43, 2, False, 35), (255, 3, False, 35), (444, 3, False, 32), (240, 2, False, 30)],
    (437, 2, False, 1),
]


def _said(prefix: str, sentences: Iterable[object]) -> Line:
    return prefix, tuple(sentences)


def _asked(asked: Question[Any]) -> Iterator[Line]:
    yield _said("> ", (asked.prompt(), *asked.facts()))
    for row in asked.rows():
        yield _said(">\n> ", (row.label, "–", [*row.cards] or "∅"))


def drills() -> Iterator[Line]:
    for name, skill in SKILLS.items():
        yield _said("\n## ", [skill.title])
        for level in (1, 4):
            yield from _asked(asked := question(name, level, 1))
            yield "", ()
            for hint in asked.nudges():
                yield _said("- ", hint.sentences)
            yield _said("- ✓ ", asked.check(asked.answer).sentences)
            yield "", ()


def mistakes() -> Iterator[Line]:
    left = dict(MISTAKES)
    for seed in range(40):
        for name in SKILLS if left else ():
            if seed > 4 and name in ("best_move", "endgame"):  # slow to make
                continue
            asked = question(name, 1 + seed % 5, seed, HOUSE if seed % 2 else Rules())
            for mistake, answers in asked.traps().items():
                if mistake in left:
                    yield _said("\n## ✗ ", [left.pop(mistake).title])
                    yield from _asked(asked)
                    yield _said("\n", asked.check(answers[0]).sentences)
    if left:
        raise LookupError(f"no question shows {[*left]}")


def position(deck: int, players: int, teams: bool, moves: int) -> View:
    game = Round.start(shuffled_deck(deck), players, teams)
    for _ in range(moves):
        game = game.play(bot("random", deck).choose(game.view()))
    return game.view()


def coached(view: View) -> Iterator[Line]:
    yield _said("> ", (msg("Table"), "–", [*view.table] or "∅"))
    yield _said(">\n> ", (msg("Your hand"), "–", [*view.hand]))
    yield "", ()
    for advice in advise(view)[:4]:
        yield _said("- ", filter(None, (advice.praise, *advice.reasons, advice.verdict)))


def coach() -> Iterator[Line]:
    for number, each in enumerate(POSITIONS, 1):
        yield _said("\n## ", (SKILLS["best_move"].title, number))
        yield from coached(position(*each))


def transcripts() -> dict[Path, str]:
    lines = [*drills(), *mistakes(), *coach()]

    def text(lang: str) -> str:
        said = (prefix + " ".join(translate(s, lang) for s in each) for prefix, each in lines)
        body = "\n".join(said)
        return f'<div dir="{language(lang).direction}" lang="{lang}">\n{body}\n\n</div>\n'

    return {FOLDER / f"{lang}.md": text(lang) for lang in languages()}


if __name__ == "__main__":
    for path, content in transcripts().items():
        path.write_text(content, encoding="utf-8", newline="\n")
