"""A learner who knows no rule, and only tries controls and reads the screen.

For each question they try out a few answers, of which one is right, and note all that the screen
does. They choose by whichever sign has served best on the other questions. They may try the
button that gives the answer too, and see whether it is refused, but not the verdict.
"""

import re
from collections import Counter
from functools import cache
from typing import NamedTuple

from escoba.drawing.markup import Element, el
from escoba.drills import question
from escoba.engine.chance import Chance
from escoba.engine.errors import EscobaError
from escoba.screens.answering.attempt import Attempt
from escoba.text import translate
from tests.screens.answers import keys_for

DECOYS = 3
FEWER = {"best_move": 10, "endgame": 30, "tally": 15, "last_deal": 20}  # of those that are slow
# What says which card it is, or repeats what was typed. To use that is to know a rule.
IDENTITY = {
    "data-action",
    "data-card",
    "data-key",
    "data-rank",
    "aria-label",
    "alt",
    "src",
    "value",
}


class Try(NamedTuple):
    right: bool
    presses: frozenset  # what is known with the eyes shut: which buttons, and how many cards
    seen: frozenset


@cache
def questions(skill):
    return [question(skill, 1 + seed % 5, seed) for seed in range(FEWER.get(skill, 40))]


def elements(node):
    yield node
    for child in node.children:
        if isinstance(child, Element):
            yield from elements(child)


def own_words(node):
    return " ".join(translate(c, "en") for c in node.children if not isinstance(c, Element))


def signs(node):
    """Its attributes and its words."""
    named = [
        (k, v) for k, v in node.attributes.items() if k not in IDENTITY and isinstance(v, str | int)
    ]
    return [*named, *re.findall(r"\w+", own_words(node))]


class Sitting:
    """One question on the screen. An answer is taken in, but not marked."""

    def __init__(self, asked):
        self.attempt, self.given = Attempt(asked, hints=False), []
        self.attempt.form.submit = lambda answer: self.given.append(asked.read(answer))
        self.attempt.form.skip()
        self.look()

    def look(self):
        self.shown = [*elements(el("div", self.attempt.view()))]
        acting = ((node.attributes.get("data-action"), node) for node in self.shown)
        self.controls = {action.key: node for action, node in acting if action}

    def rows(self):
        """The cards that can be pressed, from the last row up."""
        rows = (node for node in reversed(self.shown) if node.attributes.get("data-zone"))
        keys = (
            [a.key for n in elements(row) if (a := n.attributes.get("data-action"))] for row in rows
        )
        return [[key for key in row if key.startswith("card:")] for row in keys]

    def press(self, key, *value):
        """The refusal, if there is one."""
        if key not in self.controls:
            self.look()
        if key not in self.controls:
            return "not on offer"
        try:
            self.controls[key].attributes["data-action"].run(*value)
        except EscobaError as error:
            return error.message.template
        return None


def right_presses(asked, chance):
    """Each is a key and what is typed. A card has the number of its row too."""
    rows = Sitting(asked).rows()
    answer = chance.choice(asked.right_answers())
    keys = ((key,) if isinstance(key, str) else key for key in keys_for(asked, answer))
    return [
        (next((n for n, row in enumerate(rows) if key[0] in row), None), *key)
        for key in keys
        if not key[0].startswith("step:")
    ]


def like(presses, sitting, chance):
    """Another question's answer, with cards and options of this one taken at random."""
    rows, found = [], []
    options = [key for key in sitting.controls if key.startswith("option:")]
    for row, key, *value in presses:
        rows = rows or [*map(chance.shuffled, sitting.rows())]
        if row is not None:
            found += [(row, rows[row].pop())] if rows[row] else []
        elif key.startswith("option:"):
            found.append((None, chance.choice(options)))
        else:
            found.append((None, key, *value))
            rows = [] if key == "add" else rows
    return found


def place_of(key, among, sitting):
    """Where a control stands among its like, and whether its label is the longest or shortest."""
    lengths = [len(own_words(sitting.controls[each])) for each in among]
    at = among.index(key)
    return {
        ("from the first", at),
        ("from the last", len(among) - at),
        ("longest", lengths[at] > max(lengths[:at] + lengths[at + 1 :], default=0)),
        ("shortest", lengths[at] < min(lengths[:at] + lengths[at + 1 :], default=0)),
    }


def tried(asked, presses):
    sitting, seen = Sitting(asked), set()
    rows = sitting.rows()
    options = [key for key in sitting.controls if key.startswith("option:")]
    for row, key, *_ in presses:
        if key in sitting.controls:
            own = signs(sitting.controls[key])
            if row is not None or key in options:
                own += place_of(key, options if row is None else rows[row], sitting)
            seen |= {("pressed", row, sign) for sign in own}
    for _, *press in presses[:-1]:
        seen.add(("refusal", sitting.press(*press)))
    sitting.look()
    seen |= {("shows", sign) for node in sitting.shown for sign in signs(node)}
    seen.add(("at last", sitting.press(*presses[-1][1:])))
    blind = Counter(tuple(press) if row is None else row for row, *press in presses)
    right = any(map(asked.is_right, sitting.given))
    return Try(right, frozenset(blind.items()), frozenset(seen))


def line_ups(skill):
    asked, chance = questions(skill), Chance(skill)
    answers = [right_presses(each, chance) for each in asked]
    for number, each in enumerate(asked):
        same_level = [a for n, a in enumerate(answers) if n != number and (n - number) % 5 == 0]
        sitting = Sitting(each)
        decoys = [like(chance.choice(same_level), sitting, chance) for _ in range(DECOYS)]
        found = [tried(each, presses) for presses in (answers[number], *decoys)]
        assert found[0].right, each
        yield found


def share_right(tries):
    return sum(each.right for each in tries) / len(tries)


def best_share(line_ups, known):
    """The share of right answers, and the sign that gave it. No question chooses its own sign."""
    gains = []
    for tries in line_ups:
        gains.append(gain := Counter())
        for sign in {sign for each in tries for sign in known(each)}:
            for wanted in (True, False):
                if kept := [each for each in tries if (sign in known(each)) == wanted]:
                    gain[repr(sign), wanted] = share_right(kept) - share_right(tries)
    whole = Counter()
    for gain in gains:
        whole.update(gain)
    useful = sorted(sign for sign in whole if any(gain[sign] for gain in gains))
    gained = sum(
        gain[max(useful, key=lambda s: whole[s] - gain[s], default=None)] for gain in gains
    )
    chance = sum(map(share_right, line_ups))
    return (chance + max(gained, 0)) / len(line_ups), max(useful, key=whole.get, default=None)


def lead_over_guessing(skill):
    """What reading the screen adds to the share of right answers, and by which sign.

    To guess is to do the same with the eyes shut, which finds an answer that is often right.
    """
    found = [*line_ups(skill)]
    reading, sign = best_share(found, lambda each: each.seen)
    return reading - best_share(found, lambda each: each.presses)[0], sign
