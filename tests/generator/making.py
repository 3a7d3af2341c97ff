"""Stories for the generator's tests."""

from datetime import date
from functools import lru_cache

from hypothesis import strategies as st

from lifegen.dataset.maker import StoryMaker
from lifegen.schema.config import Config

seeds = st.integers(0, 2**40)
starts = st.sampled_from([date(2027, 1, 4), date(2027, 11, 20), date(2028, 2, 29), date(2031, 12, 31)])


@lru_cache(maxsize=400)
def story_of(seed, index=0, **options):
    return StoryMaker(Config(seed=seed, **options)).story(index)


def stories_of(seed, count, **options):
    maker = StoryMaker(Config(seed=seed, **options))
    return [maker.story(index) for index in range(count)]


@st.composite
def stories(draw):
    preset = draw(st.sampled_from(["default", "default", "default", "stale-facts", "passport"]))
    return story_of(draw(seeds), draw(st.integers(0, 2)), preset=preset, start=draw(starts))


def text_of(item):
    return "\n".join(turn.text for turn in item.turns)
