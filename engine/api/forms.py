"""For declaring a ruleset's models and the forms that ask for them."""

from engine.base.model import Model, Refusal, Values, remembered
from engine.forms.fields import (
    MAX_ROWS,
    Choice,
    Count,
    Mark,
    Name,
    OrgRef,
    Phrase,
    Rows,
    Text,
    questions,
)
from engine.forms.form import Form, Move, Pass, action_of, describe
