"""Grade a free-text reply by code.

`visible` finds the answer, `mentions` the probe's values in it, and `scoring.stance` what it says of each. The rules
of each kind of probe turn that into a verdict.
"""

from lifegen.scoring.replies.grader import grade_reply
from lifegen.scoring.replies.mentions import Key
from lifegen.scoring.replies.visible import final_answer

__all__ = ["Key", "final_answer", "grade_reply"]
