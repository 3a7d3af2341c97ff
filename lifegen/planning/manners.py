"""The veiled manners: each tells a value in beats that are the same in every take, and a verdict that names none.

A manner gives the value of a part in each take, and the slots that tell it. Nothing beside a value can show whether it
is true, since only the verdict differs between takes.
"""

from collections.abc import Callable, Mapping, Sequence

from attrs import evolve, frozen

from lifegen.planning.beats import Beat, Claim, Detail, Known, Near, Part, When
from lifegen.planning.drafts import Draft
from lifegen.planning.offers import MONTHS, Offer, draw_handle, draw_offer
from lifegen.planning.roles import Role
from lifegen.schema.rows import Channel
from lifegen.world.regions import amount

_OFFER_CHANNELS: dict[Channel, int] = {"chat": 55, "email": 27, "tool": 18}
_CHOSEN = {Role.STATED: "picked_out", Role.IMPLIED: "chosen_lately", Role.ANNOUNCED: "chosen_ahead"}
_SHARE_WITH_LOSER = 45
_SHARE_WITH_STAY = 60
# In fifths of the region's step of money. No two values of a pool are that far apart, so a sum is never one of them.
_RISES = (3, 7, 9, 11, 13, 17, 19, 21, 23)
_STEPS = (3, 5, 7, 9, 11, 13, 15, 17)


@frozen
class Step:
    """One part to veil. `beat` is how the plot line told it, and `old` is the part that it replaces."""

    part: Part
    beat: Beat
    old: Part | None
    may_stay: bool  # Nothing later in the script counts on the change, so in one take it need not happen.
    tags: tuple[str, ...]

    @property
    def claim(self) -> Claim:
        return self.beat.claims["value"]

    @property
    def ahead(self) -> bool:
        return self.claim.role is Role.ANNOUNCED

    @property
    def dated(self) -> Claim:
        """The claim, for a manner that always gives the day."""
        return evolve(self.claim, role=Role.CHANGED) if self.claim.role is Role.IMPLIED else self.claim

    @property
    def staying(self) -> Claim:
        assert self.old is not None
        return Claim(Role.RESTATED, self.old)

    def day_ahead(self) -> When | None:
        return self.claim.day if self.ahead else Near(0, 1, 5, 30)


def list_options(draft: Draft, values: Sequence[str], *, deciding: bool) -> tuple[Beat, Offer]:
    attribute, rng, stage = draft.attribute, draft.rng, draft.stage
    measure = stage.catalogue.measures.get(attribute.name)
    offer = draft.offer = draw_offer(values, measure, stage.cast, rng, deciding=deciding, after=draft.offer)
    region = stage.supply.region
    # A table shows a year's price too, which must not be a sum that the story tracks.
    for monthly in (option.measure for option in offer.options if option.measure and offer.unit == "price"):
        yearly = region.money(region.local(monthly * MONTHS))
        if yearly not in stage.prices:
            stage.prices += (draft.reserve(yearly),)
    channel = rng.weighted(_OFFER_CHANNELS) if stage.documents else "chat"
    return draft.lead("options" if deciding else "listing", _offered(draft, values), channel, offer=offer), offer


def _offered(draft: Draft, values: Sequence[str]) -> dict[str, Claim]:
    claims = [Claim(Role.OFFERED, Known(draft.attribute, value)) for value in values]
    return {"value": claims[0]} | {f"option{place}": claim for place, claim in enumerate(claims) if place}


def apart(draft: Draft, step: Step) -> None:
    rng = draft.rng
    stays = step.may_stay and draft.takes > 2 and rng.chance(_SHARE_WITH_STAY)
    values = rng.shuffled(draft.values(draft.takes - stays))
    listed, offer = list_options(draft, values, deciding=step.old is not None)
    wording = _CHOSEN.get(step.claim.role, "chosen")
    verdicts = []
    for place in range(len(values)):
        details: dict[str, Detail] = {"handle": draw_handle(offer, place, rng)}
        if step.old is not None and rng.chance(_SHARE_WITH_LOSER):
            details["loser"] = draw_handle(offer, rng.pick([n for n in range(len(values)) if n != place]), rng)
        verdicts.append(draft.verdict(step.beat, wording, step.claim, [listed], details))
    if stays:
        verdicts.append(draft.verdict(step.beat, "stayed", step.staying, [listed]))
    # Shuffled, or in a chain each list's verdict would have the same place as the last one's.
    outcomes = rng.shuffled(zip([*values, *[""] * stays], verdicts, strict=True))
    draft.settle(step.part, [value for value, _ in outcomes], [beat for _, beat in outcomes], step.tags, step.old)


def by_reference(draft: Draft, step: Step) -> None:
    attribute, rng = draft.attribute, draft.rng
    people = draft.stage.holders(attribute, draft.takes, rng, near=attribute.depends_on("city"))
    values = draft.values(draft.takes)
    # One of them changes, so that it matters which value they had on the day.
    mover = rng.pick(people) if attribute.settled and step.old is not None and attribute.name != "diet" else None
    moves_later = not step.ahead and rng.chance(50)
    sources = [[draft.tell_of(who, value)] for who, value in zip(people, values, strict=True)]
    if mover is not None and not moves_later:
        (values[people.index(mover)],) = draft.values(1)
        sources[people.index(mover)].append(draft.tell_of(mover, values[people.index(mover)], changed=True))
    wording = "shared" if step.old is None else "copied_ahead" if step.ahead else "copied"
    verdicts = [
        draft.verdict(step.beat, wording, step.dated, told, {"model": who})
        for who, told in zip(people, sources, strict=True)
    ]
    draft.settle(step.part, values, verdicts, step.tags, within=None)
    if mover is not None and moves_later:
        draft.tell_of(mover, *draft.values(1), changed=True)


def conditional(draft: Draft, step: Step) -> None:
    values = draft.rng.shuffled(draft.values(2))
    first, second = (Claim(Role.PENDING, Known(draft.attribute, value)) for value in values)
    case = draft.rng.between(0, 2**30)
    condition = draft.lead("condition", {"value": first, "second": second}, "chat", case=case)
    change = Claim(Role.ANNOUNCED, step.part, day=step.day_ahead())
    verdicts = [
        draft.verdict(step.beat, "condition", claim, [condition], {"case": case, "outcome": outcome}, "email")
        for outcome, claim in enumerate((change, change, step.staying))
    ]
    draft.settle(step.part, [*values, ""], verdicts, step.tags, step.old)


def through_another(draft: Draft, step: Step) -> None:
    assert step.old is not None
    olds, news = draft.columns[step.old], draft.values(draft.takes)
    pairs = draft.rng.shuffled(zip(olds, news, strict=True))
    offered = _offered(draft, [value for pair in pairs for value in pair]).values()
    named = {f"option{place}": claim for place, claim in enumerate(offered)}
    change = Claim(Role.ANNOUNCED, step.part, day=step.day_ahead())
    verdicts = [
        draft.verdict(step.beat, "handover", change, draft.sources_of(step.old, take), {}, "email", named)
        for take in range(draft.takes)
    ]
    draft.settle(step.part, news, verdicts, step.tags, within=None)


def relative(draft: Draft, step: Step) -> None:
    assert step.old is not None
    rng, region = draft.rng, draft.stage.supply.region
    sign = 1 if draft.attribute.rising or rng.chance(55) else -1
    steps = [region.money_step // 5 * n for n in rng.shuffled(_RISES if draft.attribute.rising else _STEPS)]
    wording = ("raised" if sign > 0 else "lowered") + "_ahead" * step.ahead
    sums, verdicts = [], []
    for take, old in enumerate(draft.columns[step.old]):
        size, floated = steps[take], steps[take - 1]
        sums.append(draft.reserve(region.money(amount(old) + sign * size)))
        miscounts = [amount(old) + sign * floated, *(amount(v) + sign * size for v in draft.named if v != old)]
        details = {"step": region.money(size), "other_step": region.money(floated)}
        verdict = draft.verdict(step.beat, wording, step.dated, draft.sources_of(step.old, take), details)
        verdict.miscounts = tuple(map(region.money, miscounts[: draft.takes - 1]))
        verdicts.append(verdict)
    draft.settle(step.part, sums, verdicts, step.tags, within=None)


MANNERS: Mapping[str, Callable[[Draft, Step], None]] = {
    manner.__name__: manner for manner in (apart, by_reference, conditional, through_another, relative)
}
