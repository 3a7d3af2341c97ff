"""The base class of every scene."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, Literal

from lifegen.scenes.setting import Setting
from lifegen.world.stream import Stream

Place = Literal["anywhere", "home", "work"]
"""What a scene takes for granted: nothing, that the user is at home and well, or that they have a job."""

Props = Mapping[str, Any]


class Scene(ABC):
    """A job that the user wants done. Its words are the sections `scene.NAME` and `scene.NAME.more`."""

    name: ClassVar[str]
    place: ClassVar[Place] = "anywhere"

    @abstractmethod
    def plan(self, setting: Setting, props: Props, rng: Stream) -> Mapping[str, object]:
        """Draw the job's particulars and work out its answer. These are the variables of its wordings.

        `props` is the scene's file of things to draw from, such as dishes or chores, if it has one.
        """
