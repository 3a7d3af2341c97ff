"""Mend a spreadsheet formula from what it does wrong."""

from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.world.stream import Stream


class SheetFormula(Scene):
    name = "sheet_formula"
    place = "work"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        thing, label, measure = rng.pick(props["sheets"])
        key, column, spare = tuple(rng.pick(("ABD", "ACE", "BDF", "ADG", "BEH", "CFJ", "BCG")))
        last = rng.between(24, 480)
        return {
            "fault": rng.pick(props["faults"]),
            "thing": thing,
            "label": label,
            "measure": measure,
            "key": key,
            "column": column,
            "spare": spare,
            "last": last,
            "keys": f"{key}2:{key}{last}",
            "cells": f"{column}2:{column}{last}",
            "limit": rng.between(2, 18) * 5,
            "status": rng.pick(props["statuses"]),
        }
