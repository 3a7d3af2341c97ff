"""What a plot line writes: beats over values and days that are not yet settled."""

from collections.abc import Callable, Mapping
from datetime import date

from attrs import define, field, frozen

from lifegen.planning.offers import Handle, Offer
from lifegen.planning.roles import Role
from lifegen.schema.rows import Channel, Person, ProbeKind, Speaker
from lifegen.world.attributes import Attribute
from lifegen.world.values import Pool


@frozen(eq=False)
class Thread:
    """One attribute of the user, as one plot line tells it. A thread that is laid out has decoys and is asked about."""

    attribute: Attribute
    pool: Pool
    laid_out: bool
    requests: tuple[ProbeKind, ...]
    details: Mapping[str, str]
    _parts: list[int] = field(factory=list)  # By number, since each points back here and would close a cycle.

    @property
    def size(self) -> int:
        return len(self._parts)

    @property
    def parts(self) -> list["Part"]:
        return [Part(self.attribute, self, index) for index in range(self.size)]

    def value(self) -> "Part":
        """A value that differs from the thread's others. Which one it is, the plot line never learns."""
        self._parts.append(len(self._parts))
        return Part(self.attribute, self, self._parts[-1])


@frozen
class Part:
    attribute: Attribute
    thread: Thread
    index: int


@frozen
class Known:
    """A value that is the same whichever truth is drawn."""

    attribute: Attribute
    text: str
    aliases: tuple[str, ...] = ()  # What else a memory may fairly call it.


@frozen
class Follows:
    """A value worked out from another, as a work email is from the employer."""

    attribute: Attribute
    parent: Part
    derive: Callable[[str], str]


Value = Part | Known | Follows


@frozen(eq=False)
class Near:
    """A day `least` to `most` days from the item that will carry beat number `beat`: after it if `sign` is 1."""

    beat: int
    sign: int
    least: int
    most: int


When = date | Near


@frozen
class Claim:
    """A value in a role. With no `who`, it concerns the user."""

    role: Role
    value: Value
    who: Person | None = field(default=None, kw_only=True)
    day: When | None = field(default=None, kw_only=True)
    until: When | None = field(default=None, kw_only=True)
    due: When | None = field(default=None, kw_only=True)


@frozen
class Insert:
    """A wording from another section, set inside this one."""

    section: str


Detail = str | int | date | Person | Insert | Offer | Handle


@frozen
class Window:
    """The days on which a beat may be told, both included."""

    first: date
    last: date

    def __contains__(self, day: date) -> bool:
        return self.first <= day <= self.last

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1


@define(eq=False)
class Beat:
    """One thing told. `claims` and `details` are the wording's variables, and the main claim is named "value"."""

    wording: str
    claims: Mapping[str, Claim]
    details: Mapping[str, Detail]
    channel: Channel
    speaker: Speaker
    window: Window
    pause: int
    silent: bool
    tags: tuple[str, ...]
    category: str | None
    basis: "Beat | None"
    sources: tuple["Beat", ...] = ()  # The earlier beats from which a reader works out a value that this one veils.
    miscounts: tuple[str, ...] = ()  # What comes out when a reader does its sum with a wrong figure.
