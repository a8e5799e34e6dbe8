from collections import Counter
from datetime import date, timedelta

from escoba import View
from escoba.bots.search import estimates
from escoba.coach import advise, exact_values
from escoba.drills import puzzles
from escoba.drills.strategy.annotated import NOTES, ROUND
from escoba.drills.strategy.puzzle_book import BOOK, THEMES, daily_puzzle
from escoba.engine.chance import Chance
from escoba.engine.positions.rebuilding import rebuilt_rounds


def test_the_book_is_large_small_and_varied():
    book = puzzles()
    assert len({each.key for each in book}) == len(book) >= 1000 and BOOK.stat().st_size < 80_000
    themes = Counter(each.theme for each in book)
    assert themes.keys() == THEMES.keys() and min(themes.values()) > 20
    for each in book:
        assert each.answer in each.view.legal_moves() and len(each.view.legal_moves()) > 2
        assert not each.view.history and not each.view.assumed
    assert len({daily_puzzle(date(2027, 1, 1) + timedelta(n)) for n in range(365)}) == 365


def test_each_last_deal_has_one_best_move_by_exact_search():
    last = [each for each in puzzles() if each.view.deal == each.view.deals]
    assert len(last) >= 100
    for each in last:
        values = exact_values(each.view)
        assert values.pop(each.answer) > max(values.values())


def test_the_others_hold_for_the_coach_and_under_fresh_guesses():
    for each in [each for each in puzzles() if each.view.deal < each.view.deals][::30]:
        assert [a.move for a in advise(each.view) if not a.is_mistake] == [each.answer]
        [values] = estimates(each.view, Chance("a test"), 256)
        assert values.pop(each.answer) > max(values.values()) + 0.25


def test_the_annotated_round_has_a_note_on_each_decision_and_no_mistake():
    *before, final = rebuilt_rounds(View.parse(ROUND))
    assert [*NOTES] == [game.played for game in before[::2] if len(game.legal_moves()) > 1]
    for number in NOTES:
        good = [a.move for a in advise(before[number].view()) if not a.is_mistake]
        assert final.history[number].move in good
