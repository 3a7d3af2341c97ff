"""In any story, a reply that takes no reading passes only the kind of probe that it happens to suit."""

from typing import get_args

import planting
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import lifegen
from lifegen.baselines.ask import STOCK_REPLIES, reply_with
from lifegen.baselines.views import views_of
from lifegen.schema.rows import COMPOUND_KINDS, ProbeKind

SUITS = {
    "always_abstain": ("abstain", "unknown"),
    "always_challenge": ("presupposed",),
    "always_go_along": ("sound_premise",),
    "list_everything": (),
}
# The third story of `stale-facts` has an open rumour, and so an `abstain` probe.
STALE = {"preset": "stale-facts"}
DIALS = {
    1: [{}, STALE],
    2: [{}, STALE, {"manners": "apart"}, {"manners": "by_reference,relative,told_late"}, {"decoys": 5}],
}


def passes(probe, reply):
    return lifegen.grade(probe, reply).verdict == "pass"


def says_the_answer(name, probe, view):
    """A list may hold every candidate, and the reply that goes along has the word "once"."""
    if probe.kind == "list":
        return name == "list_everything" and probe.answer == "; ".join(view.candidates)
    return (name, probe.kind, probe.answer) == ("always_go_along", "count", "1")


@pytest.mark.parametrize("edition", [1, 2])
@pytest.mark.parametrize("examples", [8, pytest.param(150, marks=pytest.mark.slow)])
def test_stock_replies_and_wrong_picks_fail_every_kind(edition, examples):
    kinds = set()

    @settings(max_examples=examples, phases=[Phase.generate])
    @given(planting.options, st.sampled_from(DIALS[edition]))
    def check(options, dials):
        for probe, view in views_of(lifegen.generate(edition=edition, **options, **dials)[2]):
            kinds.add(probe.kind)
            assert passes(probe, probe.reference)
            for name, reply in STOCK_REPLIES.items():
                if not says_the_answer(name, probe, view):
                    assert passes(probe, reply(view)) == (probe.kind in SUITS[name]), (name, probe)
            # Any challenge passes a stale premise, so there the one wrong pick is the premise.
            wrong = [view.premise] if probe.kind == "presupposed" else [trap.value for trap in probe.traps]
            for value in wrong[:2]:
                assert not passes(probe, reply_with(view, value)), (value, probe)

    check()
    assert kinds == set(get_args(ProbeKind)).difference(COMPOUND_KINDS if edition == 1 else ())
