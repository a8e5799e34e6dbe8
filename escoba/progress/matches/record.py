"""A match as a short text: its setup, and the moves of each round. See docs/formats.md."""

import re
from dataclasses import fields, replace
from itertools import groupby
from typing import Any

from escoba.bots import bot
from escoba.drills.questions import as_data
from escoba.engine.errors import EscobaError, UnreadableError
from escoba.engine.round import HAND_SIZE, count_sides
from escoba.engine.rules import Rules
from escoba.engine.typed import plain, whole_number
from escoba.files.versions import check_version
from escoba.progress.matches.bot_match import PERSON, BotMatch, Setup
from escoba.text import msg
from escoba.text.decoding import decode_unicode

VERSION = 2
SIZE_LIMIT = 200_000  # bytes: some 600 rounds
_SWITCH = {"yes": True, "no": False}


def _word(value: object) -> object:
    return ("yes" if value else "no") if isinstance(value, bool) else value


def write_record(bot_match: BotMatch) -> str:
    setup = bot_match.setup
    seating = {"seats": " ".join(setup.seats), "teams": setup.teams}
    settings = {"seed": bot_match.match.seed, **seating, **as_data(setup.rules)}
    lines = [f"escoba match {VERSION}", *(f"{k} {_word(v)}" for k, v in settings.items())]
    for number, positions in enumerate(bot_match.rounds, 1):
        lines.append(f"round {number}")
        turns = enumerate(positions[-1].round.history)
        for _, deal in groupby(turns, lambda each: each[0] // (HAND_SIZE * setup.players)):
            lines.append(" ".join(str(turn.move) for _, turn in deal))
    return "\n".join([*lines, "end", ""])


def read_record(data: bytes) -> BotMatch:
    """The match at its last move, or an error that names the line and the cause."""
    if len(data) > SIZE_LIMIT:
        raise UnreadableError(msg("This file is too large to be a match record."))
    lines = decode_unicode(data).splitlines()
    reader, number = _Reader(), 0
    try:
        for line in lines:
            number += 1
            if words := re.sub(r"\s*([:+])\s*", r"\1", plain(line).lower()).split():
                reader.read(words)
        return reader.finish()
    except EscobaError as error:
        raise UnreadableError(
            msg("Line {n} of the match record: {why}", n=number or 1, why=error.message)
        ) from error


class _Reader:
    def __init__(self) -> None:
        self.setup: Setup | None = None
        self.bot_match: BotMatch | None = None
        self.ended = False

    def read(self, words: list[str]) -> None:
        if self.setup is None:
            self._begin(words)
        elif self.ended:
            raise UnreadableError(msg("Nothing may follow the line “{text}”.", text="end"))
        elif words[0] == "round":
            self._round(self.setup, whole_number(" ".join(words[1:])))
        elif self.bot_match is None:
            self.setup = _with_setting(self.setup, words[0], " ".join(words[1:]))
        elif words == ["end"]:
            self.ended = True
        else:
            for move in words:
                self.bot_match.play(move)

    def _begin(self, words: list[str]) -> None:
        if words[:-1] != ["escoba", "match"]:
            raise UnreadableError(msg("A record begins with “{text}”.", text="escoba match 2"))
        newer = msg("This record comes from a newer escoba. Please update.")
        check_version(whole_number(words[-1]), VERSION, newer)
        self.setup = Setup()

    def _round(self, setup: Setup, number: int) -> None:
        expected = len(self.bot_match.rounds) + 1 if self.bot_match else 1
        if number != expected:
            raise UnreadableError(msg("Round {n} should come next.", n=expected))
        if self.bot_match:
            self.bot_match.next_round()
        elif setup.seed is None:
            raise UnreadableError(msg("The seed is missing."))
        else:
            self.bot_match = BotMatch(setup)

    def finish(self) -> BotMatch:
        if not (self.bot_match and self.ended):
            raise UnreadableError(msg("The record is cut short: “{text}” is missing.", text="end"))
        return self.bot_match


def _with_setting(setup: Setup, name: str, text: str) -> Setup:
    value: Any = _SWITCH.get(text, whole_number(text) if text.isdecimal() else text)
    if name in (each.name for each in fields(Rules)):
        return replace(setup, rules=replace(setup.rules, **{name: value}))
    match name:
        case "seed":
            return replace(setup, seed=whole_number(text))
        case "players":
            return replace(setup, seats=Setup.against(setup.opponent, value).seats)
        case "opponent":
            return replace(setup, seats=Setup.against(text, setup.players).seats)
        case "seats":
            seats = tuple(word if word == PERSON else bot(word).name for word in text.split())
            count_sides(len(seats), False)
            return replace(setup, seats=seats)
        case "teams" if text in _SWITCH:
            return replace(setup, teams=value)
    raise UnreadableError(msg("“{text}” is not a setting.", text=f"{name} {text}"[:40]))
