"""One round between two experts, as the leader saw it, with a note on each of their decisions."""

from escoba.engine.cards import cards
from escoba.text import msg, remark

ROUND = (
    "hand; opening 12o 5o 7e 11o; moves "
    "10e:7e 12e:5o 11b 5b:12o 4o 6b:11o "
    "2c:4o+11b 3b 3e 3o 10o 5c "
    "4e:3o+10o 2e 2b:2e+3e+3b+5c 2o 1b 12b "
    "11c 12c 10b 4c:1b+2o+10b 7o 6c:11c "
    "1e 3c 7b:1e+7o 6o 7c 1o "
    "6e:3c+6o 5e:12c 1c 11e 4b:1o+1c+11e 10c:7c"
)
NOTES = {  # by the number of the move
    0: msg(
        "Sevens decide the primera, so take one when you can. It leaves 24, which no card can"
        " sweep."
    ),
    2: msg("Nothing captures. Lay the plain card, and hold your coin as long as you can."),
    6: msg("A new hand: add up the whole table first. It makes 13, and you hold a two."),
    8: msg(
        "Either card risks an escoba. So risk the plain one: two caballos are unseen, against"
        " three fours."
    ),
    12: msg("There are many captures here, and the best ones all take both coins."),
    14: msg(
        "Low cards are good to keep. They take many cards at once, and this two takes them all."
    ),
    18: msg(
        "Your seven of coins needs an 8. Lay the caballo now and the sota next, so that your "
        "opponent gets only one turn to take it."
    ),
    20: msg("Now the sota goes down, for the seven to take next turn. A good plan can still fail."),
    24: msg(
        "The seven of coins lies on the table. Lay the ace beside it: you hold the last two "
        "sevens, and either takes both."
    ),
    26: msg("The plan worked. One capture wins the seven of coins, and another seven with it."),
    30: msg(
        "It is the last deal, so you know their hand: a five, a sota and a caballo. Take the "
        "six of coins, and keep your low cards."
    ),
    32: msg("Do not capture yet. That would leave the seven alone, and their sota would sweep it."),
    34: msg("Take the ace of coins. It is your sixth coin, and it settles that point."),
}
# The cards that a note speaks of, beside those of the expert's move.
_MEANT = {2: "4o", 8: "10o", 18: "7o 10b", 20: "7o", 24: "7o 7c 7b", 30: "1c 4b", 32: "7c"}
NOTES |= {number: remark(NOTES[number], *cards(meant)) for number, meant in _MEANT.items()}
