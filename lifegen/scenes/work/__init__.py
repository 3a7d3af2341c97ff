"""Scenes of work, money and paperwork: one kind a file."""

from lifegen.scenes.scene import Scene

SCENES: tuple[Scene, ...] = ()
