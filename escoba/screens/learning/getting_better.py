"""A learner's play over time: points lost in each round, results, and the costliest habit."""

from collections.abc import Sequence
from statistics import fmean

from escoba.bots import BOTS
from escoba.bots.tournaments import give_or_take
from escoba.drawing.markup import Element, Markup, el
from escoba.drawing.stills import LINES
from escoba.drills.strategy.costly_habits import HABITS
from escoba.progress.rounds import RECENT, PlayedRound, Rounds, mean_costs
from escoba.screens import controls
from escoba.screens.coaching import in_tenths
from escoba.screens.felt.narration import BOTS_BY_NAME
from escoba.screens.tutoring import lesson_link
from escoba.text import Ltr, Message, Signed, msg, msgn

CHARTED = 20  # the latest rounds
FEWEST = 5  # rounds in a period, for a lead without luck


def getting_better(rounds: Rounds) -> Markup:
    alone, helped = rounds.those(helped=False), rounds.those(helped=True)
    how = msg(
        "Finish a round against a bot without hints, warnings or undo, and it will show here."
    )
    apart = msgn(
        "{n} round with hints, warnings or undo",
        "{n} rounds with hints, warnings or undo",
        n=len(helped),
    )
    return el(
        "div",
        el("strong", msg("Points that your moves lost in each round")),
        (_measure(alone), _habit(rounds), _without_luck(rounds), _results(alone))
        if alone
        else controls.note(how),
        bool(helped) and controls.details(apart, "helped", _measure(helped), _results(helped)),
        cls="es-stack",
    )


def _measure(rounds: Sequence[PlayedRound]) -> Markup:
    """The later rounds are compared with as many before them."""
    count = min(RECENT, max(len(rounds) // 2, 1) if len(rounds) > 3 else len(rounds))
    periods = [
        each for each in (rounds[-2 * count : -count], rounds[-count:]) if len(each) == count
    ]
    means = [in_tenths(mean_costs(each)) for each in periods]
    heads = [_span(len(rounds) - count * back, count) for back in reversed(range(len(periods)))]
    rows: list[Sequence[Markup]] = [
        [(el("span", cls="es-swatch", data_line=line), name), *(m[line] for m in means)]
        for line, name in LINES.items()
    ]
    rows.append([msg("Total"), *(el("b", round(sum(m.values()), 1)) for m in means)])
    table = controls.sheet((msg("Lost in a round, on average"), *heads), rows)
    gains = any(round(cost, 1) < 0 for costs in means for cost in costs.values())
    below = msg("Below zero, your moves won a little back on that line.")
    return (
        _chart(rounds),
        el("div", table, cls="es-tight"),
        gains and el("p", below, cls="es-small"),
    )


def _span(last: int, count: int) -> Message:
    if count == 1:
        return msg("Round {n}", n=last)
    return msg("Rounds {first} to {last}", first=last - count + 1, last=last)


def _chart(rounds: Sequence[PlayedRound]) -> Element:
    shown = [*enumerate(rounds, 1)][-CHARTED:]
    highest = max(2, *(played.lost for _, played in shown))

    def column(number: int, played: PlayedRound) -> Element:
        # A line that gained has no part in the bar, whose height is the whole loss.
        parts = [
            el("span", data_line=line, style=f"flex-grow:{cost * 100:.0f}")
            for line, cost in played.costs.items()
            if cost > 0
        ]
        lost = round(played.lost, 1)
        return el(
            "div",
            el("small", lost if len(shown) <= RECENT else round(lost)),
            el("div", parts, style=f"height:{max(played.lost, 0) / highest * 110:.0f}px"),
            el("small", number if len(shown) <= RECENT or number % 5 == 0 else "\xa0"),
            role="img",
            aria_label=msg("Round {n}: {lost}", n=number, lost=lost),
        )

    label = msg("Points that your moves lost in each round")
    columns = [column(*each) for each in shown]
    return el("div", columns, cls="es-columns", role="group", aria_label=label, dir="ltr")


def _habit(rounds: Rounds) -> Element:
    if not (found := rounds.costliest_habit()):
        has_stronger = rounds.those(helped=False)[-1].end["opponent"] != BOTS[-1]
        stronger = has_stronger and msg("Try a stronger bot.")
        return controls.note(msg("No habit costs you much lately."), stronger, tone="good")
    habit = HABITS[found[0]]
    return controls.note(
        el("strong", msg("The habit that costs you most: {habit}.", habit=habit.title)),
        (
            msg("Points that it loses in a round: about {n}.", n=round(found[1], 1)),
            " ",
            habit.advice,
        ),
        msg("For positions of this kind, press “My habit” at the top of the practice page."),
        (msg("The lesson on this habit:"), " ", lesson_link(habit.lesson)),
    )


def _without_luck(rounds: Rounds) -> Markup:
    """It tells a small step in fewer rounds than points lost do."""
    opponent, leads = rounds.without_luck()
    if len(leads) < FEWEST or opponent not in BOTS_BY_NAME:
        return None
    half = len(leads) // 2
    periods = [leads[:half], leads[half:]] if half >= FEWEST else [leads]
    rows = []
    for last, each in zip((len(periods[0]), len(leads)), periods, strict=False):
        error = give_or_take(each)
        rows.append((_span(last, len(each)), el("b", Signed(fmean(each), 1)), round(error, 1)))
    return (
        el(
            "strong",
            msg(
                "Against {name}, with the luck of the cards taken out", name=BOTS_BY_NAME[opponent]
            ),
        ),
        controls.sheet((msg("Rounds"), msg("Your lead in a round"), msg("Give or take")), rows),
    )


def _results(rounds: Sequence[PlayedRound]) -> Element:
    rows = []
    for bot, name in BOTS_BY_NAME.items():
        if played := [each for each in rounds if each.end["opponent"] == bot]:
            leads = [each.end["lead"] for each in played]
            matches = [won for each in played if (won := each.end.get("won_match")) is not None]
            rows.append(
                (
                    name,
                    msg("{n} of {count}", n=sum(lead > 0 for lead in leads), count=len(leads)),
                    msg("{n} of {count}", n=sum(matches), count=len(matches))
                    if matches
                    else Ltr("–"),
                    round(fmean(each.lost for each in played), 1),
                )
            )
    head = msg("Opponent"), msg("Rounds won"), msg("Matches won"), msg("Lost in a round")
    return controls.sheet(head, rows)
