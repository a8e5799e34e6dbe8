"""The deal and the order of play, moving round a table of four."""

from collections.abc import Iterator
from typing import NamedTuple

from escoba.drawing.markup import DIR, Markup, el
from escoba.drawing.seating import seating
from escoba.engine.cards import Card
from escoba.engine.chance import shuffled_deck
from escoba.engine.round import HAND_SIZE, OPENING_SIZE, Round
from escoba.screens import controls
from escoba.screens.panel import Action, Panel
from escoba.text import Message, msg
from escoba.text.names import player_name

PLAYERS, DEALER = 4, 0
SEED = 17  # on which each player can lay a card
Spot = tuple[float, float]  # in hundredths of the felt, from its top left
# By player, anticlockwise from the bottom.
CHAIRS: list[Spot] = [(50, 94), (88, 33), (50, 6), (12, 33)]
HANDS: list[Spot] = [(50, 80), (88, 50), (50, 20), (12, 50)]
STOCKS: list[Spot] = [(72, 80), (88, 68), (28, 20), (12, 68)]
DEALT_MS, TURN_MS = 300, 1800


class Scene(NamedTuple):
    said: Message
    active: int  # the player who acts
    game: Round | None = None  # once the hands are dealt
    table_is_dealt: bool = False
    dealer: int = DEALER
    lasts: int = 0  # milliseconds, if the next scene follows by itself


def _player_at(seat: int) -> int:
    return (DEALER + 1 + seat) % PLAYERS


def _scenes(game: Round) -> Iterator[Scene]:
    yield Scene(msg("{who} is the dealer, and shuffles.", who=player_name(DEALER)), DEALER)
    yield Scene(msg("The player at the dealer's left cuts."), _player_at(PLAYERS - 2))
    dealt = msg("Each player gets three cards, one at a time, starting at the dealer's right.")
    yield Scene(dealt, DEALER, lasts=2 * DEALT_MS)  # the deck comes back
    yield Scene(dealt, DEALER, game)
    yield Scene(msg("Then four cards go face up on the table."), DEALER, game, True)
    for seat in range(PLAYERS):
        game = game.play(next(move for move in game.legal_moves() if not move.taken))
        player = _player_at(seat)
        if seat:
            said = msg("The turn passes to the right, to {who}.", who=player_name(player))
        else:
            said = msg("The player at the dealer's right plays first.")
        yield Scene(said, player, game, True, lasts=TURN_MS if seat < PLAYERS - 1 else 0)
    said = msg("When the round is over, the deal passes to the right too.")
    yield Scene(said, _player_at(0), dealer=_player_at(0))


def _at(spot: Spot, delay: int = 0) -> str:
    return f"left:{spot[0]}%;top:{spot[1]}%;transition-delay:{delay}ms"


class Dealing(Panel):
    def __init__(self) -> None:
        self.deck = shuffled_deck(SEED)
        self.scenes, self.place = [*_scenes(Round.start(self.deck, PLAYERS))], 0

    def title(self) -> Message:
        return msg("Round the table")

    def picture(self) -> Markup:
        first, cuts = _player_at(0), _player_at(PLAYERS - 2)
        roles = {DEALER: msg("dealer"), first: msg("plays first"), cuts: msg("cuts")}
        return seating(PLAYERS, roles)

    def _card(self, number: int, card: Card, scene: Scene) -> Markup:
        """`number` is its place in the deck. Each keeps its node, and so travels."""
        face, style = None, _at(STOCKS[scene.active if scene.game is None else scene.dealer])
        if scene.game and scene.table_is_dealt and card in scene.game.table:
            row, column = divmod(scene.game.table.index(card), OPENING_SIZE)
            delay = column * DEALT_MS if card in scene.game.opening else 0
            face, style = card, _at((32 + 12 * column, 41 + 18 * row), delay)
        elif scene.game and number < HAND_SIZE * PLAYERS:
            held, seat = divmod(number, PLAYERS)
            x, y = HANDS[_player_at(seat)]
            style = _at((x + 4 * (held - 1), y), number * DEALT_MS)
        return el("span", controls.card(face), cls="es-placed", style=style, data_key=f"at{number}")

    def _chair(self, player: int, scene: Scene) -> Markup:
        role = player == scene.dealer and el("b", msg("dealer"))
        look = "es-placed es-role" + " es-active" * (player == scene.active)
        return el(
            "span", player_name(player), " ", role, cls=look, dir=DIR, style=_at(CHAIRS[player])
        )

    def view(self) -> Markup:
        scene, following = self.scenes[self.place], (self.place + 1) % len(self.scenes)
        shown = self.deck[: HAND_SIZE * PLAYERS + OPENING_SIZE + 1]  # one stands for the stock
        table = el(
            "div",
            [self._chair(player, scene) for player in range(PLAYERS)],
            [self._card(number, card, scene) for number, card in enumerate(shown)],
            cls="es-round-table",
            dir="ltr",
            aria_hidden="true",
        )
        onward = Action(f"scene:{following}", setattr, self, "place", following)
        label = msg("What happens next?") if following else msg("Start again")
        return (
            controls.on_felt(table),
            controls.status(controls.note(scene.said)),
            controls.buttons(
                controls.button(label, onward, main=True, data_key="onward"),
                bool(scene.lasts) and controls.timer(scene.lasts, onward),
            ),
        )
