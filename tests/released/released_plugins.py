"""Plot lines as a user of the first release wrote them. The digests depend on this file, so it never changes."""

from lifegen.planning import Attribute, PlotLine, Role, Script

INSTRUMENT = Attribute("instrument", ["cello", "oboe", "banjo", "trombone", "harp", "bassoon"])


class SecondThoughts(PlotLine):
    name = "second_thoughts"
    family = "refuse"
    summary = "The user nearly changes bank, and stays."

    def write(self, life: Script) -> None:
        bank = life.thread("bank")
        life.tell(Role.STATED, bank.value())
        life.tell(Role.NEARLY, bank.value())


class BorrowedInstrument(PlotLine):
    name = "borrowed_instrument"
    family = "refuse"
    summary = "The user plays one instrument, and borrows another for a single concert."
    templates = "released_plugins.jinja"

    def write(self, life: Script) -> None:
        instrument = life.thread(INSTRUMENT, requests=())
        life.tell(Role.STATED, instrument.value())
        life.tell(Role.SCOPED, instrument.value(), "borrowed")


class Switch(PlotLine):
    name = "switch"
    family = "change"
    summary = "The user changes gym or bank, and says so before or after the day."
    changes = True
    weight = 30

    def write(self, life: Script) -> None:
        provider = life.thread("gym", "bank", changes=True)
        life.never_told("blood_type")
        life.tell(Role.STATED, provider.value())
        for _ in life.turns():
            life.pause(20)
            if life.variant(ahead=50, behind=50) == "ahead":
                life.tell(Role.ANNOUNCED, provider.value(), day=life.days_after(6, 45))
            else:
                life.tell(Role.CHANGED, provider.value(), day=life.days_before(1, 9))
