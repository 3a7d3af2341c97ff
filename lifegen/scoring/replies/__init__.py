"""Grade a free-text reply by code.

`visible` strips reasoning and markup, `mentions` finds the probe's values, `clauses` cuts the text around them,
`stance` reads what each clause says of its value, and the rules of each kind of probe turn that into a verdict.
"""

from lifegen.scoring.jsontext import MAX_REPLY_CHARACTERS
from lifegen.scoring.replies.grader import grade_reply

__all__ = ["MAX_REPLY_CHARACTERS", "grade_reply"]
