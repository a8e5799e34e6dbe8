"""A view as one line of text. See docs/notebooks.md."""

import re
from dataclasses import fields, replace
from functools import reduce
from typing import Any

from escoba.engine.capturing import Move
from escoba.engine.cards import DECK, Cards, cards
from escoba.engine.errors import IllegalError, UnreadableError
from escoba.engine.message import msg
from escoba.engine.positions.laying_out import (
    SIDES,
    check_cards,
    read_escobas,
    read_side,
    typed_round,
)
from escoba.engine.positions.rebuilding import beginning, dealt
from escoba.engine.round import HAND_SIZE, OPENING_SIZE, Round, View, count_sides
from escoba.engine.rules import STANDARD, SWITCHES, Rules
from escoba.engine.typed import unpunctuated, whole_number

LONGEST = 1000  # characters
_RULES = tuple(each.name for each in fields(Rules))
_TYPED = ("table", *SIDES, "escobas", "last")
_PARTS = ("hand", *_TYPED, "opening", "moves", "players", "teams", "seat", "assumed", *_RULES)
_ASSUMED = (*SIDES, "escobas", "last")

# The arguments of `View.of`, which need not make a position yet.
Laid = tuple[Cards, Cards, Cards, Cards, tuple[int, int], str | None, Rules]


def write_view(view: View) -> str:
    parts: dict[str, object] = {}
    if view.unrecorded:
        start, own = beginning(view), (view.seat, 1 - view.seat)
        parts["table"] = start.table
        parts |= {name: start.piles[side] for name, side in zip(SIDES, own, strict=True)}
        parts["escobas"] = any(start.escobas) and " ".join(str(start.escobas[s]) for s in own)
        if start.last_capturer is not None and not any(turn.move.taken for turn in view.history):
            parts["last"] = SIDES[own.index(start.last_capturer)]
    else:
        parts["opening"] = view.opening
    parts |= {
        "moves": " ".join(str(turn.move) for turn in view.history),
        "players": view.players > 2 and view.players,
        "teams": bool(view.teams),
        "seat": view.seat != view.turn and str(view.seat),
        "assumed": " ".join(view.assumed),
    }
    return _line(view.hand, parts, view.rules)


def write_layout(layout: Laid) -> str:
    hand, table, mine, theirs, escobas, last, rules = layout
    counts = any(escobas) and " ".join(map(str, escobas))
    return _line(hand, dict(zip(_TYPED, (table, mine, theirs, counts, last), strict=True)), rules)


def _line(hand: Cards, given: dict[str, object], rules: Rules) -> str:
    parts = given | {k: v for k, v in vars(rules).items() if v != getattr(STANDARD, k)}
    written = (
        name if value is True else f"{name} {value}" for name, value in parts.items() if value
    )
    return "; ".join([f"hand {hand}".strip(), *written])


def hand_last(line: str) -> str:
    """The same position. Cut short anywhere, it lacks cards of the hand, and so is refused."""
    hand, *rest = line.split("; ")
    return "; ".join([*rest, hand])


def read_layout(text: str) -> Laid | None:
    """None for a line that also tells how the round has gone."""
    parts = _parts(text)
    return _layout(parts) if parts.keys() <= {"hand", *_TYPED, *_RULES} else None


def _layout(parts: dict[str, str]) -> Laid:
    hand, table, mine, theirs = (cards(parts.get(name, "")) for name in ("hand", "table", *SIDES))
    escobas = read_escobas(parts.get("escobas", "0 0").replace(",", " ").split())
    read_side(last := parts.get("last"))
    return hand, table, mine, theirs, escobas, last, _rules(parts)


def read_view(text: str) -> View:
    parts = _parts(str(text))
    rules, hand = _rules(parts), cards(parts["hand"])
    joined = re.sub(r"\s*([:+])\s*", r"\1", parts.get("moves", ""))
    moves = [Move.parse(move) for move in joined.replace(",", " ").split()]
    seat = whole_number(parts["seat"]) if "seat" in parts else None
    players, teams = whole_number(parts.get("players", 2)), "teams" in parts
    count_sides(players, teams)
    if seat is not None and seat >= players:
        raise IllegalError(
            msg("The seats are 0 to {n}, not {text}.", n=players - 1, text=str(seat))
        )
    assumed = tuple(word for word in parts.get("assumed", "").split() if word in _ASSUMED)
    if "opening" in parts and parts.keys().isdisjoint(_TYPED):
        start = _opened(cards(parts["opening"]), players, teams, rules)
    elif "opening" in parts or players > 2:
        raise UnreadableError(
            msg(
                "Give either {first}, or for two players {second}.",
                first="opening, moves",
                second=", ".join(_TYPED),
            )
        )
    else:
        _, table, mine, theirs, escobas, last, _ = _layout(parts)
        if not moves and seat is None:
            view = View.of(hand, table, mine, theirs, escobas, last, rules)
            return replace(view, assumed=assumed or view.assumed)
        cards(table + mine + theirs)
        check_cards(table, (mine, theirs), escobas, rules)
        seat = len([*table, *mine, *theirs, *moves]) % 2 if seat is None else seat
        start = typed_round(table, (mine, theirs), escobas, read_side(last), rules, seat)
    seat = (start.played + len(moves)) % players if seat is None else seat
    game = reduce(Round.play, moves, dealt(start, moves, seat, hand))
    return replace(game.view(seat), hand=hand, assumed=assumed)


def _parts(text: str) -> dict[str, str]:
    if len(text) > LONGEST:
        raise UnreadableError(msg("A position takes at most {n} characters.", n=LONGEST))
    parts: dict[str, str] = {}
    for part in re.split(r"[;؛\n]", unpunctuated(text).lower()):
        name, words = re.findall(r"^\s*([^\s:=]*)[\s:=]*(.*)", part)[0]
        if name in parts:
            raise UnreadableError(msg("{key} is given twice.", key=name))
        if name in _PARTS:
            parts[name] = words.strip()
        elif name:
            break
    else:
        if "hand" in parts:
            return parts
        part = text
    raise UnreadableError(
        msg(
            "“{text}” is no position. Write one like this: {line}",
            text=part.strip()[:40],
            line="hand 7o 2c 12e; table 5b 3c",
        )
    )


def _rules(parts: dict[str, str]) -> Rules:
    given: dict[str, Any] = {name: parts[name] for name in _RULES if name in parts}
    given |= {name: given[name] or True for name in SWITCHES if name in given}
    if "target" in given:
        given["target"] = whole_number(given["target"])
    return Rules(**given)


def _opened(opening: Cards, players: int, teams: bool, rules: Rules) -> Round:
    if len(opening) != OPENING_SIZE:
        raise IllegalError(msg("The opening table has four cards, not {n}.", n=len(opening)))
    deck = [card for card in DECK if card not in opening]
    deck[HAND_SIZE * players : HAND_SIZE * players] = opening
    return Round.start(deck, players, teams, rules)
