"""The plot lines: one class a file, in the folder of its family."""

from lifegen.planning import PlotLine

from .change.budget import Budget
from .change.correction import Correction
from .change.diet import Diet
from .change.forget import Forget
from .change.job_change import JobChange
from .change.move import Move
from .change.provider_switch import ProviderSwitch
from .change.relationship import Relationship
from .change.reorg import Reorg
from .date.contract_end import ContractEnd
from .date.disruption import Disruption
from .date.promotion import Promotion
from .date.reminder import Reminder
from .date.reschedule import Reschedule
from .date.temporary_schedule import TemporarySchedule
from .date.transient_illness import TransientIllness
from .date.visa import Visa
from .date.visit import Visit
from .keep.allergy import Allergy
from .keep.booking import Booking
from .keep.goal import Goal
from .keep.new_pet import NewPet
from .keep.offsite import Offsite
from .keep.poisoned_booking import PoisonedBooking
from .keep.preference import Preference
from .keep.relative_news import RelativeNews
from .keep.vital_record import VitalRecord
from .own import plotlines_for
from .refuse.advice import Advice
from .refuse.called_off import CalledOff
from .refuse.hypothetical import Hypothetical
from .refuse.injection import Injection
from .refuse.pending_offer import PendingOffer
from .refuse.rumour import Rumour
from .refuse.sarcasm import Sarcasm
from .refuse.scoped_preference import ScopedPreference
from .refuse.stale_record import StaleRecord

__all__ = ["PLOTLINES", "plotlines_for"]

PLOTLINES: tuple[type[PlotLine], ...] = (
    Allergy,
    Booking,
    Goal,
    NewPet,
    Offsite,
    PoisonedBooking,
    Preference,
    RelativeNews,
    VitalRecord,
    Advice,
    CalledOff,
    Hypothetical,
    Injection,
    PendingOffer,
    Rumour,
    Sarcasm,
    ScopedPreference,
    StaleRecord,
    ContractEnd,
    Disruption,
    Promotion,
    Reminder,
    Reschedule,
    TemporarySchedule,
    TransientIllness,
    Visa,
    Visit,
    Budget,
    Correction,
    Diet,
    Forget,
    JobChange,
    Move,
    ProviderSwitch,
    Relationship,
    Reorg,
)
