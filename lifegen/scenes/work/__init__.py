"""Scenes of work, money and paperwork: one kind a file."""

from lifegen.scenes.scene import Scene
from lifegen.scenes.work.answer_email import AnswerEmail
from lifegen.scenes.work.card_statement import CardStatement
from lifegen.scenes.work.check_invoice import CheckInvoice
from lifegen.scenes.work.expense_claim import ExpenseClaim
from lifegen.scenes.work.fill_form import FillForm
from lifegen.scenes.work.free_slots import FreeSlots
from lifegen.scenes.work.instalments import Instalments
from lifegen.scenes.work.meeting_notes import MeetingNotes
from lifegen.scenes.work.mend_code import MendCode
from lifegen.scenes.work.percent_change import PercentChange
from lifegen.scenes.work.reformat_list import ReformatList
from lifegen.scenes.work.returns_policy import ReturnsPolicy
from lifegen.scenes.work.sheet_formula import SheetFormula
from lifegen.scenes.work.status_update import StatusUpdate
from lifegen.scenes.work.survey_comments import SurveyComments
from lifegen.scenes.work.tidy_draft import TidyDraft
from lifegen.scenes.work.timed_agenda import TimedAgenda

SCENES: tuple[Scene, ...] = (
    AnswerEmail(),
    CardStatement(),
    CheckInvoice(),
    ExpenseClaim(),
    FillForm(),
    FreeSlots(),
    Instalments(),
    MeetingNotes(),
    MendCode(),
    PercentChange(),
    ReformatList(),
    ReturnsPolicy(),
    SheetFormula(),
    StatusUpdate(),
    SurveyComments(),
    TidyDraft(),
    TimedAgenda(),
)
