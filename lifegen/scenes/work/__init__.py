"""Scenes of work, money and paperwork: one kind a file."""

from lifegen.scenes.scene import Scene
from lifegen.scenes.work.answer_email import AnswerEmail
from lifegen.scenes.work.meeting_notes import MeetingNotes
from lifegen.scenes.work.status_update import StatusUpdate
from lifegen.scenes.work.survey_comments import SurveyComments

SCENES: tuple[Scene, ...] = (
    AnswerEmail(),
    MeetingNotes(),
    StatusUpdate(),
    SurveyComments(),
)
