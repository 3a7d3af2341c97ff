from lifegen.planning import PlotLine, Script

from ..bookings import confirm_booking


class Booking(PlotLine):
    name = "booking"
    family = "keep"
    summary = "A hotel, flight or appointment is confirmed by email or by a tool."
    repeats = True

    def write(self, life: Script) -> None:
        confirm_booking(life)
