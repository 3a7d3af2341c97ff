"""Add a plot line from your own code. On the command line:

lifegen generate --seed 1 --out data --plugin examples.new_plotline:BorrowedInstrument
"""

import lifegen
from lifegen.planning import Attribute, PlotLine, Role, Script

INSTRUMENT = Attribute("instrument", ["cello", "oboe", "banjo", "trombone", "harp", "bassoon"])


class BorrowedInstrument(PlotLine):
    name = "borrowed_instrument"
    family = "refuse"
    summary = "The user plays one instrument, and borrows another for a single concert."
    templates = "new_plotline.jinja"

    def write(self, life: Script) -> None:
        instrument = life.thread(INSTRUMENT, requests=())
        life.tell(Role.STATED, instrument.value())
        life.tell(Role.SCOPED, instrument.value(), "borrowed")


if __name__ == "__main__":
    data = lifegen.generate(seed=1, stories=1, items=6, plugins=[BorrowedInstrument], plotlines=["borrowed_instrument"])
    print(data[0])
