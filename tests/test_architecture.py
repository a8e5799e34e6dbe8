import ast
import doctest
import inspect
import re
from collections import Counter
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path

import pytest

import escoba
from escoba import DECK, EscobaError, Round, Rules, score, widgets
from escoba.drills import ValueQuestion, question
from tools.messages import source_messages

ROOT = Path(__file__).parents[1]
FILES = sorted((ROOT / "escoba").rglob("*.py"))
# From the top down. A part may import from its own row, and from those below it.
LAYERS = [
    "__main__ cli commands",
    "launch hub site",
    "widgets",
    "room",
    "classroom",
    "pages pictures experiments exercises lab",
    "screens",
    "course progress",
    "drills",
    "coach bots",
    "drawing text files long_tasks",
    "__init__ engine",
]
DEPTH = {part: depth for depth, row in enumerate(LAYERS) for part in row.split()}


def nodes(path, *kinds):
    return [
        n for n in ast.walk(ast.parse(path.read_text(encoding="utf-8"))) if isinstance(n, kinds)
    ]


def part_of(path):
    return Path(path.relative_to(ROOT).parts[1]).stem


def imports(path):
    for node in nodes(path, ast.Import, ast.ImportFrom):
        prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
        yield from (f"{prefix}{alias.name}".split(".") for alias in node.names)


def test_imports_point_down():
    """So the learner's half, from `pages` down, knows nothing of classes or the room."""
    upward = [
        (path.name, name[1])
        for path in FILES
        for name in imports(path)
        if name[0] == "escoba"
        and name[1:]
        and DEPTH.get(name[1], DEPTH["engine"]) < DEPTH[part_of(path)]
    ]
    assert upward == []


def test_a_screen_looks_up_no_learner_language_or_folder():
    looking = {"course_folder", "course_languages", "course_learners"}
    screens = [path for path in FILES if "screens" in path.relative_to(ROOT).parts]
    assert screens and [p.name for p in screens for name in imports(p) if name[-1] in looking] == []


def test_only_the_drills_tell_kinds_of_question_apart():
    switches = [
        (path.name, node.lineno)
        for path in FILES
        for node in nodes(path, ast.Call)
        if getattr(node.func, "id", "") in ("isinstance", "issubclass")
        and re.search(r"\wQuestion|Choice|Number", ast.unparse(node.args[1]))
        and part_of(path) != "drills"
    ]
    assert switches == []


@pytest.mark.parametrize("part", ["classroom", "screens", "room"])
def test_inside_a_large_part_imports_point_one_way(part):
    needs = {}
    for path in FILES:
        if part_of(path) == part and path.parent.name + path.stem != f"{part}__init__":
            own = Path(path.relative_to(ROOT).parts[2]).stem
            used = {name[2] for name in imports(path) if name[:2] == ["escoba", part]}
            needs.setdefault(own, set()).update(used - {own})
    assert len([*TopologicalSorter(needs).static_order()]) > 2  # it raises if there is a cycle


def test_no_modules_import_each_other_in_a_circle():
    """Only `View` calls back, to offer `of`, `parse` and `notation` as its own."""
    modules = {path.relative_to(ROOT).with_suffix("").parts: path for path in FILES}
    needs = {
        name: {tuple(used[:-1]) for used in imports(path)} & modules.keys()
        for name, path in modules.items()
    }
    needs["escoba", "engine", "round"] -= {name for name in modules if "positions" in name}
    assert len([*TopologicalSorter(needs).static_order()]) == len(FILES)  # a circle raises


def test_a_class_name_has_one_meaning():
    names = Counter(node.name for path in FILES for node in nodes(path, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and name[0] != "_"] == []


def test_every_slot_of_a_message_is_filled():
    for path in FILES:
        for call in nodes(path, ast.Call):
            given = {word.arg for word in call.keywords}
            if getattr(call.func, "id", "") in ("msg", "msgn") and given and None not in given:
                slots = re.findall(r"\{(\w+)", ast.literal_eval(call.args[-1]))
                assert given >= {*slots}, (path.name, call.lineno)


def test_every_message_is_a_literal_that_babel_finds():
    """It overlooks a call inside an f-string."""
    calls = (call for path in FILES for call in nodes(path, ast.Call))
    made = [call for call in calls if getattr(call.func, "id", "") in ("msg", "msgn")]
    assert {ast.literal_eval(call.args[0]) for call in made} == set(source_messages())


def public_names():
    manual = (ROOT / "docs/reference.md").read_text(encoding="utf-8").split("\n## ")[0]
    rows = re.findall(r"(?m)^\| `(escoba[\w.]*)` \| (.*) \|$", manual)
    return {module: set(re.findall(r"`(\w+)`", names)) for module, names in rows}


@pytest.mark.parametrize("module", public_names())
def test_each_public_function_and_class_has_an_example_that_runs(module, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in sorted(public_names()[module]):
        thing = getattr(import_module(module), name)
        if inspect.isfunction(inspect.unwrap(thing)) or inspect.isclass(thing):
            known = vars(escoba) | {name: thing}  # what a notebook has imported
            example = doctest.DocTestParser().get_doctest(thing.__doc__ or "", known, name, name, 0)
            failed, _ = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example)
            assert example.examples and not failed, name


def test_the_public_names_exist_and_the_lessons_import_no_others():
    public = public_names()
    for name, names in public.items():
        module = import_module(name)
        assert names >= set(getattr(module, "__all__", ())), name
        assert all(hasattr(module, each) for each in names), name
    for lesson in (ROOT / "lessons").glob("*.ipynb"):
        source = lesson.read_text(encoding="utf-8")
        for module, names in re.findall(r"from (escoba[\w.]*) import ([\w, ]+)", source):
            used = {n for n in names.split(", ") if f"{module}.{n}" not in public}
            assert used <= public[module], lesson.name


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: widgets.exercise([ValueQuestion("1o")]), "is not a question"),
        (lambda: score(["1o", "2o"], [0, 0], rules="points"), "house rules as in"),
        (lambda: score(["1o", "2o"], 0), "count of escobas"),
        (lambda: Round.start(DECK).view(5), "seats are 0 to 1, not 5"),
        (lambda: Round.start(DECK).view(-1), "seats are 0 to 1, not -1"),
        (lambda: Round.start(DECK, 4, Rules()), "where teams belongs"),
        (lambda: Round.start(DECK, rules="points"), "house rules as in"),
        (lambda: question("primera", 1, Rules()), "house rules as in"),
        (lambda: ValueQuestion("1o", rules="points"), "house rules as in"),
        (lambda: widgets.scorer(rules="points"), "house rules as in"),
        (lambda: widgets.play(rules="points"), "house rules as in"),
    ],
)
def test_a_wrong_argument_is_named(call, cause):
    with pytest.raises(EscobaError, match=cause):
        call()
