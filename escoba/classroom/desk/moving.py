"""Move work from one pupil to another, swap it, or make two pupils one."""

import json
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.classes.pupil_progress import games_folder, settle_games
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.classes.school_class import device_tag, renew_code, store_pupils
from escoba.classroom.grading.pieces import ROOM, Piece, read_pieces
from escoba.classroom.ledger.acts import Act, correcting
from escoba.classroom.ledger.database import next_tick
from escoba.classroom.quiz.set_quizzes import all_quizzes
from escoba.engine.errors import IllegalError
from escoba.text import msg


class Stay(NamedTuple):
    """Lessons and games of one day on one phone, or those of one file from home."""

    began: str
    day: str
    visit: int = 0  # or 0 for games alone
    device: str = ""
    file: str = ""
    games: Sequence[str] = ()

    @property
    def uid(self) -> str:
        return str(self.visit or self.day)


class Belongings(NamedTuple):
    """What a pupil has, or the part of it that is to move."""

    pieces: Sequence[Piece] = ()
    stays: Sequence[Stay] = ()
    phone: bool = False


def _stays(home: ClassFolder, pupil: Pupil) -> list[Stay]:
    """The latest first. A game belongs to that day's last visit before it."""
    query = """
        SELECT began, day, id, device, file FROM visit
        WHERE pupil IN (SELECT value FROM json_each(?)) ORDER BY began DESC, id DESC
    """
    stays = [Stay(*row) for row in home.ledger.rows(query, json.dumps(pupil.uids))]
    for path in sorted(games_folder(home, pupil.uid).glob("[0-9]*")):
        with suppress(OSError):
            played = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
            day = played.date().isoformat()
            if not (days := [s for s in stays if s.day == day and not s.file]):
                stays += (days := [Stay(played.isoformat(), day)])
            stay = next((s for s in days if datetime.fromisoformat(s.began) <= played), days[-1])
            stays[stays.index(stay)] = stay._replace(games=(*stay.games, path.name))
    return stays


def belongings(home: ClassFolder, pupil: Pupil) -> Belongings:
    quizzes = all_quizzes(home)
    with home.ledger.reading() as db:
        own = "pupil IN (SELECT value FROM json_each(?)) AND NOT replaced AND NOT removed"
        pieces = [
            p for p in read_pieces(db, own, json.dumps(pupil.uids)) if not quizzes[p.quiz].deleted
        ]
    return Belongings(pieces, _stays(home, pupil), bool(home.read().phone(pupil.uid).device))


def _mirrored(what: Belongings, own: Belongings, theirs: Belongings, target: Pupil) -> Belongings:
    """The same things of the target's: for the first phone's answers, the first phone's."""
    pieces, chosen = [], {piece.id for piece in what.pieces}
    for quiz in dict.fromkeys(piece.quiz for piece in what.pieces):
        here, there = ([p for p in each.pieces if p.quiz == quiz] for each in (own, theirs))
        if len(there) < 2 or chosen >= {piece.id for piece in here}:
            pieces += there
        elif all(piece.origin == ROOM for piece in (*here, *there)):
            pieces += [
                other for piece, other in zip(here, there, strict=False) if piece.id in chosen
            ]
        else:
            why = msg("{name} has several pieces of work there. Move each.", name=target.name)
            raise IllegalError(why)
    stays, uids = [], {stay.uid for stay in what.stays}
    for day in {stay.day for stay in what.stays}:
        mine, others = ([s for s in reversed(each.stays) if s.day == day] for each in (own, theirs))
        if len(others) < 2 or uids >= {stay.uid for stay in mine}:
            stays += others
        else:
            stays += [other for stay, other in zip(mine, others, strict=False) if stay.uid in uids]
    return Belongings(pieces, stays, what.phone)


def _stand_beside(act: Act, pieces: Sequence[Piece], staying: Sequence[Piece]) -> None:
    """Work that joins a pupil's own counts as having come with it, or after the teacher's pick."""
    for piece in pieces:
        there = [each for each in staying if each.quiz == piece.quiz]
        if any(each.picked for each in there):
            act.set("work", piece.id, came=next_tick(act.db), picked=0)
        elif there:
            act.set("work", piece.id, came=min(each.came for each in there), picked=0)


def _leave_set_marks(act: Act, pieces: Sequence[Piece], own: Sequence[Piece]) -> None:
    """A mark that the teacher set stays when only a part of its paper moves."""
    moving = {piece.id for piece in pieces}
    for piece in (each for each in own if each.id in moving and each.override is not None):
        same = (
            p for p in own if (p.quiz, p.origin, p.attempt) == (piece.quiz, ROOM, piece.attempt)
        )
        if rest := next((each for each in same if each.id not in moving), None):
            act.set("work", rest.id, override=piece.override, override_of=piece.override_of)
            act.set("work", piece.id, override=None)


def _hand_over(act: Act, what: Belongings, source: Pupil, target: Pupil) -> None:
    for piece in what.pieces:
        act.set("work", piece.id, pupil=target.uid)
    for stay in what.stays:
        if stay.visit:
            act.set("visit", stay.visit, pupil=target.uid)
        _note_games(act, stay.games, source)
        for game in stay.games:
            act.set("game", game, pupil=target.uid)


def _note_games(act: Act, games: Collection[str], holder: Pupil) -> None:
    act.db.executemany("INSERT OR IGNORE INTO game VALUES (?, ?)", [(g, holder.uid) for g in games])


def _devices(what: Belongings) -> set[str]:
    """The tags of the phones on which it was done."""
    from_room = {piece.source for piece in what.pieces if piece.origin == ROOM}
    return from_room | {stay.device for stay in what.stays if not stay.file}


def _shut_out(act: Act, holder: Pupil, device: str, what: Belongings) -> None:
    """Whoever did this work under that name knows its code, and may have the name still."""
    if devices := _devices(what):
        renew_code(act.db, holder.uid)
        if device_tag(device) in devices:
            act.set("pupil", holder.uid, device="")


def _move_phone(act: Act, source: Pupil, target: Pupil, device: str, back: str = "") -> None:
    act.set("pupil", source.uid, device=back)
    act.set("pupil", target.uid, device=device)
    for pupil in (source, target):
        renew_code(act.db, pupil.uid)


def _two(home: ClassFolder, one: str, other: str) -> tuple[Pupil, Pupil]:
    pupils = home.read().roster.by_uid
    if pupils[one] == pupils[other]:
        raise IllegalError(msg("Choose another pupil."))
    return pupils[one], pupils[other]


def move_work(
    home: ClassFolder, one: str, other: str, what: Belongings, *, swap: bool = False
) -> None:
    """In a `swap`, the same things of the other's go to the one."""
    with correcting(home.ledger, "swap" if swap else "move") as act:
        now, (source, target) = home.read(), _two(home, one, other)
        act.about |= {"a": now.roster.label(source), "b": now.roster.label(target)}
        own, theirs = belongings(home, source), belongings(home, target)
        is_own = {p.id for p in own.pieces} >= {p.id for p in what.pieces}
        if not (is_own and {s.uid for s in own.stays} >= {s.uid for s in what.stays}):
            raise IllegalError(msg("The class has changed meanwhile. Look again."))
        back = _mirrored(what, own, theirs, target) if swap else Belongings()
        devices = now.phone(source.uid).device, now.phone(target.uid).device
        sides = (source, own, what), (target, theirs, back)
        for (giver, held, given), (taker, kept, taken) in (sides, sides[::-1]):
            gone = {piece.id for piece in taken.pieces}
            _leave_set_marks(act, given.pieces, held.pieces)
            _stand_beside(act, given.pieces, [p for p in kept.pieces if p.id not in gone])
            _hand_over(act, given, giver, taker)
            _shut_out(act, giver, now.phone(giver.uid).device, given)
        if what.phone:
            _move_phone(act, source, target, devices[0], devices[1] if swap else "")
    settle_games(home)


def merge(home: ClassFolder, gone: str, kept: str, *, with_phone: bool = True) -> None:
    """The pupil who is kept answers to both keys, so no work need change hands."""
    with correcting(home.ledger, "merge") as act:
        now, (source, target) = home.read(), _two(home, gone, kept)
        act.about |= {"a": now.roster.label(source), "b": now.roster.label(target)}
        own = belongings(home, source)
        _stand_beside(act, own.pieces, belongings(home, target).pieces)
        _note_games(act, [game for stay in own.stays for game in stay.games], source)
        both = replace(
            target.called(target.name, target.id or source.id, source.listings),
            logins=target.logins or source.logins,
            standing=source.standing
            if source.is_member and not target.is_member
            else target.standing,
        )
        store_pupils(act, now.roster, [both])
        act.set("pupil", source.uid, merged_into=target.uid)
        if (device := now.phone(source.uid).device) and with_phone:
            _move_phone(act, source, target, device)
        act.set("pupil", source.uid, device="")
    settle_games(home)
