"""Whose a row of marks is. Its code, name and id must all point to one paper."""

from collections import defaultdict

from escoba.classroom.class_list.roster import is_rounded
from escoba.classroom.class_list.student import Student
from escoba.classroom.quiz.key import Key
from escoba.classroom.quiz.papers import Paper
from escoba.engine.errors import UnreadableError
from escoba.text import msg
from escoba.text.spelling import alike, folded


class Owners:
    def __init__(self, key: Key) -> None:
        self.key = key
        self.by_code = {paper.code: paper for paper in key.all_papers}
        self._by_name: dict[str, set[str]] = defaultdict(set)
        self._by_number: dict[str, set[str]] = defaultdict(set)
        for paper in key.all_papers:
            for student in key.listings(paper):
                self._by_name[folded(student.name)].add(paper.code)
                if student.id:
                    self._by_number[student.number].add(paper.code)

    def knows(self, name: str) -> bool:
        return folded(name) in self._by_name

    def resembles(self, name: str, paper: Paper) -> bool:
        """Another spelling of this paper's student, and not a classmate's own name."""
        listed = self.key.listings(paper)
        return not self.knows(name) and any(alike(name, student.name) for student in listed)

    def of_row(self, student: Student, code: str) -> Paper:
        named = self._by_name.get(folded(student.name), set())
        numbered = set() if is_rounded(student.id) else self._by_number.get(student.number, set())
        if code:
            if (paper := self.by_code.get(folded(code))) is None:
                raise UnreadableError(
                    msg("Its paper, {code}, is not in this quiz.", code=code[:20])
                )
        elif len(found := (named & numbered) or named or numbered) == 1:
            paper = self.by_code[min(found)]
        else:
            near = [c for c in found - named if self.resembles(student.name, self.by_code[c])]
            if len(near) != 1:
                raise UnreadableError(
                    msg("This fits no one student of the class. Add the paper's code.")
                )
            paper = self.by_code[near[0]]
        lasting = paper.code in numbered and student.has_lasting_id and not named
        name_fits = paper.code in named or lasting or self.resembles(student.name, paper)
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
        raise UnreadableError(
            msg(
                "Its id, {id}, is {owner}'s, so it counts for nobody.",
                id=student.id,
                owner=self.by_code[min(numbered)].student.name,
            )
        )
