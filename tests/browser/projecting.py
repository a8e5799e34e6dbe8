"""The projector's views, measured in a browser."""

from dataclasses import replace

from escoba import Rules
from escoba.classroom.classes.folders import Classes
from escoba.classroom.quiz.poll import STAGES, Poll
from escoba.classroom.screens.in_class.projector import Projector
from escoba.drills.skills import LEVELS, SKILLS, question
from escoba.pages.page_shell import assets
from escoba.progress.store import Progress
from escoba.room.screens.room_stage import RoomStage
from escoba.room.state.room import Room
from escoba.screens.screen import Screen, Visit, script, styles

MEASURE = """update => {
    screen_.show(update);
    const stage = document.querySelector(".es-screen");
    if (stage.popover && !stage.matches(":popover-open")) {
        stage.showPopover();
        screen_.show({});
    }
    const all = [...stage.querySelectorAll("*")], boxes = all.map(n => n.getBoundingClientRect());
    const read = all.filter(n => !n.closest(".es-buttons, .es-card")
        && [...n.childNodes].some(c => c.nodeType === 3 && c.data.trim()));
    const size = n => parseFloat(getComputedStyle(n).fontSize) * n.currentCSSZoom;
    const cards = [...stage.querySelectorAll(".es-felt img[data-card]")];
    return {
        outside: boxes.filter(b => b.width && (b.left < 0 || b.top < 0
            || b.right > innerWidth || b.bottom > innerHeight)).length,
        text: Math.min(...read.map(size)),
        card: Math.min(999, ...cards.map(n => n.getBoundingClientRect().width)),
    };
}"""


def host(page, css):
    page.set_content(f"<style>{css}</style><main></main>")
    mounting = "window.screen_ = mount(document.querySelector('main'), {send() {}});"
    page.add_script_tag(content=script() + mounting, type="module")
    page.wait_for_function("window.screen_")


def in_the_room(folder, lang, seed=0, levels=LEVELS, skills=SKILLS):
    """Thirty pupils, who between them make every mistake that the question can show."""
    room = Room(Classes(folder), lang)
    screen = Screen(lambda _: RoomStage(room), Visit(Progress(folder / "none"), (lang,), folder))
    for skill in skills:
        for level in levels:
            asked = question(skill, level, seed)
            given = [asked.answer, *(few[0] for few in asked.mistaken_answers()), *asked.choices()]
            poll = Poll(asked, level, answers={str(n): given[n % len(given)] for n in range(30)})
            for stage in STAGES:
                room.present.agenda = replace(
                    room.present.agenda, activity=replace(poll, stage=stage)
                )
                yield (skill, level, stage), screen.draw()


def in_the_widget(folder, lang, seed=0, levels=LEVELS, skills=SKILLS):
    visit = Visit(Progress(folder / "none"), (lang,), folder)
    screen = Screen(lambda _: Projector("values", 1, seed, Rules()), visit)
    for skill in skills:
        for level in levels:
            screen.panel._ask(skill, level, 0)
            yield (skill, level, "asking"), screen.draw()
            yield (skill, level, "revealed"), screen.receive({"key": screen.unscoped("reveal")})


def measured(page, views, folder, lang, seed=0, levels=LEVELS, skills=SKILLS):
    host(page, assets()["page.css"] if views is in_the_room else styles())
    for which, update in views(folder, lang, seed, levels, skills):
        yield which, page.evaluate(MEASURE, {"html": update.html, "art": update.art})
