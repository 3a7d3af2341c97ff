"""Grade a free-text reply by code.

`visible` finds the answer, `mentions` the probe's values in it, and `scoring.stance` what it says of each. The rules
of each kind of probe turn that into a verdict.
"""

from lifegen.scoring.jsontext import MAX_REPLY_CHARACTERS
from lifegen.scoring.replies.grader import grade_reply
from lifegen.scoring.replies.visible import final_answer

__all__ = ["MAX_REPLY_CHARACTERS", "final_answer", "grade_reply"]
