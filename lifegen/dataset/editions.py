"""Every edition, as a record of its choices. A released record, and all that it names, never changes."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from attrs import frozen

from lifegen.dataset.presets import FIRST_SHAPES, SECOND_SHAPES
from lifegen.keys.examining import examine, paired
from lifegen.keys.probes import write_probes
from lifegen.planning.asking import questions_along_the_way
from lifegen.planning.conventions import Conventions
from lifegen.planning.plan import Plan
from lifegen.planning.shape import Shape
from lifegen.render.asides import write_asides
from lifegen.render.bank import Bank
from lifegen.render.deck import SecondBank
from lifegen.render.items import Brief, Text
from lifegen.render.lives import write_life
from lifegen.scenes import home, work
from lifegen.schema.config import SINCE_EDITION_2
from lifegen.schema.rows import Probe
from lifegen.world.attributes import ATTRIBUTES
from lifegen.world.catalogue import Catalogue
from lifegen.world.regions import REGIONS
from lifegen.world.stream import Stream
from lifegen.world.values import Supply
from lifegen.world.wider import WIDER, WiderSupply


@frozen(kw_only=True)
class Edition:
    number: int
    lacks_options: tuple[str, ...]
    ids_follow_plugins: bool = False  # Other values in a plug-in give other ids.
    catalogue: Catalogue
    shapes: Mapping[str, Shape]
    conventions: Conventions
    bank: Callable[[str, Sequence[Path]], Bank]
    write: Callable[[Plan, Brief, Stream], Text]
    probe_writer: Callable[[Plan, Brief, Stream], list[Probe]]
    # Links a story's probes to its twin's. With none, the writer has done so.
    pairer: Callable[[Sequence[Probe], Sequence[Probe]], list[Probe]] | None = None


EDITIONS = {
    1: Edition(
        number=1,
        lacks_options=("edition", *SINCE_EDITION_2),
        catalogue=Catalogue(ATTRIBUTES, REGIONS),
        shapes=FIRST_SHAPES,
        conventions=Conventions(
            supply=Supply,
            relations=("sister", "brother", "cousin", "cousin", "aunt", "uncle", "friend", "friend", "old friend"),
            cast_size=6,
            filler_channels={"chat": 70, "email": 15, "tool": 8, "web": 7},
            gossip=50,
            gossip_about=(
                "city",
                "employer",
                "diet",
                "bank",
                "grocery_budget",
                "hot_drink",
                "music",
                "birthday",
                "goal",
                "allergy",
            ),
        ),
        bank=Bank,
        write=write_asides,
        probe_writer=write_probes,
    ),
    2: Edition(
        number=2,
        lacks_options=(),
        ids_follow_plugins=True,
        catalogue=WIDER,
        shapes=SECOND_SHAPES,
        conventions=Conventions(
            supply=WiderSupply,
            relations=("sister", "brother", "cousin", "cousin", "aunt", "uncle", "old friend", "old friend"),
            cast_size=6,
            nearby=("friend", "friend", "friend", "neighbour"),
            colleagues=("colleague", "colleague"),
            filler_channels={"chat": 78, "email": 14, "tool": 4, "web": 4},
            gossip=18,
            # No sums or days, which a scene could name by chance.
            gossip_about=("city", "employer", "diet", "bank", "hot_drink", "music", "goal", "allergy"),
            leeway=4,
            shares_dependants=True,
            days_bind_beats=True,
            further_moves=3,
            asker=questions_along_the_way,
            decoy_keeps_role=True,
            twins_always_differ=True,
            checks_decoys=True,
            unchecked_states=("disruption",),
            profile_starts_full=True,
        ),
        bank=SecondBank,
        write=partial(write_life, (*home.SCENES, *work.SCENES)),
        probe_writer=examine,
        pairer=paired,
    ),
}
