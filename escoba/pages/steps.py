"""A lesson in steps, one for each heading. lesson_page.js shows the step that the address names."""

from collections.abc import Sequence

from escoba.drawing.markup import Markup, Rendered, el, render
from escoba.pages.rendering import Section
from escoba.text import msg


def in_steps(sections: Sequence[Section], ending: str, lang: str) -> str:
    """`ending` stands under the last step, in place of Continue."""
    count = len(sections)
    segments = [_segment(number, section.heading) for number, section in enumerate(sections, 1)]
    parts = [el("nav", segments, cls="escoba-steps", aria_label=msg("The steps of this lesson"))]
    for number, section in enumerate(sections, 1):
        is_last = number == count
        back = number > 1 and el("button", msg("Back"), data_step=number - 1)
        onward = not is_last and el(
            "button", msg("Continue"), data_step=number + 1, data_onward=True
        )
        place = msg("Step {n} of {count}", n=number, count=count)
        foot = el("div", back, el("small", place), onward, cls="escoba-onward")
        body = Rendered(section.html), foot, is_last and Rendered(ending)
        parts.append(el("section", body, cls="escoba-step", tabindex=-1, aria_label=place))
    return "".join(render(part, lang) for part in parts)


def _segment(number: int, heading: str) -> Markup:
    name = msg("Step {n}: {title}", n=number, title=heading)
    return el("button", data_step=number, aria_label=name, title=name)
