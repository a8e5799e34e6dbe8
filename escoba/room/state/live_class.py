"""A class in the room. Each change is on the disk before anyone sees it."""

import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from secrets import token_hex
from threading import RLock

from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.classes.pupil_progress import settle_games
from escoba.classroom.classes.roster import Pupil, Roster
from escoba.classroom.desk.making import give_papers
from escoba.classroom.ledger.database import Database
from escoba.classroom.quiz.answer_key import SetQuiz, check_personal
from escoba.classroom.quiz.poll import Poll
from escoba.classroom.quiz.set_quizzes import issues_of
from escoba.engine.errors import EscobaError, IllegalError
from escoba.files.disk import trouble
from escoba.long_tasks import finish
from escoba.room.state.agenda import Activity, Agenda, Sending
from escoba.room.state.pupil_state import PupilState
from escoba.room.state.room_quiz import RoomQuiz
from escoba.room.state.tables import Tables
from escoba.text import Message, msg

Tell = Callable[[Collection[str] | None], None]  # pupils or devices with stale screens; None is all
SENDING_SECONDS = 2 * 3600  # that late pupils still follow the rest
ANOTHER_DAY = 8 * 3600  # seconds, after which a game, a question or a pause is over
RETRY_SECONDS = 1  # between two tries at what has failed
_UNSAVED = msg("Some answers cannot be saved. Make room on the disk, and keep the room open.")


class LiveClass:
    """`now` and `agenda` are replaced and never changed, so reading them needs no lock."""

    def __init__(self, home: ClassFolder, tell: Tell) -> None:
        self.home, self.folder, self.tell, self.now = home, home.path, tell, home.read()
        self.trouble: Message | None = None  # for the teacher, from work that no press began
        self.token = token_hex(4)  # a class that is opened afresh gets new pages
        self._lock = RLock()  # never wait for a pupil's lock while holding it
        self._reading = RLock()
        self._states: dict[str, PupilState] = {}
        self._retry_at = 0.0
        try:
            self.agenda = Agenda.read(home)
        except (EscobaError, OSError) as error:
            self.agenda = Agenda()
            self.trouble = msg("What the class was doing cannot go on. {why}", why=trouble(error))
        settle_games(home)
        with suppress(OSError):
            self._end_what_is_stale()

    def _end_what_is_stale(self) -> None:
        """A quiz stays open, since only the teacher knows whether it is over."""
        agenda, tables = self.agenda, self.agenda.tables
        began = min(agenda.at, tables.dealt_at) if tables else agenda.at
        if (agenda.poll or tables or agenda.paused) and time.time() - began > ANOTHER_DAY:
            self.pause(False) if agenda.quiz else self.begin(None)

    @property
    def at_stake(self) -> Message | None:
        """What would be lost if the class began something else."""
        playing = (tables := self.agenda.tables) and not tables.are_over
        return msg("Some groups are still playing.") if playing else None

    @property
    def roster(self) -> Roster:
        return self.now.roster

    def pupil(self, uid: str) -> Pupil:
        return self.roster.by_uid[uid]

    def state(self, uid: str) -> PupilState:
        if (uid := self.pupil(uid).uid) not in self._states:
            self._states.setdefault(uid, PupilState(self.home, self.pupil(uid)))
        return self._states[uid]

    def joined(self) -> list[Pupil]:
        return [*self.now.on_device.values()]

    def is_online(self, pupil: Pupil) -> bool:
        return pupil.uid in self._states and self._states[pupil.uid].is_online

    def online(self) -> list[Pupil]:
        return [*filter(self.is_online, self.joined())]

    def present(self) -> list[Pupil]:
        """The class, and anyone off its list who is here all the same."""
        return [*self.roster.pupils, *(pupil for pupil in self.online() if not pupil.is_member)]

    def refresh(self, told: Collection[str] | None = None) -> None:
        """Take in the class's ledger, whoever wrote it."""
        if self.home.read() is self.now:
            return
        with self._reading:
            before, now = self.now, self.home.read()
            self.now = now
        if now is before:
            return
        went = {}
        for device, pupil in before.on_device.items():
            was_corrected = now.phone(pupil.uid).moves != before.phone(pupil.uid).moves
            if was_corrected and (holder := now.on_device.get(device)) and holder.uid != pupil.uid:
                went[pupil.uid] = holder.uid
        if went or any(now.phone(uid).moves != own.moves for uid, own in before.phones.items()):
            self._follow_phones(went)
        self.tell(told)

    def _follow_phones(self, went: dict[str, str]) -> None:
        """An open question's answer, a seat and having finished go with the phone."""
        for table in self.agenda.tables.tables if self.agenda.tables else ():
            table.people = tuple(each and went.get(each, each) for each in table.people)
        with self._lock, suppress(EscobaError, OSError):
            if poll := self.agenda.poll:
                self.agenda = replace(self.agenda, activity=poll.under(went))
            if quiz := self.agenda.quiz:
                uids = (self.pupil(went.get(uid, uid)).uid for uid in quiz.finished)
                done = frozenset(uids).intersection(quiz.answered())
                self.agenda = replace(self.agenda, activity=replace(quiz, finished=done))
            self.agenda.write(self.home)

    @contextmanager
    def changing(self, told: Collection[str] | None = None) -> Iterator[Database]:
        """One transaction, after which only those who are `told` are drawn again."""
        with self._reading:  # or another thread would find the change, and tell everyone
            with self.home.ledger.writing() as db:
                yield db
            self.refresh(told)
        self.tell(told)

    def _plan(self, change: Callable[[Agenda], Agenda], told: Collection[str] | None) -> None:
        with self._lock:
            if (agenda := change(self.agenda)) != self.agenda:
                (agenda := replace(agenda, at=time.time())).write(self.home)
                self.agenda = agenda
        self.tell(told)

    def pause(self, paused: bool) -> None:
        self._plan(lambda agenda: replace(agenda, paused=paused), None)

    def check_no_quiz(self) -> None:
        if self.agenda.quiz:
            raise IllegalError(msg("A quiz is under way. Close it first."))

    def begin(self, activity: Activity | None, page: str | None = None) -> None:
        """End what the class is doing. With no activity, it goes back to lessons, or to `page`."""
        self.check_no_quiz()
        self.reveal()
        self.trouble = None
        self._plan(
            lambda _: Agenda(activity, False, Sending(page, time.time()) if page else None), None
        )

    def send_to(self, page: str) -> None:
        self._plan(lambda agenda: replace(agenda, sending=Sending(page, time.time())), None)

    def follow(self, pupil: str, seen: float | None) -> str | None:
        """Where to send a tab that last chose its own page under the sending `seen`."""
        sent = self.agenda.sending
        if not sent or time.time() - sent.at > SENDING_SECONDS:
            return None
        return sent.page if pupil not in sent.reached or seen != sent.at else None

    def opened(self, pupil: str, page: str) -> None:
        """Only the phone's own word counts, since it may have been cut off as it was sent."""

        def reached(agenda: Agenda) -> Agenda:
            if not (sent := agenda.sending) or sent.page != page:
                return agenda
            return replace(agenda, sending=replace(sent, reached=sent.reached | {pupil}))

        if (sent := self.agenda.sending) and pupil not in sent.reached:
            with suppress(OSError):  # then they are only sent again
                self._plan(reached, ())

    def change_poll(
        self, change: Callable[[Poll], Poll], told: Collection[str] | None = None
    ) -> None:
        def changed(agenda: Agenda) -> Agenda:
            if not agenda.poll:
                raise IllegalError(msg("The teacher has closed this question."))
            return replace(agenda, activity=change(agenda.poll))

        self._plan(changed, told)

    def phones(self) -> list[str]:
        return [pupil.uid for pupil in self.online()]

    def ask_next(self, poll: Poll, *, same_trap: bool = False) -> None:
        self.begin(
            poll.with_same_trap() if same_trap else Poll.of(poll.question.skill, poll.level or 2)
        )

    def reveal(self) -> None:
        """Only now do answers count in progress, which would otherwise give the answer away."""
        with self._lock:
            poll = self.agenda.poll
            if not poll or poll.stage == "revealed":
                return
            self.change_poll(lambda each: replace(each, stage="revealed"))
        for pupil, answer in (*(poll.earlier or {}).items(), *poll.answers.items()):
            with (state := self.state(pupil)).lock:
                state.progress.answered(poll.question, poll.question.check(answer), None)
                state.start_afresh()

    def start_quiz(self, quiz: SetQuiz) -> None:
        check_personal(quiz)
        self.begin(RoomQuiz(self.home, quiz.id))

    def change_quiz(
        self, change: Callable[[RoomQuiz], RoomQuiz | None], told: Collection[str] | None = None
    ) -> None:
        self._plan(lambda now: replace(now, activity=change(now.quiz)) if now.quiz else now, told)

    def quiz_count(self, quiz: RoomQuiz) -> tuple[int, int]:
        """Those who have finished, out of those who are here or have begun."""
        begun = quiz.answered()
        taking = (p for p in self.joined() if self.is_online(p) or p.uid in begun)
        return len(quiz.finished), len({*quiz.finished, *(pupil.uid for pupil in taking)})

    def close_quiz(self) -> None:
        for state in [*self._states.values()]:
            state.keep_drafts()
        self.check_saved()
        self.change_quiz(lambda _: None)

    def check_saved(self) -> None:
        """Write whatever the disk refused before."""
        for state in [each for each in [*self._states.values()] if not each.is_saved]:
            state.save_again()
            if not state.is_saved:
                raise IllegalError(_UNSAVED)
            self.tell([state.uid])

    def _seat_late(self, pupil: str) -> None:
        with self._lock:
            if (tables := self.agenda.tables) and not tables.table_of(pupil):
                joined = {each.uid for each in self.joined()}
                agenda = replace(self.agenda, activity=tables.seating_late(pupil, joined))
                agenda.write(self.home)
                self.agenda = agenda
        self.tell(None)

    def tick(self) -> None:
        """What happens with time: bots move, and late pupils get their papers."""
        if time.monotonic() < self._retry_at:
            return
        try:
            self.refresh()
            self._end_what_is_stale()
            if (agenda := self.agenda).quiz:
                self._hand_out(agenda.quiz)
            elif agenda.tables and not agenda.paused:
                self._move_bots(agenda.tables)
            self.check_saved()
        except (EscobaError, OSError) as error:
            self.trouble, self._retry_at = trouble(error), time.monotonic() + RETRY_SECONDS
            self.tell(())
        else:
            if self._retry_at:
                self.trouble, self._retry_at = None, 0
                self.tell(())

    def _hand_out(self, quiz: RoomQuiz) -> None:
        issues = issues_of(self.home, quiz.quiz)
        if late := [pupil for pupil in self.joined() if not issues.code_of(pupil)]:
            finish(give_papers(self.home, quiz.quiz, late))
            self.tell([pupil.uid for pupil in late])

    def _move_bots(self, tables: Tables) -> None:
        for pupil in () if tables.are_over else self.online():
            if not tables.table_of(pupil.uid):
                self._seat_late(pupil.uid)
        here = {pupil.uid for pupil in self.joined() if self.state(pupil.uid).is_about}
        awaited = any(here.intersection(table.people) for table in tables.tables)
        for table in tables.tables:
            if table.tick(here, awaited):
                # The end of a round may let other tables look at its hands.
                ended = table.played.match.round.is_over
                self.tell(None if ended else [*filter(None, table.people)])
