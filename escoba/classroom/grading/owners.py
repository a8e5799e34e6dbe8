"""Whose a row of marks is. Its code, name and id must all point to one paper."""

from collections import defaultdict

from escoba.classroom.class_list.roster import is_rounded
from escoba.classroom.class_list.student import Student
from escoba.classroom.quiz.key import Key
from escoba.classroom.quiz.papers import Paper
from escoba.engine.errors import UnreadableError
from escoba.text import Message, msg
from escoba.text.spelling import alike, folded


class Owners:
    def __init__(self, key: Key) -> None:
        self.key = key
        self.by_code = {paper.code: paper for paper in key.all_papers}
        self._by_name: dict[str, set[str]] = defaultdict(set)
        self._by_number: dict[str, set[str]] = defaultdict(set)
        self._by_login: dict[str, set[str]] = defaultdict(set)
        for paper in key.all_papers:
            for _, login in paper.student.logins:
                self._by_login[login.casefold()].add(paper.code)
            for student in key.listings(paper):
                self._by_name[folded(student.name)].add(paper.code)
                if student.id:
                    self._by_number[student.number].add(paper.code)

    def knows(self, name: str) -> bool:
        return folded(name) in self._by_name

    def called(self, name: str) -> list[Paper]:
        return [self.by_code[code] for code in self._by_name.get(folded(name), ())]

    def resembles(self, name: str, paper: Paper) -> bool:
        """Another spelling of this paper's student, and not a classmate's own name."""
        listed = self.key.listings(paper)
        return not self.knows(name) and any(alike(name, student.name) for student in listed)

    def of_row(self, student: Student, code: str) -> Paper:
        named = self._by_name.get(folded(student.name), set())
        numbered = set() if is_rounded(student.id) else self._by_number.get(student.number, set())
        paper = self._coded(code) if code else self._uncoded(student, named, numbered)
        for _, login in student.logins:
            if paper.code not in (having := self._by_login.get(login.casefold(), {paper.code})):
                raise self._anothers(login, having)
        name_fits = paper.code in named or self.resembles(student.name, paper)
        if (name_fits or not student.name) and (paper.code in numbered or not numbered):
            return paper
        if code:
            raise UnreadableError(
                msg(
                    "Its paper, {code}, is {owner}'s, so it counts for nobody. "
                    "Were the names sorted without the other columns?",
                    code=paper.code,
                    owner=str(paper.student),
                )
            )
        raise self._anothers(student.id, numbered)

    def _coded(self, code: str) -> Paper:
        if folded(code) not in self.by_code:
            raise UnreadableError(msg("Its paper, {code}, is not in this quiz.", code=code[:20]))
        return self.by_code[folded(code)]

    def _uncoded(self, student: Student, named: set[str], numbered: set[str]) -> Paper:
        found = (named & numbered) or named or numbered
        if len(found) != 1:
            found = {
                c for c in found or self.by_code if self.resembles(student.name, self.by_code[c])
            }
        if len(found) != 1:
            raise UnreadableError(
                msg("This fits no one student of the class. Add the paper's code.")
            )
        return self.by_code[min(found)]

    def _anothers(self, number: str, codes: set[str]) -> UnreadableError:
        owner = self.by_code[min(codes)].student.name
        return UnreadableError(
            msg("Its id, {id}, is {owner}'s, so it counts for nobody.", id=number, owner=owner)
        )


def counted_for(name: str, paper: Paper) -> Message:
    return msg("It says {name}, and was counted for {owner}.", name=name, owner=str(paper.student))
