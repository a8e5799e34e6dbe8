"""A round: the deal, the opening table, the turns and the leftovers."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import NamedTuple, TypeVar

from escoba.engine.capturing import (
    FIFTEEN,
    NOTHING,
    Move,
    check,
    is_escoba,
    moves,
    sets_totalling,
    table_after,
)
from escoba.engine.cards import DECK, Cards, CardsLike, cards, total
from escoba.engine.errors import IllegalError
from escoba.engine.hooks import Drawable
from escoba.engine.message import msg
from escoba.engine.rules import STANDARD, Rules, check_rules
from escoba.engine.scoring import Tallies, score

HAND_SIZE = 3
OPENING_SIZE = 4
T = TypeVar("T")


def count_sides(players: int, teams: bool) -> int:
    """Two, three or four play alone, or four play as two teams."""
    if type(players) is not int or players not in (2, 3, 4):
        raise IllegalError(msg("Escoba is for 2, 3 or 4 players, not {n}.", n=players))
    if teams not in (True, False, None):
        raise IllegalError(
            msg(
                "“{text}” stands where {name} belongs, which is true or false.",
                text=str(teams)[:40],
                name="teams",
            )
        )
    if teams and players != 4:
        raise IllegalError(msg("Teams need 4 players, not {n}.", n=players))
    return 2 if teams else players


def opening_escobas(table: Cards, rules: Rules = STANDARD) -> int:
    """The dealer's escobas from the first four cards: one for 15, two for 30."""
    if total(table) == FIFTEEN:
        return 1
    if total(table) == 2 * FIFTEEN and (not rules.opening_pairs or sets_totalling(FIFTEEN, table)):
        return 2
    return 0


class Turn(NamedTuple):
    """A move that everyone saw."""

    seat: int
    move: Move
    table: Cards  # before the move


@dataclass(frozen=True, slots=True, repr=False)
class _Seen(Drawable):
    """What all the players know. Piles and escobas go by side."""

    rules: Rules
    players: int
    teams: bool
    opening: Cards  # the first four table cards, if they are on record
    unrecorded: int  # moves before `history` begins, in a position that was typed
    table: Cards
    piles: tuple[Cards, ...]
    escobas: tuple[int, ...]
    last_capturer: int | None  # a side
    history: tuple[Turn, ...]

    @property
    def played(self) -> int:
        """The number of moves made."""
        return self.unrecorded + len(self.history)

    @property
    def turn(self) -> int:
        """The seat to move. Seat 0 leads and the last seat deals."""
        return self.played % self.players

    @property
    def deals(self) -> int:
        return (len(DECK) - OPENING_SIZE) // (HAND_SIZE * self.players)

    @property
    def deal(self) -> int:
        """The number of the deal in play, from 1."""
        return min(self.played // (HAND_SIZE * self.players) + 1, self.deals)

    @property
    def is_over(self) -> bool:
        return self.played == len(DECK) - OPENING_SIZE

    def side(self, seat: int) -> int:
        """Partners sit opposite and share a pile."""
        return seat % len(self.piles)

    def tally(self) -> Tallies:
        return score(self.piles, self.escobas, self.rules)


_all_that_is_seen = attrgetter(*(each.name for each in fields(_Seen)))


@dataclass(frozen=True, slots=True, repr=False)
class View(_Seen):
    """What one seat may know: no other hand, and no order of the stock.

    >>> view = Round.start(shuffled_deck(1)).view()
    >>> view.hand, len(view.unseen)
    (cards('2e 2b 6c'), 33)
    """

    seat: int
    hand: Cards
    hand_sizes: tuple[int, ...]
    # What `of` was not told and made up: any of "mine", "theirs", "escobas" and "last".
    assumed: tuple[str, ...] = field(default=(), compare=False)

    @staticmethod
    def of(
        hand: CardsLike,
        table: CardsLike,
        mine: CardsLike = "",
        theirs: CardsLike = "",
        escobas: Sequence[int] = (0, 0),
        took_last: str | None = None,
        rules: Rules = STANDARD,
    ) -> "View":
        """Your turn in a game for two. Without the piles, it is the earliest moment that fits.

        >>> view = View.of("7o 2c 12e", "5b 3c")
        >>> view.deal, [str(move) for move in view.legal_moves()]
        (1, ['7o:3c+5b', '2c', '12e:5b'])
        """
        from escoba.engine.positions.laying_out import typed_view

        return typed_view(hand, table, mine, theirs, escobas, took_last, rules)

    @staticmethod
    def parse(text: str) -> "View":
        """Read what `notation` wrote."""
        from escoba.engine.positions.notation import read_view

        return read_view(text)

    def notation(self) -> str:
        """The position on one line."""
        from escoba.engine.positions.notation import write_view

        return write_view(self)

    @property
    def unseen(self) -> Cards:
        """The cards in the other hands and the stock, sorted."""
        seen = set(self.hand).union(self.table, *self.piles)
        return Cards(card for card in DECK if card not in seen)

    def legal_moves(self) -> list[Move]:
        return moves(self.hand, self.table) if self.seat == self.turn else []

    def __repr__(self) -> str:
        return f"<View of seat {self.seat}: hand {self.hand}; table {self.table or 'empty'}>"


@dataclass(frozen=True, slots=True, repr=False)
class Round(_Seen):
    """One use of the whole deck. It never changes: `play` returns the next position.

    >>> game = Round.start(shuffled_deck(1))
    >>> while not game.is_over:
    ...     game = game.play(game.legal_moves()[0])
    >>> [side.total for side in game.tally()]
    [2, 3]
    """

    hands: tuple[Cards, ...]
    stock: Cards  # top first
    leftovers: Cards = NOTHING  # what the last capturer took at the end

    @staticmethod
    def start(
        deck: CardsLike, players: int = 2, teams: bool = False, rules: Rules = STANDARD
    ) -> "Round":
        """Deal three cards each from `deck`, top first, and then four to the table."""
        sides = count_sides(players, teams)
        check_rules(rules)
        whole = cards(deck)
        if len(whole) != len(DECK):
            raise IllegalError(msg("A deck has 40 cards, but this one has {n}.", n=len(whole)))
        hands, rest = _deal(whole, players)
        opening, stock = Cards(rest[:OPENING_SIZE]), Cards(rest[OPENING_SIZE:])

        table, piles, escobas, last_capturer = opening, (NOTHING,) * sides, (0,) * sides, None
        if made := opening_escobas(opening, rules):
            table, last_capturer = NOTHING, (players - 1) % sides
            piles = _with(piles, last_capturer, opening)
            escobas = _with(escobas, last_capturer, made)
        setting = rules, players, teams, opening, 0
        return Round(*setting, table, piles, escobas, last_capturer, (), hands, stock)

    def legal_moves(self) -> list[Move]:
        return moves(self.hands[self.turn], self.table)

    def play(self, move: Move | str) -> "Round":
        if not isinstance(move, Move):
            move = Move.parse(str(move))
        if self.is_over:
            raise IllegalError(msg("The round is over: no card is left to play."))
        seat, table, piles, escobas = self.turn, self.table, self.piles, self.escobas
        check(move, self.hands[seat], table)
        history = (*self.history, Turn(seat, move, table))
        hands = _with(self.hands, seat, Cards([c for c in self.hands[seat] if c is not move.card]))

        last = self.last_capturer
        if move.taken:
            last = self.side(seat)
            piles = _with(piles, last, Cards((*piles[last], move.card, *move.taken)))
            if is_escoba(move, table):
                escobas = _with(escobas, last, escobas[last] + 1)
        table = table_after(move, table)

        stock, leftovers = self.stock, NOTHING
        if not any(hands):
            if stock:
                hands, stock = _deal(stock, self.players)
            elif last is not None:  # the leftovers are no escoba
                leftovers, table = table, NOTHING
                piles = _with(piles, last, Cards(piles[last] + leftovers))

        setting = self.rules, self.players, self.teams, self.opening, self.unrecorded
        return Round(*setting, table, piles, escobas, last, history, hands, stock, leftovers)

    def view(self, seat: int | None = None) -> View:
        """What a seat may know; by default the seat to move."""
        seat = self.turn if seat is None else seat
        if seat not in range(self.players) or not hasattr(seat, "__index__"):
            raise IllegalError(
                msg("The seats are 0 to {n}, not {text}.", n=self.players - 1, text=str(seat)[:40])
            )
        own = seat, self.hands[seat], tuple(map(len, self.hands))
        return View(*_all_that_is_seen(self) + own)

    def __repr__(self) -> str:
        state = "over" if self.is_over else f"seat {self.turn} to move"
        return f"<Round, deal {self.deal} of {self.deals}, {state}; table {self.table or 'empty'}>"


def _deal(stock: Cards, players: int) -> tuple[tuple[Cards, ...], Cards]:
    """Three cards each, one at a time. Returns the hands and the rest."""
    dealt = HAND_SIZE * players
    return tuple(Cards(stock[seat:dealt:players]) for seat in range(players)), Cards(stock[dealt:])


def _with(row: tuple[T, ...], place: int, new: T) -> tuple[T, ...]:
    return (*row[:place], new, *row[place + 1 :])
