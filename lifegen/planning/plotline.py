"""The base class of every plot line."""

from abc import ABC, abstractmethod
from typing import ClassVar

from lifegen.planning.script import Script
from lifegen.schema.rows import Family


class PlotLine(ABC):
    """A kind of event in a life. It says what happens; the wording and the answer key come from elsewhere."""

    name: ClassVar[str]
    family: ClassVar[Family]
    summary: ClassVar[str]
    changes: ClassVar[bool] = False
    """It replaces a standing value. Every story gets a few of these, and a long one gets chains of them."""
    repeats: ClassVar[bool] = False
    """It is an episode, which can happen again in each chapter of a long life."""
    weight: ClassVar[int] = 10
    """How readily it is picked. Those that need much of a life to themselves would be rare without more."""
    templates: ClassVar[str | None] = None
    """A plugin's own sections: a file or folder, relative to the module that defines the class."""

    @abstractmethod
    def write(self, life: Script) -> None:
        """Tell the plot line, beat by beat."""
