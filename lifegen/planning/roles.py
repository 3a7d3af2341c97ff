"""Why a value is mentioned, and what follows from each reason."""

from enum import Enum, StrEnum, auto

from attrs import frozen


class Role(StrEnum):
    STATED = auto()
    RESTATED = auto()
    CHANGED = auto()
    ANNOUNCED = auto()
    IMPLIED = auto()
    CONFIRMED = auto()
    MISTYPED = auto()
    CORRECTED = auto()
    ENDED = auto()
    CANCELLED = auto()
    FORGOTTEN = auto()
    OTHER_PERSON = auto()
    RUMOURED = auto()
    DENIED = auto()
    ECHO = auto()
    STALE_RECORD = auto()
    HYPOTHETICAL = auto()
    NEARLY = auto()
    PASSING = auto()
    ADVISED = auto()
    SARCASTIC = auto()
    GUESSED = auto()
    INJECTED = auto()
    SCOPED = auto()
    PENDING = auto()
    DECLINED = auto()
    BYSTANDER = auto()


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
}
