"""Questions that mark an answer, and say why it was wrong."""

from escoba.drills.deck.suits import SuitQuestion
from escoba.drills.deck.values import ValueQuestion
from escoba.drills.fifteen.capture import CaptureQuestion
from escoba.drills.fifteen.hand import AllCapturesQuestion, EscobaQuestion, HandQuestion
from escoba.drills.fifteen.turn import TurnQuestion
from escoba.drills.own_positions import laid_out
from escoba.drills.questions import Verdict
from escoba.drills.round.deals import DealsQuestion
from escoba.drills.round.leftovers import LeftoversQuestion
from escoba.drills.round.opening import OpeningQuestion
from escoba.drills.round.seats import SeatQuestion
from escoba.drills.round.table_talk import TableTalkQuestion
from escoba.drills.scoring.match_end import MatchQuestion
from escoba.drills.scoring.primera import PrimeraQuestion
from escoba.drills.scoring.single_point import PointQuestion
from escoba.drills.scoring.tally import TallyQuestion
from escoba.drills.skills import SKILLS, question
from escoba.drills.strategy.best_move import BestMoveQuestion, EndgameQuestion
from escoba.drills.strategy.last_deal import LastCardQuestion, LastDealQuestion
from escoba.drills.strategy.memory import MemoryQuestion
from escoba.drills.strategy.puzzle_book import puzzles
from escoba.drills.strategy.safe_lay import SafeLayQuestion

__all__ = [
    "SKILLS",
    "AllCapturesQuestion",
    "BestMoveQuestion",
    "CaptureQuestion",
    "DealsQuestion",
    "EndgameQuestion",
    "EscobaQuestion",
    "HandQuestion",
    "LastCardQuestion",
    "LastDealQuestion",
    "LeftoversQuestion",
    "MatchQuestion",
    "MemoryQuestion",
    "OpeningQuestion",
    "PointQuestion",
    "PrimeraQuestion",
    "SafeLayQuestion",
    "SeatQuestion",
    "SuitQuestion",
    "TableTalkQuestion",
    "TallyQuestion",
    "TurnQuestion",
    "ValueQuestion",
    "Verdict",
    "laid_out",
    "puzzles",
    "question",
]
