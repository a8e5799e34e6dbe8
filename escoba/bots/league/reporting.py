"""A league's ranking: as rows for a spreadsheet, as lines of text, and as a page with a chart."""

import re
from collections.abc import Sequence
from math import isfinite

from escoba.bots.league.contestant import printable
from escoba.bots.league.playing import RankedBot
from escoba.drawing.charts import BELOW_ZERO
from escoba.drawing.colours import CREAM, GOLD
from escoba.drawing.document import document
from escoba.drawing.markup import Markup, el
from escoba.drawing.stills import FONTS, caption, card_row, felt, grid
from escoba.text import Message, Signed, msg, translate

RANK, NAME, MEAN = msg("Rank"), msg("Name"), msg("Margin a round")
LOW, HIGH = msg("95% interval: from"), msg("95% interval: to")
PAGE_CLASS = "escoba-league"  # the page's class, by which a later league may replace it
Figures = tuple[float | None, float | None, float | None]


def _figures(ranked: RankedBot) -> Figures:
    """The mean and its interval, as far as they are known."""
    if not ranked.result:
        return None, None, None
    figures = (ranked.result.mean, *ranked.result.interval)
    mean, low, high = (round(each, 2) + 0.0 if isfinite(each) else None for each in figures)
    return mean, low, high


def _plain(message: Message, lang: str) -> str:
    return printable(re.sub("[\u2066-\u2069]", "", translate(message, lang)))


def failure_message(ranked: RankedBot) -> Message:
    assert ranked.failure
    name, cause, view = ranked.name, ranked.failure.cause, ranked.failure.view
    if view is None:
        return msg("The bot “{name}” could not start. {cause}", name=name, cause=cause)
    return msg(
        "The bot “{name}” failed with the hand {hand} and the table {table}. {cause}",
        name=name,
        hand=f"[{view.hand}]",
        table=f"[{view.table}]",
        cause=cause,
    )


def sheet_rows(ranking: Sequence[RankedBot], lang: str) -> list[list[str | float | None]]:
    heads = (RANK, NAME, MEAN, LOW, HIGH, msg("What went wrong"), msg("Position"))
    rows: list[list[str | float | None]] = [[_plain(head, lang) for head in heads]]
    for each in ranking:
        why = _plain(failure_message(each), lang) if each.failure else None
        position = each.failure.view.notation() if each.failure and each.failure.view else None
        rows.append([each.rank, each.name, *_figures(each), why, position])
    return rows


def text_lines(ranking: Sequence[RankedBot]) -> list[str]:
    """The name comes last, so that one in Persian cannot reorder the figures."""

    def line(ranked: RankedBot) -> str:
        mean, low, high = ("" if each is None else f"{each:+.2f}" for each in _figures(ranked))
        interval = f"({low}, {high})" if low else ""
        return f"{ranked.rank:>3}  {mean or '-':>6}  {interval:<16}  {ranked.name}"

    return [line(each) for each in ranking]


def _bar(figures: Figures, reach: float) -> Markup:
    """A bar from zero to the mean, and a line across its interval."""
    mean, low, high = figures

    def span(one: float, other: float, look: str) -> Markup:
        left, width = (min(one, other) + reach) / (2 * reach), abs(one - other) / (2 * reach)
        return el("div", style=f"position:absolute;left:{left:.1%};width:{width:.1%};{look}")

    if mean is None:
        return None
    parts = [
        span(0, 0, "top:-6px;bottom:-6px;border-left:1px solid #4d7f6d"),
        span(0, mean, f"height:18px;background:{BELOW_ZERO if mean < 0 else GOLD};opacity:.7"),
    ]
    if low is not None and high is not None:
        parts.append(span(low, high, f"top:8px;height:2px;background:{CREAM}"))
        parts.append(span(low, high, f"top:3px;height:12px;border-inline:2px solid {CREAM}"))
    return el("div", parts, style="position:relative;height:18px;width:min(340px,30vw)")


def _failure(ranked: RankedBot) -> Markup:
    said = caption(failure_message(ranked))
    if not ranked.failure or not (view := ranked.failure.view):
        return felt(said)
    position = el("code", view.notation(), dir="ltr", style="display:block;font-size:13px")
    cards = card_row(msg("Hand"), view.hand), card_row(msg("Table"), view.table)
    return felt(said, cards, caption(position))


def page(ranking: Sequence[RankedBot], decks: int, lang: str) -> str:
    figures = [_figures(each) for each in ranking]
    reach = max((abs(n) for row in figures for n in row if n), default=1)
    rows = [
        (
            ranked.rank,
            el("bdi", ranked.name),
            _bar(row, reach),
            *("—" if each is None else Signed(each) for each in row),
        )
        for ranked, row in zip(ranking, figures, strict=True)
    ]
    title = msg("The league of bots")
    about = msg(
        "Decks for each pair: {n}, each from both seats. A bar shows by how many points a round "
        "a bot beat the others, and its line shows the 95% interval.",
        n=decks,
    )
    table = felt(el("h1", title), caption(about), grid((RANK, NAME, "", MEAN, LOW, HIGH), rows))
    failures = [_failure(each) for each in ranking if each.failure]
    style = (
        f"max-width:60rem;margin:8px auto;display:grid;gap:8px;font-family:{FONTS};"
        "grid-template-columns:100%;overflow-wrap:break-word;print-color-adjust:exact"
    )
    return document(lang, title, None, table, failures, cls=PAGE_CLASS, style=style)
