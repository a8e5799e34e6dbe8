"""What makes JupyterLab's HTML export read like the page. nbconvert loads it by name."""

from dataclasses import replace
from typing import Any

from nbconvert.exporters import SlidesExporter
from nbconvert.preprocessors import Preprocessor
from nbformat import NotebookNode
from turbohtml.clean import OnDisallowed, Policy, Sanitizer

from escoba.course.lesson_parts import (
    is_folded,
    tagged_languages,
    with_direction,
    without_start,
    without_still_note,
)
from escoba.launch.saving import strip_widgets
from escoba.pages.page_frame import READING_CSS

_NO_SCRIPT = "data:text/javascript,"
_PAGE_CSS = ".jp-Notebook .jp-OutputArea-output { overflow: visible; }"
_TAGS = (
    "a abbr b bdi bdo blockquote br caption code dd del details div dl dt em figcaption figure "
    "h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p pre s small span strong sub summary sup "
    "table tbody td tfoot th thead tr u ul"
)
_ATTRIBUTES = {
    "*": "align class data-card dir id lang style title",
    "a": "href",
    "details": "open",
    "img": "alt height src width",
    "ol": "start",
    "td": "colspan rowspan",
    "th": "colspan rowspan",
}
_LAYOUT = (
    "align-items border border-bottom border-radius flex flex-direction flex-wrap gap "
    "justify-content margin margin-bottom margin-top max-width min-width opacity "
    "overflow-wrap padding"
)


def _data_only_in_pictures(tag: str, name: str, value: str) -> str | None:
    is_data = "".join(filter(str.isalpha, value.partition(":")[0])).lower() == "data"
    return None if name == "href" and is_data else value


_STRICT = Policy()
_SANITIZER = Sanitizer(
    replace(
        _STRICT,
        tags=frozenset(_TAGS.split()),
        attributes={tag: frozenset(names.split()) for tag, names in _ATTRIBUTES.items()},
        css_properties=_STRICT.css_properties | frozenset(_LAYOUT.split()),
        url_schemes=_STRICT.url_schemes | {"data"},
        attribute_filter=_data_only_in_pictures,
        on_disallowed_tag=OnDisallowed.STRIP,
        remove_with_content=frozenset({"script", "style"}),
    )
)


def clean_html(html: str | bytes) -> str:
    """HTML without scripts. nbconvert's own filter also turns pictures and headings into text."""
    return _SANITIZER.sanitize(html.decode() if isinstance(html, bytes) else str(html))


class ForReading(Preprocessor):
    """Leaves out folded code and all that asks for Start, and adds the reading styles."""

    def preprocess(
        self, nb: NotebookNode, resources: dict[str, Any]
    ) -> tuple[NotebookNode, dict[str, Any]]:
        strip_widgets(nb)
        passages = [cell for cell in nb.cells if cell.cell_type == "markdown"]
        for cell in passages:
            cell.source = with_direction(without_start(cell.source))
        for cell in nb.cells:
            if cell.cell_type == "code" and is_folded(cell):
                cell.metadata["transient"] = {"remove_source": True}
            for output in cell.get("outputs", ()):
                if "text/html" in output.get("data", {}):
                    output.data["text/html"] = without_still_note(output.data["text/html"])
        styles = resources.setdefault("inlining", {}).setdefault("css", [])
        styles += [READING_CSS.read_text(encoding="utf-8"), _PAGE_CSS]
        # nbconvert links to scripts on the internet. A lesson's export does without them.
        is_lesson = bool(tagged_languages(nb.cells))
        if is_lesson or not any("$" in cell.source or "\\" in cell.source for cell in passages):
            resources["mathjax_url"] = _NO_SCRIPT
        is_plain = is_lesson or resources.get("should_sanitize_html")
        if is_plain and not isinstance(self.parent, SlidesExporter):
            resources["require_js_url"] = _NO_SCRIPT
        return nb, resources
