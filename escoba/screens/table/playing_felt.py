"""A round in play. It is drawn from one player's view, so no hidden card reaches the browser."""

from collections.abc import Callable, Sequence

from escoba.drawing.markup import Element, Markup, el
from escoba.engine.capturing import Move
from escoba.engine.cards import Card
from escoba.engine.match import Match
from escoba.screens import controls
from escoba.screens.answering.forms import running_sum
from escoba.screens.felt import seat_views
from escoba.screens.felt.narration import Chair
from escoba.screens.panel import Action
from escoba.text import msg


def playing_felt(
    match: Match,
    chair: Chair,
    pick: Callable[[Card], None] | None,
    picked: Sequence[Card],
    coming: Move | None = None,
    advised: Sequence[Card] = (),
    *,
    badges: bool = False,
    adds_up: bool = True,
    curtain: Markup = None,
) -> Element:
    """`pick` is None out of turn. A `coming` move is on show, and not yet made.

    With a `curtain`, which takes the place of the instruction, every hand is face down.
    """
    view = match.round.view(match.seat_of(chair.player))

    def live(card: Card) -> Element:
        action = Action(f"card:{card}", pick, card) if pick else None
        tone = "hint" if card in advised else None
        return controls.card(
            card, action, picked=card in picked, tone=tone, badge=badges and card.is_picture
        )

    def seat(place: int) -> Element:
        player = (chair.player + place) % view.players
        number = match.seat_of(player)
        if place or curtain:
            held = view.hand_sizes[number] - bool(coming and number == view.turn)
            hand = seat_views.small_hand([controls.card(None)] * held)
        else:
            kept = [live(card) for card in view.hand if not coming or card is not coming.card]
            hand = el("div", kept, cls="es-cards es-mine", dir="ltr", data_zone="hand")
        return seat_views.seat(view, number, chair.names[player], hand, number == view.turn)

    table = controls.zone(msg("Table"), map(live, view.table), name="table")
    idle = msg("Click your card, and any that it takes.")
    shown = (coming.card, *coming.taken) if coming and coming.taken else ()
    added = shown or (picked if adds_up else ())
    return controls.on_felt(
        seat_views.others([seat(place) for place in range(1, view.players)]),
        seat_views.table_with(view.table, coming) if coming else table,
        el("div", curtain, cls="es-wide es-curtain")
        if curtain and not shown
        else running_sum(added, idle if pick else msg("Watch the table.")),
        el("div", seat(0), cls="es-wide es-others"),
        **seat_views.motion(view),
    )
