"""What was good about a right answer. A question picks only what is true of its own cards."""

from escoba.text import msg

ANY = (msg("You thought it through."), msg("You read the question with care."))
BY_SKILL = {
    "values": (msg("Your adding is exact."), msg("You counted every card.")),
    "missing": (msg("You landed exactly on 15."), msg("Not one too many, not one too few.")),
    "captures": (msg("You found the fifteen."), msg("You picked just the cards that fit.")),
    "hand": (msg("You found the fifteen."), msg("You saw which card to play.")),
    "all_captures": (msg("You missed none."), msg("You kept looking until you had them all.")),
    "seats": (msg("You know your way round the table."), msg("You found the right seat.")),
    "turn": (msg("You checked the move against the rules."), msg("You would make a good referee.")),
    "leftovers": (msg("You followed the last capture."), msg("You kept track to the very end.")),
    "escoba": (msg("You saw the sweep."), msg("You added up the whole table.")),
    "opening": (msg("You added up all four."), msg("You know what the dealer is owed.")),
    "points": (msg("You gave the point where it belongs."), msg("You read the piles well.")),
    "primera": (msg("You compared the right cards."), msg("You read the piles well.")),
    "tally": (msg("Every point is in its place."), msg("You can be trusted with the score.")),
    "match": (msg("You know when a match is won."), msg("You read the score well.")),
    "safe_lay": (msg("You looked one move ahead."), msg("You saw where the danger lies.")),
    "best_move": (msg("You weighed your moves well."), msg("You chose like a good player.")),
    "memory": (msg("You kept track of the cards."), msg("No card slipped past you.")),
    "last_card": (msg("You worked out a card that you cannot see."), msg("Your adding is exact.")),
    "last_deal": (msg("You read your opponent's hand."), msg("No card slipped past you.")),
    "endgame": (msg("You saw it through to the last card."), msg("You weighed your moves well.")),
    "table_talk": (msg("You know this Spanish."), msg("Your hosts will be pleased.")),
}
PICTURES = (
    msg("You counted the picture by its value."),
    msg("The printed number did not fool you."),
)
OWN_NUMBER = (msg("You know this card."), msg("You read the card correctly."))
LONG_CAPTURE = (msg("A long capture is hard to see, and you saw it."),)
NO_CAPTURE = (msg("You did not force a capture."), msg("You saw that nothing makes 15."))
NO_ESCOBA = (msg("You saw that no card clears the table."), msg("You did not force an escoba."))
TIE = (msg("You saw that nobody is ahead."), msg("You gave no point that was not earned."))
