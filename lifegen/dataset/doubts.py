"""Warn of options that are accepted, and give something else than their user is likely to expect."""

from contextlib import suppress

from attrs import evolve

from lifegen.dataset.maker import StoryMaker
from lifegen.schema.errors import ConfigError, LifegenError, warn

_FIRST_YEAR_OF_THE_TEXT = 2010


def warn_of_doubts(maker: StoryMaker) -> None:
    config = maker.config
    if config.start.year < _FIRST_YEAR_OF_THE_TEXT:
        warn(f"The stories start in {config.start.year}, but their people have today's phones, email and assistants.")
    if config.twins and not maker.edition.conventions.twins_always_differ:
        # A fault in planning is reported when its story is asked for.
        with suppress(LifegenError):
            if not any(subject.candidates for subject in maker.plan(0).subjects):
                warn("These options lay out no decoys, so twins may be exact copies. In edition 2 they always differ.")
    if not maker.shape.documents:
        for name in config.plotlines:
            try:
                StoryMaker(evolve(config, plotlines=(name,))).plan(0)
            except ConfigError:
                warn(f"The plot line {name} does not suit the preset {config.preset}, which has chats alone.")
