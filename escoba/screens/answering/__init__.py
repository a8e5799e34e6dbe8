"""The form that fits each kind of question."""

from typing import Any

from escoba.drills.questions import FormName, Question
from escoba.screens.answering.capture_forms import (
    AllCapturesForm,
    CaptureForm,
    HandForm,
    MoveForm,
    PickForm,
)
from escoba.screens.answering.forms import ChoiceForm, Form, NumberForm, Submit
from escoba.screens.answering.replay_form import ReplayForm
from escoba.screens.answering.scoring_forms import PrimeraForm, TallyForm

FORMS: dict[FormName, type[Form[Any]]] = {
    "all_captures": AllCapturesForm,
    "capture": CaptureForm,
    "choice": ChoiceForm,
    "hand": HandForm,
    "move": MoveForm,
    "number": NumberForm,
    "pick": PickForm,
    "primera": PrimeraForm,
    "tally": TallyForm,
}


def form_for(question: Question[Any], submit: Submit, *, badges: bool = False) -> Form[Any]:
    if views := question.replay():
        return ReplayForm(question, submit, views)
    return FORMS[question.form](question, submit, badges=badges)
