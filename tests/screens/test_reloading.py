"""What was begun is still there after a reload, and on another device."""

from dataclasses import replace

from escoba import Rules, widgets
from escoba.bots import bot
from escoba.progress import events
from escoba.progress.learners import course_learners
from escoba.progress.matches.bot_match import BotMatch, Setup
from escoba.progress.matches.saved_matches import GUIDED, SavedMatch
from escoba.progress.store import Progress
from escoba.screens.table.playing import Aids
from tests.screens.answers import answer
from tests.screens.using import click, offered, text


def played(setup, moves):
    match = BotMatch(setup)
    for _ in range(moves):
        match.play(bot("greedy").choose(match.match.round.view()))
    return match


def test_a_checkpoint_goes_on_where_it_stopped():
    board = widgets.checkpoint(2, lang="en")
    for _ in range(2):
        answer(board, asked := board.panel.attempt.question, asked.answer)
        click(board, "next")
    again = widgets.checkpoint(2, lang="en")
    assert text(again) == text(board) and "Question 3 of" in text(again)
    while again.panel.place < again.panel.count:
        answer(again, asked := again.panel.attempt.question, asked.answer)
        click(again, "next")
    assert "You passed" in text(again) and "Question 1 of" in text(widgets.checkpoint(2, lang="en"))


def test_home_and_the_top_of_play_offer_a_match_which_keeps_its_options():
    assert "Play a game" in text(widgets.home(lang="en"))
    board = widgets.play(seed=1, lang="en")
    click(board, "tracker", "deal", "memory")
    board.press("pace", "fast")
    assert "Resume your match In round 1" in text(widgets.home(lang="en"))
    again = widgets.play(coach=True, lang="en")
    assert offered(again)[1] == "resume:0"  # after the language
    click(again, "resume:0")
    assert again.panel.playing.aids == Aids(tracker=True, memory=True, pace="fast")
    course_learners().choose("Bea")
    assert "Resume" not in text(widgets.home(lang="en")) + text(widgets.play(lang="en"))


def test_a_finished_match_shows_its_ending_and_lends_its_rules_to_the_next():
    setup = Setup(("person", "random", "random"), False, Rules(target=1, all_coins_bonus=True), 3)
    match = played(setup, 36)
    assert match.match.is_over
    SavedMatch.new(course_learners().present().matches).save(match)
    board = widgets.play(lang="en")
    assert "See how your last match ended" in text(board)
    assert "Resume" not in text(widgets.home(lang="en"))
    click(board, "resume:0", "score", "leave", "deal")
    assert replace(board.panel.playing.bot_match.setup, seed=3) == setup


def test_finished_rounds_are_scored_again_only_when_asked():
    board = widgets.scorer(lang="en")
    before = click(board, "1c", "2c", "add")
    assert "would stand at" in click(board, "rule:all_coins_bonus")
    assert click(board, "keep") == before
    click(board, "rule:all_coins_bonus", "rescore")
    assert board.panel.match.scores == [0, 5]


def test_an_imported_score_and_guided_round_can_be_reached(tmp_path):
    here, away = course_learners().present(), Progress(tmp_path / "away.jsonl")
    scorer = widgets.scorer(lang="en")
    click(scorer, "7o", "add")
    away.matches.mkdir()
    scorer.panel.path.rename(away.matches / scorer.panel.path.name)
    for learner, seed in ((here, 1), (away, 2)):
        SavedMatch(learner.matches / f"{GUIDED}.txt").save(
            played(Setup.against("greedy", seed=seed), 4)
        )
    click(scorer := widgets.scorer(lang="en"), "1c", "add")
    assert here.merge(events.read_export(away.export())) == (0, 2)

    click(scorer, "lang:fa", "lang:en")
    for scores in ([1, 3], [0, 4]):
        click(scorer, next(key for key in offered(scorer) if key.startswith("copy:")))
        assert scorer.panel.match.scores == scores
    guided = widgets.guided_round(lang="en")
    for seed in (2, 1):
        click(guided, "copy:0")
        assert guided.panel.playing.bot_match.setup.seed == seed
