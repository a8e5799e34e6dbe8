import doctest
import re

import pytest

from escoba.drills import SKILLS
from escoba.text import translate
from tests.project import ROOT, read

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize("page", [p for p in PAGES if ">>>" in read(p)], ids=lambda p: p.name)
def test_the_examples_run(page):
    source = read(page).replace("```", "\n")
    examples = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", read(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_ci_runs_the_test_command_of_the_readme():
    [commands] = re.findall(r"```sh\n([^`]*--test\n)```", read(PAGES[0]))
    assert commands in read(ROOT / ".ci/run")


@pytest.mark.parametrize(("name", "lang"), [("teachers.md", "en"), ("teachers.fa.md", "fa")])
def test_the_plans_name_real_skills(name, lang):
    titles = {translate(skill.title, lang) for skill in SKILLS.values()}
    asked = (
        r"(?i)(?:ask|practise) \*([^*]+)\*"
        if lang == "en"
        else r"«([^»]+)»(?: را)? (?:بپرسید|تمرین)"
    )
    named = set(re.findall(asked, read(ROOT / "docs" / name)))
    assert len(named) > 8 and named <= titles
