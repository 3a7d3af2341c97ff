"""What made the audited stories. It decides the baselines, their ceilings and what the learners train on."""

from collections.abc import Mapping
from typing import Any

from attrs import frozen

from lifegen.schema.config import MAX_SEED, VEILED_MANNERS, Config
from lifegen.schema.story import Story

TRAINING_SEED = MAX_SEED
FEWEST_SAFE_DECOYS = 3


@frozen(kw_only=True)
class Origin:
    """Loose stories show only their edition, so they have no `split`."""

    edition: int = 1
    preset: str = "default"
    manners: tuple[str, ...] = ()
    decoys: int | None = None
    split: str | None = None
    training_seed: int = TRAINING_SEED

    @classmethod
    def of_options(cls, options: Mapping[str, Any]) -> "Origin":
        return cls(
            edition=options.get("edition", 1),
            preset=options["preset"],
            manners=tuple(options.get("manners", ())),
            decoys=options.get("decoys"),
            split=options["split"],
            training_seed=TRAINING_SEED - (options["seed"] == TRAINING_SEED),
        )

    @classmethod
    def of_story(cls, story: Story) -> "Origin":
        return cls(edition=2 if any(probe.query for probe in story.probes) else 1)

    @property
    def all_veiled(self) -> bool:
        return self.preset == "hard" or (bool(self.manners) and set(self.manners) <= set(VEILED_MANNERS))

    @property
    def other_split(self) -> str:
        return "test" if self.edition > 1 and self.split == "train" else "train"

    @property
    def own_split(self) -> str:
        return self.split or "all"

    def training_config(self, split: str) -> Config:
        if self.edition == 1:
            # The other presets have the default's layouts, or none to learn from.
            preset = self.preset if self.preset == "stale-facts" else "default"
            return Config(seed=self.training_seed, preset=preset, split=split)
        return Config(
            seed=self.training_seed,
            edition=self.edition,
            # A long life is several default ones, end to end.
            preset="default" if self.preset == "long" else self.preset,
            split=split,
            manners=self.manners,
            decoys=self.decoys,
            # Filler holds nothing to learn, and 0 would mean the preset's own amount.
            filler=1,
        )
