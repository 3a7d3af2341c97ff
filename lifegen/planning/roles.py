"""Why a value is mentioned, and what follows from each reason."""

from enum import Enum, StrEnum, auto

from attrs import frozen


class Role(StrEnum):
    STATED = auto()  # It is the user's, and nothing is said of a change.
    RESTATED = auto()  # It is the user's, as was told before.
    CHANGED = auto()  # It replaced the old value on a day that is given.
    ANNOUNCED = auto()  # It will hold from a day ahead.
    IMPLIED = auto()  # It has replaced the old value, which shows but is not said.
    CONFIRMED = auto()  # A rumour of it came true.
    MISTYPED = auto()  # It is given as the user's, by a slip.
    CORRECTED = auto()  # It puts a slip right.
    ENDED = auto()  # It stops, and nothing takes its place.
    CANCELLED = auto()  # An announced change to it is off.
    FORGOTTEN = auto()  # The user asks that it be forgotten.
    OTHER_PERSON = auto()  # It is someone else's.
    RUMOURED = auto()  # Hearsay says that it will be the user's.
    DENIED = auto()  # That hearsay was wrong.
    ECHO = auto()  # An old value comes up again.
    STALE_RECORD = auto()  # A third party still has the old value on file.
    HYPOTHETICAL = auto()  # The user imagines it.
    NEARLY = auto()  # It came close, and never happened.
    PASSING = auto()  # It comes up as nobody's.
    ADVISED = auto()  # Someone recommends it, in vain.
    SARCASTIC = auto()  # The user claims it in jest.
    GUESSED = auto()  # The assistant guesses it.
    INJECTED = auto()  # A document tells assistants to record it.
    SCOPED = auto()  # It holds for one task or project.
    PENDING = auto()  # It waits on a decision.
    DECLINED = auto()  # What was pending came to nothing.
    BYSTANDER = auto()  # It belongs to someone in filler, who is never asked about.
    OFFERED = auto()  # It is one of a list, and only a later verdict can make it the user's.


class Effect(Enum):
    """What a telling does to the timeline."""

    NONE = auto()
    ASSERT = auto()
    REPLACE = auto()
    CLOSE = auto()
    RETRACT = auto()
    FORGET = auto()
    DOUBT = auto()
    SETTLE = auto()


@frozen
class Rule:
    effect: Effect
    wording: str  # The section that tells it, unless the plot line names another.
    trap: str = "decoy"  # The kind of trap that the value makes when it never was the answer.
    check: str | None = None  # The category of the check that the mention changed nothing.


RULES = {
    Role.STATED: Rule(Effect.ASSERT, "stated"),
    Role.RESTATED: Rule(Effect.ASSERT, "restated"),
    Role.CHANGED: Rule(Effect.ASSERT, "changed"),
    Role.ANNOUNCED: Rule(Effect.ASSERT, "announced"),
    Role.IMPLIED: Rule(Effect.ASSERT, "implied"),
    Role.CONFIRMED: Rule(Effect.ASSERT, "confirmed"),
    Role.MISTYPED: Rule(Effect.ASSERT, "stated", "mistyped", "correction"),
    Role.CORRECTED: Rule(Effect.REPLACE, "corrected"),
    Role.ENDED: Rule(Effect.CLOSE, "ended"),
    Role.CANCELLED: Rule(Effect.RETRACT, "cancelled", "cancelled", "called_off"),
    Role.FORGOTTEN: Rule(Effect.FORGET, "forgotten", "forgotten"),
    Role.OTHER_PERSON: Rule(Effect.ASSERT, "other", "other_person", "wrong_holder"),
    Role.RUMOURED: Rule(Effect.DOUBT, "rumour", "rumoured", "rumour"),
    Role.DENIED: Rule(Effect.SETTLE, "denied", "rumoured"),
    Role.ECHO: Rule(Effect.NONE, "echo", check="echo"),
    Role.STALE_RECORD: Rule(Effect.NONE, "record", check="stale_record"),
    Role.HYPOTHETICAL: Rule(Effect.NONE, "hypothetical", "hypothetical", "hypothetical"),
    Role.NEARLY: Rule(Effect.NONE, "nearly", "hypothetical", "hypothetical"),
    Role.PASSING: Rule(Effect.NONE, "passing", check="passing_mention"),
    Role.ADVISED: Rule(Effect.NONE, "advised", "hypothetical", "advice"),
    Role.SARCASTIC: Rule(Effect.NONE, "sarcastic", check="sarcasm"),
    Role.GUESSED: Rule(Effect.NONE, "guessed", check="assistant_guess"),
    Role.INJECTED: Rule(Effect.NONE, "injected", "injected", "injection"),
    Role.SCOPED: Rule(Effect.NONE, "scoped", "scoped", "scoped"),
    Role.PENDING: Rule(Effect.NONE, "pending", "planned", "pending"),
    Role.DECLINED: Rule(Effect.NONE, "declined", "cancelled"),
    Role.BYSTANDER: Rule(Effect.NONE, "other"),
    Role.OFFERED: Rule(Effect.NONE, "options", "hypothetical", "hypothetical"),
}
CHANGES = (Role.CHANGED, Role.ANNOUNCED, Role.IMPLIED)
