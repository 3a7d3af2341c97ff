"""Grade a free-text reply by code.

`visible` finds the answer, `mentions` the probe's values in it, and `scoring.stance` what it says of each. The rules
of each kind of probe turn that into a verdict.
"""
