"""Every task, with what is asked, its cards and its buttons on one screen."""

import re
from collections import Counter

import pytest

from escoba.bots import bot
from escoba.drills.scoring.tally import FillTally
from escoba.drills.skills import LEVELS, SKILLS
from escoba.drills.strategy.puzzle_book import puzzles
from escoba.pages.page_shell import assets
from escoba.progress.store import Progress
from escoba.screens.screen import Screen, Visit, script, styles
from tests.screens.answers import keys_for
from tests.screens.using import pressed, recipes

PHONE, LAPTOP = {"width": 360, "height": 740}, {"width": 1366, "height": 768}
MOST_CLIPPED = {"drills": 21, "tables": 17, "first_rounds": 1, "free_boards": 6}  # views
PICKS = ("card:", "hint")
MEASURE = """([key, update]) => {
    const pressed = document.querySelector(`[data-action="${key}"]`);
    pressed?.focus({preventScroll: true});
    screen_.show(update);
    const board = document.querySelector(".escoba"), frame = board.getBoundingClientRect();
    const boxes = which => [...board.querySelectorAll(which)]
        .filter(n => n.checkVisibility()).map(n => n.getBoundingClientRect());
    const least = which => Math.min(99, ...boxes(which).map(b => Math.min(b.width, b.height)));
    const status = board.querySelector(".es-status");
    const inks = [...board.querySelectorAll(".es-felt :is(.es-label, .es-name)")].flatMap(label => {
        const range = new Range(), box = label.getBoundingClientRect();
        range.selectNodeContents(label);
        return [...range.getClientRects()].map(b => ({left: b.left, right: b.right,
            top: Math.max(b.top, box.top), bottom: Math.min(b.bottom, box.bottom)}));
    });
    const covering = (which, ring) => boxes(which).filter(b => inks.some(ink =>
        Math.min(b.right + ring, ink.right) - Math.max(b.left - ring, ink.left) > 1
        && Math.min(b.bottom + ring, ink.bottom) - Math.max(b.top - ring, ink.top) > 1)).length;
    return {
        covered: covering(".es-symbol, .es-tag", 1) + covering(".es-picked", 2),
        height: frame.height,
        unfocused: Boolean(pressed) && !board.contains(document.activeElement),
        outside: boxes("*").filter(b => b.width
            && (b.left < frame.left - 1 || b.right > frame.right + 1)).length,
        button: least(":not(.es-stepper, .es-lines td) > .es-button:enabled"),
        card: least(":not(.es-fan, .es-deck) > button.es-card"),
        clipped: Boolean(status) && status.scrollHeight - status.clientHeight > 4,
        readable: status?.tabIndex === 0 && status.clientHeight >= 68, // three lines
    };
}"""
MOVING = """async update => {
    screen_.show(update);
    const moving = document.getAnimations().filter(each => !(each instanceof CSSTransition));
    moving.forEach(each => each.finish());
    await new Promise(requestAnimationFrame);
    return moving.map(each => each.effect.target.className);
}"""

ENTER_TWICE = """([key, before, after]) => {
    const enter = {key: "Enter", bubbles: true, cancelable: true};
    const [first, second] = [1, 2].map(() => new KeyboardEvent("keydown", enter));
    screen_.show(before);
    document.querySelector(`[data-action="${key}"]`).focus();
    document.activeElement.dispatchEvent(first);
    screen_.show(after);
    const focused = document.activeElement;
    return [focused.dataset.action ?? focused.ariaLabel, focused.dispatchEvent(second)];
}"""


class Task:
    """A screen, and every view that it has had."""

    def __init__(self, folder, lang, name, make):
        recipe = make()
        visit = Visit(Progress(folder / f"{name}.jsonl", "Ana"), (lang,), folder)
        self.name, self.screen = name, Screen(recipe.build, visit)
        self.panel, self.views = self.screen.panel, [((name, "start"), self.screen.draw())]

    def press(self, *keys):
        for key in keys:
            key, *value = (key,) if isinstance(key, str) else key
            update = pressed(self.screen, key, *value)
            if self.views[-1][0][1].startswith(PICKS) and key.startswith(PICKS):
                # Of a run of picks and hints, the last view is the fullest.
                update = update._replace(art=self.views.pop()[1].art | update.art)
            self.views.append(((self.name, key), update))
        return self

    def offered(self, start):
        return next(iter(re.findall(f'data-action="({start}[^"]*)"', self.views[-1][1].html)), None)


def drills(folder, lang, seed=1):
    for skill in SKILLS:
        for level in LEVELS:
            task = Task(
                folder,
                lang,
                f"{skill}-{level}",
                lambda s=skill, n=level: recipes.drill(s, n, seed=seed),
            )
            asked = task.panel.attempt.question
            for _ in asked.nudges():
                task.press("hint")
            wrong = [answer for answer in asked.choices() if not asked.is_right(answer)]
            if isinstance(asked.form, FillTally):
                task.press("point:cards:0", *["option:None"] * bool(asked.before), "confirm")
            else:
                task.press(*keys_for(asked, next(iter(wrong), asked.answer)))
            assert task.panel.attempt.verdict, task.name
            yield from task.views


def tables(folder, lang, seed=1):
    """Each language takes two of the seatings. English has the longest names."""
    for players, teams in ((2, False), (4, False)) if lang == "en" else ((3, False), (4, True)):
        options = {"players": players, "teams": teams, "seed": seed, "coach": True}
        task = Task(
            folder, lang, f"table-{players}-{teams}", lambda o=options: recipes.play("greedy", **o)
        )
        played = task.press("deal").panel.playing.bot_match
        while not played.match.round.is_over:
            if not played.learners_turn:
                task.press(task.offered("step:"))
                continue
            if len(played.match.round.history) % 3 == 0:
                task.press("hint")
            move = bot("random", seed).choose(played.view)
            task.press(*(f"card:{card}" for card in (move.card, *move.taken)), "confirm")
            task.press(*filter(None, [task.offered("anyway")]))
        task.press("tally", "point:cards:0", "option:None", "confirm", "score", "review")
        while judging := task.offered("judge:"):
            task.press(judging)
        task.press(*(f"decision:{n}" for n in task.panel.ending.review.decisions))
        yield from task.press("stepping:1", "forward", "deal").views


def first_rounds(folder, lang, seed=1):
    guided = Task(folder, lang, "guided", recipes.guided_round).press("deal")
    shared = Task(folder, lang, "shared", lambda: recipes.play(players=3, seed=seed))
    for task in (guided, shared.press(("people", "3"), "deal")):
        played = task.panel.playing.bot_match
        while not (game := played.match.round).is_over:
            if waiting := task.offered("step:") or task.offered("show:"):
                task.press(waiting)
                continue
            move = bot("greedy").choose(game.view())
            task.press(*(f"card:{card}" for card in (move.card, *move.taken)), "confirm")
    yield from guided.press(*(f"count:{line}" for line in range(5))).views
    yield from shared.press("score").views


def free_boards(folder, lang, seed=None):
    def task(name, *arguments):
        return Task(
            folder, lang, f"{name}{len(arguments)}", lambda: getattr(recipes, name)(*arguments)
        )

    cards = [f"card:{card}" for card in ("1o", "2c", "3e", "4b", "5o", "6c", "7e", "10b")]
    yield from task("deck").press("card:10o").views
    yield from task("capture_board").press(*cards, "to:hand", "card:1c", "card:2o").views
    yield from task("scorer").press(*cards, "add", *cards, "add", *cards).views
    yield from task("scorer", 4).press(*cards, "add", *cards).views
    yield from task(
        "house_rules", "7o 7c 1e 2b 3o 4o 5o 10c 11c 12c 6e 6b 1b 2c 3c 4e 5e 12o"
    ).views
    yield from task("watch", 3, 4).press(*["forward"] * 14).views
    yield from task("practice").views


def with_all_art(views, shown):
    art = {key: each for _, update in views for key, each in update.art.items()}
    return [(name, update._replace(art={} if n else art)) for n, (name, update) in enumerate(shown)]


def measure(page, size, css, views):
    page.set_viewport_size(size)
    frame = "body { margin: 0 } main { box-sizing: border-box; max-width: 832px; padding: 0 6px }"
    page.set_content(f"<!doctype html><style>{css}{frame}</style><main><div></div></main>")
    mounting = "window.screen_ = mount(document.querySelector('main div'), {send() {}});"
    page.add_script_tag(content=script() + mounting, type="module")
    page.wait_for_function("window.screen_")
    page.emulate_media(reduced_motion="reduce")
    for name, update in views:
        yield name, page.evaluate(MEASURE, [name[1], {"html": update.html, "art": update.art}])


@pytest.mark.parametrize("lang", ["fa", pytest.param("en", marks=pytest.mark.before_release)])
@pytest.mark.parametrize("tasks", [drills, tables, first_rounds, free_boards])
def test_a_task_takes_one_screen_and_keeps_the_focus(new_page, tmp_path, monkeypatch, lang, tasks):
    monkeypatch.setattr("escoba.coach.advice.GUESSES", {2: 8, 3: 4, 4: 4})  # as many words, sooner
    views = [*tasks(tmp_path, lang)]
    # The lesson page and JupyterLab share the layouts, and each language tries both.
    sheets = [assets()["page.css"], styles()][:: 1 if lang == "fa" else -1]
    for size, css in zip((PHONE, LAPTOP), sheets, strict=True):
        # A laptop has more room, so the two languages share its views.
        shown = views if size is PHONE else views[lang == "en" :: 2]
        measured = [*measure(new_page(), size, css, with_all_art(views, shown))]
        assert sum(found["clipped"] for _, found in measured) <= MOST_CLIPPED[tasks.__name__]
        faults = [
            (name, size["width"], found)
            for name, found in measured
            if found["height"] > size["height"]
            or found["outside"]
            or found["covered"]
            or found["unfocused"]
            or (found["clipped"] and not found["readable"])
            or min(found["button"], found["card"]) < 43.5
        ]
        assert faults == []


@pytest.mark.parametrize(("motion", "travels"), [("no-preference", True), ("reduce", False)])
def test_cards_travel_and_an_escoba_is_swept_unless_motion_is_reduced(
    page, tmp_path, motion, travels
):
    task = Task(tmp_path, "en", "watch", lambda: recipes.watch(3)).press(*["forward"] * 36)
    list(measure(page, PHONE, styles(), []))
    page.emulate_media(reduced_motion=motion)
    seen = Counter()
    for _, update in task.views:
        seen.update(page.evaluate(MOVING, {"html": update.html, "art": update.art}))
    final = task.panel.stepper.positions[-1]
    captured = sum(1 + len(turn.move.taken) for turn in final.history[:35] if turn.move.taken)
    assert sum(final.escobas) > 0 and page.locator(".es-ghost").count() == 0
    assert (seen["es-ghost"], seen["es-ghost es-broom"]) == (
        captured * travels,
        sum(final.escobas) * travels,
    )
    assert (seen["es-card es-picked"] >= 30) == travels


def test_a_replayed_move_brings_the_whole_table_into_sight(page, tmp_path):
    task = Task(tmp_path, "en", "memory", lambda: recipes.drill("memory", 1, seed=1))
    list(measure(page, PHONE, styles() + "main { padding-bottom: 900px !important }", task.views))
    page.evaluate("scrollTo(0, 200)")
    page.locator('[data-action="step:-1"]').dispatch_event("click")
    update = task.press("step:-1").views[-1][1]
    page.evaluate("u => (screen_.show(u), screen_.finished())", update._asdict())
    assert page.locator(".escoba").bounding_box()["y"] >= -1


def test_a_puzzle_fits_below_the_bar_of_its_page(page, tmp_path, monkeypatch):
    views = []
    for puzzle in sorted(puzzles()[::3], key=lambda each: -each.view.played)[::60]:
        monkeypatch.setattr("escoba.screens.learning.puzzling.daily_puzzle", lambda _, p=puzzle: p)
        views += Task(tmp_path, "en", "puzzle", recipes.puzzles).views
    css = assets()["page.css"] + "main { padding-top: 53px !important }"
    for size in (PHONE, LAPTOP):
        for _ in measure(page, size, css, views):
            box = page.locator('[data-action="confirm"]').bounding_box()
            assert box["y"] + box["height"] <= size["height"]


def test_an_enter_too_many_skips_no_feedback_and_shows_no_hand(page, tmp_path):
    list(measure(page, PHONE, styles(), []))

    def enter_twice(task):
        """What has the focus at the second, and whether that one is let through."""
        views = [{"html": update.html, "art": update.art} for _, update in task.views[-2:]]
        return page.evaluate(ENTER_TWICE, [task.views[-1][0][1], *views])

    drill = Task(tmp_path, "en", "drill", lambda: recipes.drill("captures", 1, seed=1))
    assert enter_twice(drill.press("nothing")) == ["next", False]
    shared = Task(tmp_path, "en", "shared", lambda: recipes.play(seed=1))
    shared.press(("people", "2"), "deal", "show:1")
    move = bot("greedy").choose(shared.panel.playing.own_view)
    shared.press(*(f"card:{card}" for card in (move.card, *move.taken)), "confirm")
    assert enter_twice(shared)[0].startswith("Pass the device to Player 2")
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.dataset.action") == "show:2"


def test_a_covered_hand_never_travels_face_up(page, tmp_path):
    list(measure(page, PHONE, styles(), []))
    page.emulate_media(reduced_motion="no-preference")
    task = Task(tmp_path, "en", "shared", lambda: recipes.play(seed=1)).press(
        ("people", "2"), "deal"
    )
    task.press("show:1")
    move = bot("greedy").choose(task.panel.playing.own_view)
    task.press(*(f"card:{card}" for card in (move.card, *move.taken)), "confirm")
    for _, update in task.views:
        moving = page.evaluate(MOVING, {"html": update.html, "art": update.art})
    assert move.taken and moving.count("es-ghost") == 1 + len(move.taken)


def test_a_picked_card_shows_in_forced_colours(page, tmp_path):
    task = Task(tmp_path, "en", "pick", lambda: recipes.capture("4c", "4b 7c")).press("card:4b")
    list(measure(page, PHONE, styles(), task.views))
    page.emulate_media(forced_colors="active")
    outline = "card => getComputedStyle(card).outlineStyle"
    cards = (page.locator(f"button[data-card='{card}']") for card in ("4b", "7c"))
    assert [card.evaluate(outline) for card in cards] == ["solid", "none"]
