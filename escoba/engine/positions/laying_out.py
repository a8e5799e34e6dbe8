"""A two-player position from what a person knows, and the reasons why one cannot occur."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import combinations

from escoba.engine.capturing import FIFTEEN, NOTHING, moves, sets_totalling, sweepers, table_after
from escoba.engine.cards import DECK, SEVEN_OF_COINS, Card, Cards, CardsLike, Suit, cards, total
from escoba.engine.chance import Chance
from escoba.engine.errors import IllegalError, UnreadableError
from escoba.engine.message import Message, msg
from escoba.engine.positions.rebuilding import MOVES, dealt
from escoba.engine.round import HAND_SIZE, OPENING_SIZE, Round, View, opening_escobas
from escoba.engine.rules import Rules, check_rules
from escoba.engine.scoring import primera_points
from escoba.engine.typed import plain, whole_number

SIDES = ("mine", "theirs")
DEALER = 1
_PILES = msg("your pile"), msg("your opponent's pile")
_LARGEST_MADE_UP = 5  # cards in a capture
_ATTEMPTS = 40
_LARGEST_SET_TABLE = 10  # cards. An exercise may lay out such a table, though no round leaves it.


def typed_view(
    hand: CardsLike,
    table: CardsLike,
    mine: CardsLike,
    theirs: CardsLike,
    escobas: Sequence[int],
    took_last: str | None,
    rules: Rules,
) -> View:
    check_rules(rules)
    held, lying, piles = cards(hand), cards(table), (cards(mine), cards(theirs))
    cards(held + lying + piles[0] + piles[1])
    swept, last = read_escobas(escobas), read_side(took_last)
    if not 1 <= len(held) <= HAND_SIZE:
        raise IllegalError(msg("A hand has 1 to 3 cards, not {n}.", n=len(held)))
    check_cards(lying, piles, swept, rules)
    left_out = tuple(side for side, pile in zip(SIDES, piles, strict=True) if not pile)
    if just_swept := not lying and not any(swept):
        swept = 0, 1

    def view(piles: tuple[Cards, Cards], assumed: tuple[str, ...]) -> View:
        start = typed_round(lying, piles, swept, last, rules)
        if just_swept:
            assumed += ("escobas",)
        if last is None and all(piles) and lying:
            assumed += ("last",)
        seen = dealt(start, (), start.turn, held).view()
        return replace(seen, hand=held, assumed=assumed)

    if not left_out:
        return view(piles, ())
    for filled in _fillings(held, lying, piles, swept):
        with suppress(IllegalError):
            return view(filled, left_out if filled != piles or not any(piles) else ())
    raise IllegalError(msg("No moment of a round fits these cards and escobas."))


def read_escobas(given: object) -> tuple[int, int]:
    if not isinstance(given, Sequence) or isinstance(given, str) or len(given) != len(SIDES):
        raise IllegalError(msg("Give a count of escobas for each of the {n} piles.", n=len(SIDES)))
    return whole_number(given[0]), whole_number(given[1])


def read_side(given: str | None) -> int | None:
    """0 for "mine", and 1 for "theirs"."""
    if given is None:
        return None
    if (side := plain(str(given)).lower()) not in SIDES:
        raise UnreadableError(
            msg(
                "“{text}” is not one of the options: {known}.", text=side[:40], known="mine, theirs"
            )
        )
    return SIDES.index(side)


def _need(holds: object, fault: Message) -> None:
    if not holds:
        raise IllegalError(fault)


def check_cards(table: Cards, piles: Sequence[Cards], escobas: Sequence[int], rules: Rules) -> None:
    """What is wrong at any moment of a round."""
    for name, pile, made in zip(_PILES, piles, escobas, strict=True):
        _need(
            total(pile) % FIFTEEN == 0,
            msg(
                "Every capture makes 15, but {pile} adds up to {n}, which is no multiple of 15.",
                pile=name,
                n=total(pile),
            ),
        )
        _need(
            _holds_captures(pile, total(pile) // FIFTEEN, with_thirty=made > 1),
            msg("The cards in {pile} cannot be split into captures of 15.", pile=name),
        )
        _need(
            not pile or made <= total(pile) // FIFTEEN,
            msg("There are too few cards in {pile} for {n} escobas.", pile=name, n=made),
        )
    if len(table) > _LARGEST_SET_TABLE and (fifteen := untaken_fifteen(table, rules)):
        raise IllegalError(
            msg(
                "This table cannot occur: {cards} make 15, so they would have been captured.",
                cards=fifteen,
            )
        )


def untaken_fifteen(table: Cards, rules: Rules) -> Cards | None:
    """Cards that no round would have left on this table together, if it has any."""
    # A card that is laid completes no fifteen, so any fifteen lies among the first four cards.
    first: set[Card] = set()
    for fifteen in sets_totalling(FIFTEEN, table):
        first.update(fifteen)
        if len(first) > OPENING_SIZE:
            return fifteen
        if len(first) == OPENING_SIZE and opening_escobas(Cards(first), rules):
            return fifteen
    return None


def holds_escobas(pile: Cards, escobas: int, rules: Rules) -> bool:
    """Whether a side that ends a round with this pile can have made so many, or more."""
    counts = escobas, max(escobas, 2)  # an opening 30 makes two at once
    return any(_holds_captures(pile, n, with_thirty=not rules.opening_pairs) for n in counts)


def _holds_captures(pile: Cards, count: int, *, with_thirty: bool) -> bool:
    """`with_thirty`, two of them may be an opening 30, which the dealer takes whole."""
    values = tuple(sorted(card.value for card in pile))
    if _has_fifteens(values, count):
        return True
    fours = combinations(values, OPENING_SIZE) if with_thirty and count > 1 else ()
    thirties = {four for four in fours if sum(four) == 2 * FIFTEEN}
    return any(_has_fifteens(_without(values, four), count - 2) for four in thirties)


def _without(values: tuple[int, ...], some: Sequence[int]) -> tuple[int, ...]:
    left = [*values]
    for value in some:
        left.remove(value)
    return tuple(left)


@lru_cache(maxsize=1 << 12)
def _has_fifteens(values: tuple[int, ...], count: int, missing: int = 0, most: int = 0) -> bool:
    """Whether these sorted values fill a capture that is begun, and then make `count` more."""
    if sum(values) < missing + count * FIFTEEN:
        return False
    if not missing and not count:
        return True
    if not missing:  # the highest value begins a capture, or is in none
        rest, top = values[:-1], values[-1]
        return _has_fifteens(rest, count - 1, FIFTEEN - top, top) or _has_fifteens(rest, count)
    fitting = {value for value in values if value <= min(missing, most)}
    return any(
        _has_fifteens(_without(values, [value]), count, missing - value, value)
        for value in sorted(fitting, reverse=True)
    )


def typed_round(
    table: Cards,
    piles: Sequence[Cards],
    escobas: Sequence[int],
    last: int | None,
    rules: Rules,
    seat: int | None = None,
) -> Round:
    """Without hands. The piles, escobas and `last` are as `seat`, or the mover, sees them."""
    played = len(table) + sum(map(len, piles)) - OPENING_SIZE
    _need(played >= 0, msg("The table and the piles together hold at least four cards."))
    _need(played < MOVES, msg("The round is over: no card is left to play."))
    mover = played % 2
    seat = mover if seat is None else seat
    own = [seat, 1 - seat]  # from a side to its place here, and back
    captured = tuple(piles[place] for place in own)
    swept = tuple(escobas[place] for place in own)
    took = next((s for s in (1 - mover, mover) if captured[s]), None) if last is None else own[last]
    _need(took is None or captured[took], msg("The side that captured last has an empty pile."))
    _need(
        table or (took == 1 - mover and swept[took]),
        msg("Only an escoba leaves the table empty, so the last move must have been one."),
    )
    for side, (pile, made) in enumerate(zip(captured, swept, strict=True)):
        name, turns = _PILES[own[side]], (played + 1 - side) // 2
        taken = total(pile) // FIFTEEN
        _need(
            made <= taken,
            msg("There are too few cards in {pile} for {n} escobas.", pile=name, n=made),
        )
        _need(
            taken <= turns + (side == DEALER) * min(made, 2),
            msg("So early in the round, {pile} cannot hold {n} captures.", pile=name, n=taken),
        )
    opening = NOTHING if played else table or captured[DEALER]
    _need(
        played or (len(opening) == OPENING_SIZE and opening_escobas(opening, rules) == sum(swept)),
        msg("No moment of a round fits these cards and escobas."),
    )
    return Round(rules, 2, False, opening, played, table, captured, swept, took, (), (), NOTHING)


def _fillings(
    hand: Cards, table: Cards, piles: tuple[Cards, Cards], escobas: Sequence[int]
) -> Iterator[tuple[Cards, Cards]]:
    """Cards for the piles that were left out, from the earliest moment of the round on."""
    known = {*hand, *table, *piles[0], *piles[1]}
    feared = {c for move in moves(hand, table) for c in sweepers(table_after(move, table), DECK)}

    def weight(card: Card) -> int:
        """Those are made up that do least to the advice."""
        prizes = (card.suit is Suit.COINS) + (card in feared) + 4 * (card is SEVEN_OF_COINS)
        return primera_points(card) + 10 * prizes

    captures: list[Cards] = []

    def pile(size: int, made: int, used: set[Card]) -> Cards | None:
        if size and not captures:
            free = sets_totalling(FIFTEEN, (card for card in DECK if card not in known))
            captures.extend(sorted(free, key=lambda each: sum(map(weight, each))))
        for count in range(max(made, -(-size // _LARGEST_MADE_UP)), size // 2 + 1):
            found: list[Card] = []
            for place in range(count):
                length, gone = (size + place) // count, used.union(found)
                found += next((c for c in captures if len(c) == length and gone.isdisjoint(c)), ())
            if len(found) == size:
                return Cards(found)
        return None

    for played in range(MOVES):
        lacking = played + OPENING_SIZE - len(known) + len(hand)
        if HAND_SIZE - played // 2 % HAND_SIZE != len(hand) or lacking < 0:
            continue
        sizes = [0] if piles[0] else [lacking] if piles[1] else range(lacking + 1)
        for size in sorted(sizes, key=lambda size: abs(2 * size - lacking)):
            mine = piles[0] or pile(size, escobas[0], set())
            theirs = piles[1] or pile(lacking - size, escobas[1], {*(mine or ())})
            if mine is not None and theirs is not None:
                yield mine, theirs


@lru_cache(500)  # a screen asks at every draw, and a whole class has the same exercises
def position_with(hand: Cards, table: Cards, gone: Cards, rules: Rules) -> View | None:
    """A position in which at least these cards are captured, by whichever side."""
    free = [card for card in DECK if card not in (*hand, *table)]
    fifteens = sets_totalling(FIFTEEN, free) if gone else []
    for attempt in range(_ATTEMPTS):
        chance, captured = Chance("position", attempt), list[Cards]()
        while left := set(gone).difference(*captured):
            used, card = set().union(*captured), max(left)
            fitting = [each for each in fifteens if card in each and used.isdisjoint(each)]
            if not fitting:
                break
            added = [len(set(each) - left) + chance.random() for each in fitting]
            captured.append(fitting[added.index(min(added))])
        else:
            with suppress(IllegalError):
                pile = Cards(card for each in captured[: chance.between(0, 9)] for card in each)
                rest = Cards(card for each in captured for card in each if card not in pile)
                return replace(View.of(hand, table, pile, rest, rules=rules), assumed=SIDES)
    return None
