"""What must be so, by the engine, for each sentence of the coach to be true and to matter.

`CLAIMS` goes by the start of a template. Its tests take a `Case` and the sentence's values.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from escoba import DECK, Move, Round
from escoba.bots.careful import careful, prizes
from escoba.coach import Advice, exact_values
from escoba.coach.causes import cause
from escoba.coach.ending import perfect_line
from escoba.coach.gains import RACES
from escoba.coach.sequels import sequels
from escoba.engine.capturing import captures, check, is_escoba, moves, table_after
from escoba.engine.cards import SEVEN_OF_COINS, Cards, Suit, total
from escoba.engine.scoring import (
    count_coins,
    count_sevens,
    primera,
    primera_points,
    primera_winner,
    score,
)
from escoba.text import Percent, suit_name
from escoba.text.names import rank_name, ranks_name


def won(move):
    return (move.card, *move.taken) if move.taken else ()


def forced(game, seat, goal):
    if game.is_over:
        return goal(game)
    ends = (forced(game.play(move), seat, goal) for move in game.legal_moves())
    return any(ends) if game.turn == seat else all(ends)


@dataclass
class Case:
    """One move, as it was judged. A reason for a better move compares `good` with `bad`."""

    game: Round
    advice: Advice

    def __post_init__(self):
        self.view, self.move = self.advice.view, self.advice.move
        self.side = self.view.side(self.view.seat)
        self.good = self.advice.best.move
        self.bad = self.move if self.advice.is_mistake else careful(self.view)
        self.left = table_after(self.move, self.view.table)
        self.others = [side for side in range(len(self.view.piles)) if side != self.side]

    @cached_property
    def worse(self):
        return next(each for each in self.advice._ranked if each.move == self.bad)

    def pile(self, move):
        return (*self.view.piles[self.side], *won(move))

    def brooms(self, move):
        """The unseen cards that would clear the table after it."""
        left = table_after(move, self.view.table)
        return [card for card in self.view.unseen if set(left) in map(set, captures(card, left))]

    def share_holding(self, wanted):
        size = self.view.hand_sizes[(self.view.seat + 1) % self.view.players] or 3
        hands = [*combinations(self.view.unseen, size)]
        return sum(not set(wanted).isdisjoint(hand) for hand in hands) / len(hands)

    def takers(self, card):
        return [c for c in self.view.unseen if any(card in t for t in captures(c, self.left))]

    def is_sure(self, race, side, move=None):
        """Whether the side scores it, though any one rival gets every card that is left."""
        piles = [*self.view.piles]
        piles[self.side] = self.pile(move) if move else piles[self.side]
        free = [card for card in DECK if not any(card in pile for pile in piles)]
        tallies = (
            score([(*p, *free) if s == rival else p for s, p in enumerate(piles)],
                  self.view.escobas, self.view.rules)
            for rival in range(len(piles)) if rival != side
        )  # fmt: skip
        return all(getattr(each[side], race) for each in tallies)

    def is_open(self, race, move=None):
        return not any(self.is_sure(race, side, move) for side in range(len(self.view.piles)))

    def is_at_stake(self, race):
        """A race that is won may still bring its bonus."""
        rules = self.view.rules
        bonus = {
            "cards": rules.most_cards_bonus,
            "coins": rules.all_coins_bonus,
            "primera": rules.all_sevens_bonus,
        }
        return bonus.get(race) or self.is_open(race)

    def improves(self, card, pile):
        if self.view.rules.primera == "sevens":
            return card.rank == 7
        rivals = [each for each in pile if each.suit is card.suit and each is not card]
        return all(primera_points(card) > primera_points(each) for each in rivals)

    def matters(self, card, sides):
        """Whether it counts for one of these sides, on the line that the worse move loses."""
        line = self.worse.costliest_line
        counts = {
            "coins": card.suit is Suit.COINS,
            "seven_of_coins": card is SEVEN_OF_COINS,
            "primera": any(self.improves(card, self.view.piles[side]) for side in sides),
        }
        return counts[line] and self.is_at_stake(line)

    def expected(self, move, count, ours):
        """A count over the steps of our side, or of the others, in the search's lines of play."""
        return sum(
            chance * count(step)
            for chance, steps in sequels(self.view, move)
            for step in steps[1:]
            if (self.view.side(step.seat) == self.side) == ours
        )

    def brings(self, count):
        return self.expected(self.good, count, True) > self.expected(self.bad, count, True)

    def spares(self, count):
        return self.expected(self.good, count, False) < self.expected(self.bad, count, False)

    def brings_card(self, card):
        return self.matters(card, [self.side]) and self.brings(lambda step: card in step.won)

    def end(self, move=None):
        return perfect_line(self.view, move or self.move)

    def gains(self, goal):
        return goal(self.end(self.good)) and not goal(self.end(self.bad))

    def ends_with(self, count, n, fewer):
        counts = [count(self.end(move).piles[self.side]) for move in (self.good, self.bad)]
        return counts == [n, fewer] and n > fewer > 0

    def is_best_reply(self, move):
        values = exact_values(self.game.play(self.move).view())
        return values[move] == max(values.values())

    def still_won(self, side):
        """What the side goes on to score for, in the coach's words."""
        tally = self.end().tally()[side]
        return [str(RACES[r]) for r in RACES if getattr(tally, r) and not self.is_sure(r, side)]

    def still_swept(self, side):
        return self.end().escobas[side] - self.view.escobas[side]

    @cached_property
    def run(self):
        """The example, played by the rules: (seat, move, table) for each step."""
        why = cause(self.view, self.good, self.bad, self.worse.costliest_line)
        first = self.good if why.way == "prepares" else self.bad
        table, played, run = table_after(first, self.view.table), {first.card}, []
        for seat, move, *_ in why.example:
            run.append((seat, move, table))
            if move:
                held = self.view.hand if seat == self.view.seat else self.view.unseen
                check(move, Cards(set(held) - played), table)
                table, played = table_after(move, table), played | {move.card}
        return run

    def in_run(self, who, card, taken=None, escoba=False):
        def is_by(seat):
            if seat == self.view.seat:
                return who is None
            return who and (self.view.side(seat) == self.side) == (str(who) == "your partner")

        return any(
            move and is_by(seat) and move.card is card and is_escoba(move, table) == escoba
            and (escoba or set(move.taken) == set(taken or ()))
            for seat, move, table in self.run
        )  # fmt: skip

    def ends_run(self, ours):
        return (self.view.side(self.run[-1][0]) == self.side) == ours

    def excels(self, merit):
        merits = [*map(merit, self.view.legal_moves())]
        return merit(self.move) == max(merits) > min(merits)

    def stands(self, mine, theirs):
        race, count = ("coins", count_coins) if "coin" in str(mine) else ("cards", len)
        n = count(self.pile(self.move))
        return (
            self.is_open(race, self.move)
            and count(won(self.move)) > 0
            and str(mine) == ("one coin" if n == 1 else f"{n} {race}")
            and max(count(self.view.piles[side]) for side in self.others)
            == (n if theirs is None else theirs)
        )


def _decides(c, card):
    end = c.end(c.good)
    without = [[each for each in pile if each is not card] for pile in end.piles]
    without[1 - c.side].append(card)
    return card not in c.end(c.bad).piles[c.side] and primera_winner(without, end.rules) != c.side


def _winner(end):
    return primera_winner(end.piles, end.rules)


# What the last deal's better move gains: a test of the finished round.
GOALS = {
    "the {card} is yours": lambda c, end, card: card in end.piles[c.side],
    "you make an escoba": lambda c, end: end.escobas[c.side] > c.view.escobas[c.side],
    "you give no escoba away": lambda c, end: end.escobas[1 - c.side] == c.view.escobas[1 - c.side],
    "you win the primera": lambda c, end: _winner(end) == c.side,
    "you win the primera, thanks to {cards}": lambda c, end, cards: (
        _winner(end) == c.side and set(cards) <= set(end.piles[c.side])
    ),
    "your opponent does not win the primera": lambda c, end: _winner(end) != 1 - c.side,
    "you get all four sevens": lambda c, end: count_sevens(end.piles[c.side]) == 4,
    "your opponent does not get all four sevens": lambda c, end: count_sevens(end.piles[c.side]),
    "your opponent does not get all the coins": lambda c, end: count_coins(end.piles[c.side]),
}


def _gained(template):
    return lambda c, **said: (
        c.gains(lambda end: GOALS[template](c, end, **said))
        and all(_decides(c, card) for card in said.get("cards", ()))
    )


def _follows(c, merit):
    """The usual advice: the worse move keeps to it better than the best one does."""
    return merit(c.bad) > merit(c.good)


def _shown(share):
    return Percent(min(share, 0.99)).figures


def _escobas_lead(end, side):
    return end.escobas[side] - end.escobas[1 - side]


def _swept(step):
    return step.is_escoba


CLAIMS = {
    # What a move takes
    "The {card} captures nothing": lambda c, card: (
        c.move == Move(card) and not captures(card, c.view.table)
    ),
    "The {card} clears the table": lambda c, card: card is c.move.card and not c.left,
    "The {card} captures {taken}": lambda c, card, taken: c.move == Move(card, taken) and c.left,
    "That is an escoba, worth": lambda c: not c.left,
    "You pass up an escoba": lambda c, card: (
        c.left and Move(card, c.view.table) in c.view.legal_moves()
    ),
    "You are then sure to score": lambda c, races: all(
        c.is_sure(race, c.side, c.move) and c.is_open(race)
        for race in RACES
        if RACES[race] in races
    ),
    "Your primera gains": lambda c, cards: (
        c.is_open("primera", c.move)
        and all(card in won(c.move) and c.improves(card, c.pile(c.move)) for card in cards)
    ),
    "You then have {mine}, and the others": lambda c, mine: c.stands(mine, 0),
    "You then have {mine}, and {who} has none": lambda c, mine, who: c.stands(mine, 0),
    "You then have {mine}, and {who} has one": lambda c, mine, who, n: c.stands(mine, n),
    "You and {who} then have": lambda c, mine, who: c.stands(mine, None),
    # What it leaves
    "This leaves {total} on the table; {unseen}, so": lambda c, chance, **said: (
        said["total"] == total(c.left)
        and 0 < (share := c.share_holding(c.brooms(c.move))) < 1
        and chance.figures == _shown(share)
    ),
    "This leaves {total} on the table; {unseen}, and": lambda c, **said: (
        said["total"] == total(c.left) and c.share_holding(c.brooms(c.move)) == 1
    ),
    "the {card} is unseen": lambda c, card: c.brooms(c.move) == [card],
    "{n} {ranks} are unseen": lambda c, n, ranks: (
        [ranks_name(card.rank) for card in c.brooms(c.move)] == [ranks] * n
    ),
    "all four {ranks} are unseen": lambda c, ranks: (
        [ranks_name(card.rank) for card in c.brooms(c.move)] == [ranks] * 4
    ),
    "This leaves {total} on the table, but": lambda c, ranks, **said: (
        not c.brooms(c.move)
        and {card.value for card in DECK if ranks_name(card.rank) == ranks} == {15 - total(c.left)}
    ),
    "This leaves {total} on the table: too much": lambda c, **said: (
        said["total"] == total(c.left) >= 15
    ),
    "This leaves only": lambda c, **said: (
        said["total"] == total(c.left) and not any(m.taken for m in moves(c.view.unseen, c.left))
    ),
    "That escoba would take": lambda c, card: card in c.left and c.brooms(c.move),
    "The {card} lies exposed: the chance": lambda c, card, chance: (
        (card is SEVEN_OF_COINS or c.is_open("primera", c.move))
        and 0 < (share := c.share_holding(c.takers(card))) < 1
        and chance.figures == _shown(share)
    ),
    "The {card} lies exposed: the next": lambda c, card: c.share_holding(c.takers(card)) == 1,
    # The end of the round
    "This leaves {total} on the table, and your opponent must": lambda c, card, **said: (
        said["total"] == total(c.left) and c.is_best_reply(Move(card, c.left))
    ),
    "Your opponent's best reply is to capture": lambda c, card, taken: c.is_best_reply(
        Move(card, taken)
    ),
    "Your opponent's best reply is to lay": lambda c, card: c.is_best_reply(Move(card)),
    "You end up capturing last": lambda c, n: (
        (c.end().last_capturer, len(c.end().leftovers)) == (c.side, n)
    ),
    "Your opponent ends up capturing last": lambda c, n: (
        (c.end().last_capturer, len(c.end().leftovers)) == (1 - c.side, n)
    ),
    **dict.fromkeys(
        ["From here, you score for {mine};", "From here, you score for {mine}.", "From here, your"],
        lambda c, mine=(), theirs=(): (
            [[*map(str, mine)], [*map(str, theirs)]]
            == [c.still_won(c.side), c.still_won(1 - c.side)]
        ),
    ),
    "You make an escoba on the way": lambda c, n: n == c.still_swept(c.side) > 0,
    "Your opponent makes an escoba on the way": lambda c, n: n == c.still_swept(1 - c.side) > 0,
    "If nobody captures after this": lambda c: (
        c.game.play(c.move).last_capturer == c.side and len(c.view.hand) == 1 and not c.game.stock
    ),
    "Your side captured last": lambda c, cards: (
        (end := c.game.play(c.move)).last_capturer == c.side and set(end.leftovers) == set(cards)
    ),
    "Another side captured last": lambda c, cards: (
        (end := c.game.play(c.move)).last_capturer != c.side and set(end.leftovers) == set(cards)
    ),
    # Why another move is better
    "Take {taken} with": lambda c, card, taken, why: c.good == Move(card, taken),
    "Lay the {card}.": lambda c, card, why: c.good == Move(card),
    "That is an escoba.": lambda c: (
        is_escoba(c.good, c.view.table) and not is_escoba(c.bad, c.view.table)
    ),
    "The {card} is a whole point": lambda c, card: card in won(c.good) and card not in won(c.bad),
    "That wins {n} cards, instead": lambda c, n: (
        c.is_at_stake("cards") and (len(won(c.good)), len(won(c.bad))) == (n, 0)
    ),
    "That wins one more card": lambda c, n: (
        c.is_at_stake("cards") and len(won(c.good)) - len(won(c.bad)) == n > 0
    ),
    "That wins one more coin": lambda c, n: (
        c.is_at_stake("coins") and count_coins(won(c.good)) - count_coins(won(c.bad)) == n > 0
    ),
    "That strengthens your primera": lambda c, cards: all(
        card in won(c.good)
        and card not in won(c.bad)
        and c.matters(card, [c.side])
        and c.improves(card, (*c.pile(c.good), *won(c.bad)))
        for card in cards
    ),
    "A primera needs every suit": lambda c, card, suit: (
        c.matters(card, [c.side])
        and card in primera(c.pile(c.good))
        and suit == suit_name(card.suit)
        and all(each.suit is not card.suit for each in c.pile(c.bad))
    ),
    "That gives you a better chance to take": lambda c, cards: all(
        card in table_after(c.good, c.view.table) and c.brings_card(card) for card in cards
    ),
    "That gives you a better chance to capture with": lambda c, card: (
        card in c.view.hand and card is not c.good.card and c.brings_card(card)
    ),
    "That gives you a better chance to win the": lambda c, card: (
        c.good == Move(card) and c.brings_card(card)
    ),
    "That should bring you more cards": lambda c: (
        c.is_at_stake("cards") and c.brings(lambda step: len(step.won))
    ),
    "After {other}, you risk losing": lambda c, other, cards: all(
        card in (*c.view.hand, *c.view.table)
        and c.matters(card, c.others)
        and c.spares(lambda step, card=card: card in step.won)
        for card in cards
    ),
    "That gives fewer cards away": lambda c: (
        c.is_at_stake("cards") and c.spares(lambda step: len(step.won))
    ),
    "That makes it harder for them to win the": lambda c, card: c.spares(
        lambda step: card in step.won
    ),
    "That makes it harder for them to win coins": lambda c: (
        c.is_at_stake("coins") and c.spares(lambda step: count_coins(step.won))
    ),
    "That makes it harder for them to strengthen": lambda c: any(
        c.matters(card, c.others) and c.spares(lambda step, card=card: card in step.won)
        for card in (won(c.run[-1][1]) if c.run[-1][1] else c.run[-1][2])
    ),
    "That leaves you better placed to score": lambda c, race: any(
        [RACES[line]] == race and c.is_at_stake(line) and c.worse.costs[line] > 0 for line in RACES
    ),
    "That leaves you better placed for escobas": lambda c: c.worse.costs["escobas"] > 0,
    "Keep the {card}": lambda c, card: (
        card is c.bad.card is not c.good.card and c.in_run(None, card, escoba=True)
    ),
    "That may set up an escoba": lambda c: c.brings(_swept),
    "If you keep the {card}": lambda c, card: (
        card is c.good.card is not c.bad.card and c.run[-2][1].card is card and c.spares(_swept)
    ),
    "After {other}, you risk an escoba": lambda c, other: c.spares(_swept),
    "After {other}, any {rank}": lambda c, other, rank: (
        not c.brooms(c.good) and {rank_name(card.rank) for card in c.brooms(c.bad)} == {rank}
    ),
    "Then only one card can": lambda c, n, more: (
        0 < n == len(c.brooms(c.good)) < len(c.brooms(c.bad)) == more
    ),
    "Going by what your opponent has played": lambda c: (
        c.brooms(c.bad)
        and c.spares(_swept)
        and len(c.game.hands[(c.view.seat + 1) % c.view.players]) in (1, 2)
    ),
    "Then, whatever your opponent does": lambda c, gain: forced(
        c.game.play(c.good), c.side, lambda end: GOALS[gain.template](c, end, **gain.values)
    ),
    **{template: _gained(template) for template in GOALS},
    "you end with {n} cards": lambda c, n, fewer: c.ends_with(len, n, fewer),
    "you end with {n} coins": lambda c, n, fewer: c.ends_with(count_coins, n, fewer),
    "you come out better on escobas": lambda c: (
        _escobas_lead(c.end(c.good), c.side) > _escobas_lead(c.end(c.bad), c.side)
    ),
    # The example that follows
    **dict.fromkeys(["It goes like", "It might go like"], lambda c, moves: c.ends_run(ours=True)),
    **dict.fromkeys(["After your move,", "Here is the"], lambda c, moves: c.ends_run(ours=False)),
    "you take the leftovers": lambda c: not c.run[-1][1] and c.ends_run(ours=True),
    "{who} takes the leftovers": lambda c, who: not c.run[-1][1] and c.ends_run(ours=False),
    **dict.fromkeys(
        ["you make an escoba with", "{who} makes an escoba"],
        lambda c, card, who=None: c.in_run(who, card, escoba=True),
    ),
    **dict.fromkeys(
        ["you take {taken}", "you lay the", "{who} takes {taken}", "{who} lays the"],
        lambda c, card, who=None, taken=None: c.in_run(who, card, taken),
    ),
    # The usual advice
    "to make an escoba when": lambda c: _follows(c, lambda m: is_escoba(m, c.view.table)),
    "to take the {card} when": lambda c, card: _follows(c, lambda m: card in won(m)),
    "not to lay the": lambda c, card: _follows(c, lambda m: m != Move(card)),
    "to leave no escoba": lambda c: _follows(c, lambda m: not c.brooms(m)),
    "to take the most valuable": lambda c: _follows(c, lambda m: prizes([*won(m)])),
    "to lay your least valuable": lambda c: (
        not c.good.taken and not c.bad.taken and prizes([c.bad.card]) < prizes([c.good.card])
    ),
    **dict.fromkeys(
        ["The usual advice is {advice}, which means " + how for how in ("taking", "laying")],
        lambda c, advice, card, taken=(): careful(c.view) == Move(card, taken) != c.move,
    ),
    "Here that is about as good": lambda c: not c.worse.is_mistake,
    "But this move is better": lambda c, why: c.worse.is_mistake,
    # Praise
    "Well spotted": lambda c: not c.left,
    "Well done: you did not let": lambda c, card: c.excels(lambda m: card in won(m)),
    "You were right to go for sevens": lambda c: (
        c.is_open("primera") and c.excels(lambda m: count_sevens(won(m)))
    ),
    "Careful play": lambda c: c.excels(lambda m: not c.brooms(m)),
    "A good choice": lambda c: c.is_open("coins") and c.excels(lambda m: count_coins(won(m))),
    "A good haul": lambda c: c.is_open("cards") and c.excels(lambda m: len(won(m))),
    "Good: you kept a better card": lambda c: any(
        prizes([card]) > prizes([c.move.card]) for card in c.view.hand
    ),
    # Verdicts
    "You have no other move": lambda c: c.view.legal_moves() == [c.move],
    "With perfect play, your move costs exactly one": lambda c: _exact_loss(c) == 1,
    "With perfect play, your move costs exactly {": lambda c, loss: _exact_loss(c) == loss,
    "No other move ends the round better": lambda c: not _exact_loss(c),
    "No move is better: with perfect play the round": lambda c: _is_best(c, 0),
    "No move is better: with perfect play you win": lambda c, n: n > 0 and _is_best(c, n),
    "No move is better: with perfect play you lose": lambda c, n: n > 0 and _is_best(c, -n),
    "By my estimate, your move costs about one": lambda c: abs(c.advice.loss - 1) <= 0.051,
    "By my estimate, your move costs about {": lambda c, loss: abs(c.advice.loss - loss) <= 0.051,
    "By my estimate, this is too close": lambda c: 0 < c.advice.loss <= c.advice.noise,
    "By my estimate, no move is better": lambda c: c.advice.value == c.advice.best.value,
}


def _margin(c, move):
    end = c.end(move) if c.view.players == 2 else c.game.play(move)
    totals = [tally.total for tally in end.tally()]
    return totals[c.side] - sum(totals[side] for side in c.others) / len(c.others)


def _exact_loss(c):
    return max(_margin(c, move) for move in c.view.legal_moves()) - _margin(c, c.move)


def _is_best(c, margin):
    return not _exact_loss(c) and _margin(c, c.move) == margin
