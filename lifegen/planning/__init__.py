"""What is told, and when. These names are all that a plot line needs."""

from lifegen.planning.beats import Claim, Follows, Insert, Thread
from lifegen.planning.plotline import PlotLine
from lifegen.planning.roles import Role
from lifegen.planning.script import Script
from lifegen.planning.stage import DoesNotFit
from lifegen.world.attributes import Attribute

__all__ = ["Attribute", "Claim", "DoesNotFit", "Follows", "Insert", "PlotLine", "Role", "Script", "Thread"]
