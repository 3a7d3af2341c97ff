"""Scenes of home and leisure: one kind a file."""

from lifegen.scenes.home.split_bill import SplitBill
from lifegen.scenes.scene import Scene

SCENES: tuple[Scene, ...] = (SplitBill(),)
