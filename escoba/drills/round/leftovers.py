"""Who gets the leftovers?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from escoba.drawing.markup import Markup, el
from escoba.drawing.stills import caption, row, sign
from escoba.drills.questions import Choice, Hint, Row
from escoba.drills.scoring.piles import played_round
from escoba.engine.capturing import Move, check, table_after
from escoba.engine.cards import Cards, cards
from escoba.engine.chance import Chance
from escoba.engine.errors import IllegalError
from escoba.engine.round import count_sides
from escoba.engine.rules import Rules
from escoba.text import Message, msg
from escoba.text.names import player_name

# Level -> players, moves shown at least, and whether the captures are shown.
LEVELS = {1: (3, 3, True), 2: (4, 5, True), 3: (3, 2, False), 4: (3, 3, False), 5: (4, 4, False)}


@dataclass(frozen=True)
class LeftoversQuestion(Choice[int]):
    """A round's last `moves`, from `table`. The answer is a player's index.

    >>> LeftoversQuestion(2, table="7o 2e", moves=["10c:7o", "1b"], dealer=0).answer
    1
    """

    skill = "leftovers"
    players: int
    table: Cards
    moves: tuple[Move, ...]
    dealer: int = 0
    show_captures: bool = True

    def __post_init__(self) -> None:
        count_sides(self.players, False)
        self._tidy(table=cards(self.table), moves=tuple(Move.parse(str(m)) for m in self.moves))
        self._tidy(dealer=self.read(self.dealer))
        cards([*self.table, *(move.card for move in self.moves)])
        table = self.table
        for move in self.moves:
            check(move, Cards([move.card]), table)
            table = table_after(move, table)
        if not any(move.taken for move in self.moves):
            raise IllegalError(msg("One of these moves must be a capture."))

    @classmethod
    def generate(cls, level: int, chance: Chance, rules: Rules, focus: str | None) -> Self:
        players, least, shown = LEVELS[level]
        for tries in range(3):
            turns = played_round(chance, players, False, rules).history
            last = max(at for at, turn in enumerate(turns) if turn.move.taken)
            # The last card captures too often to make a fair question.
            if last < len(turns) - 1 or (focus is None and tries == 0 and chance.random() < 0.4):
                break
        tail = turns[min(last, len(turns) - least) :]
        moves = tuple(turn.move for turn in tail)
        return cls(players, tail[0].table, moves, chance.below(players), shown, rules=rules)

    def _mover(self, place: int) -> int:
        return (self.dealer + 1 + place - len(self.moves)) % self.players  # the dealer plays last

    def prompt(self) -> Message:
        return msg("These are the last cards of a round, in order. Who gets the leftovers?")

    def rows(self) -> Sequence[Row]:
        return [Row("table", msg("The table before them"), self.table)]

    def scene(self) -> Markup:
        lines = [
            row(
                msg("{n}) {player}", n=place + 1, player=player_name(self._mover(place))),
                move.card,
                *([sign("+"), *move.taken] if move.taken and self.show_captures else []),
                width=52,
            )
            for place, move in enumerate(self.moves)
        ]
        told = msg("A card alone was laid. A card with a plus took the cards after it.")
        untold = msg("Work out which of them captured.")
        return el("div", lines, caption(told if self.show_captures else untold))

    def options(self) -> Sequence[int]:
        return range(self.players)

    def stores_its_answer(self) -> bool:
        return not self.show_captures

    def _last_capture(self) -> int:
        return max(place for place, move in enumerate(self.moves) if move.taken)

    @property
    def answer(self) -> int:
        return self._mover(self._last_capture())

    def describe(self, answer: int) -> Markup:
        return player_name(answer)

    def wrong_rules(self) -> Mapping[str, Sequence[int]]:
        return {"last_player": [self.dealer]}

    def _step(self, place: int) -> Message:
        player, move = player_name(self._mover(place)), self.moves[place]
        if move.taken:
            return msg(
                "{player} took {taken} with the {card}.",
                player=player,
                card=move.card,
                taken=move.taken,
            )
        return msg("{player} laid the {card}.", player=player, card=move.card)

    def worked(self, answer: int) -> Hint:
        who = msg(
            "{player} captured last, and takes the leftovers. That is no escoba.",
            player=player_name(answer),
        )
        steps = () if self.show_captures else map(self._step, range(len(self.moves)))
        return Hint([*steps, who])

    def nudges(self) -> Sequence[Hint]:
        return [Hint([msg("Find the last card that captured.")])]
