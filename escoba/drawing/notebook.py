"""How the engine's objects draw themselves in a notebook."""

from escoba.drawing.markup import Markup, el, render
from escoba.drawing.stills import caption, card_row, felt, grid, row, still_card, tally_grid
from escoba.engine.cards import Card, Cards
from escoba.engine.match import Match
from escoba.engine.round import Round, View
from escoba.engine.scoring import Tallies, Tally
from escoba.text import course_languages, msg, side_name


def draw(thing: object) -> str:
    picture = still_card(thing, 110) if isinstance(thing, Card) else felt(_parts(thing))
    return render(picture, course_languages())


def _parts(thing: object) -> Markup:
    match thing:
        case Cards():
            return card_row(None, thing)
        case Tally():
            return tally_grid([thing], [msg("Points")])
        case Tallies():
            return tally_grid(thing)
        case Match():
            names = [side_name(side) for side in range(len(thing.scores))]
            return grid(("", *names), [(msg("Match score"), *thing.scores)]), _parts(thing.round)
        case Round() | View() if thing.is_over:
            return _piles(thing), tally_grid(thing.tally())
        case Round():
            hands = [card_row(msg("Seat {n}", n=n), hand) for n, hand in enumerate(thing.hands)]
            return _in_play(thing, hands)
        case View():
            return _in_play(thing, card_row(msg("Your hand"), thing.hand))
    raise TypeError(f"cannot draw {type(thing).__name__}")


def _in_play(game: Round | View, hands: Markup) -> Markup:
    state = msg(
        "Deal {deal} of {deals}. Seat {seat} is to play.",
        deal=game.deal,
        deals=game.deals,
        seat=game.turn,
    )
    table = card_row(msg("Table"), game.table)
    return caption(state), el("div", table), el("div", hands), _piles(game)


def _piles(game: Round | View) -> Markup:
    return [
        row(msg("{side}: pile (escobas: {n})", side=side_name(side), n=made), *pile, width=44)
        for side, (pile, made) in enumerate(zip(game.piles, game.escobas, strict=True))
        if pile
    ]
