"""Seeded life stories with true timelines, for testing AI-assistant memory."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lifegen.baselines.auditing import audit as audit
    from lifegen.dataset.api import generate as generate
    from lifegen.dataset.api import load as load
    from lifegen.dataset.sequence import Dataset as Dataset
    from lifegen.dataset.verifying import verify as verify
    from lifegen.harness.api import run as run
    from lifegen.harness.comparing import compare as compare
    from lifegen.harness.folder import Run as Run
    from lifegen.harness.memories import Memory as Memory
    from lifegen.integrations.exporting import export as export
    from lifegen.keys.edits import correct_passport as correct_passport
    from lifegen.schema.config import Config as Config
    from lifegen.schema.errors import LifegenError as LifegenError
    from lifegen.schema.passport import apply_operations as apply_operations
    from lifegen.schema.rows import Check as Check
    from lifegen.schema.rows import Item as Item
    from lifegen.schema.rows import Probe as Probe
    from lifegen.schema.story import Story as Story
    from lifegen.scoring.grading import grade as grade
    from lifegen.scoring.grading import reward as reward
    from lifegen.scoring.scorer import score as score
    from lifegen.scoring.scores import Score as Score
    from lifegen.scoring.verdict import Grade as Grade
    from lifegen.scoring.write import batches as batches
    from lifegen.scoring.write import score_batch as score_batch

# Each public name and its module, imported on first use so that `import lifegen` stays light.
_PUBLIC = {
    "Check": "lifegen.schema.rows",
    "Config": "lifegen.schema.config",
    "Dataset": "lifegen.dataset.sequence",
    "Grade": "lifegen.scoring.verdict",
    "Item": "lifegen.schema.rows",
    "LifegenError": "lifegen.schema.errors",
    "Memory": "lifegen.harness.memories",
    "Probe": "lifegen.schema.rows",
    "Run": "lifegen.harness.folder",
    "Score": "lifegen.scoring.scores",
    "Story": "lifegen.schema.story",
    "apply_operations": "lifegen.schema.passport",
    "audit": "lifegen.baselines.auditing",
    "batches": "lifegen.scoring.write",
    "compare": "lifegen.harness.comparing",
    "correct_passport": "lifegen.keys.edits",
    "export": "lifegen.integrations.exporting",
    "generate": "lifegen.dataset.api",
    "grade": "lifegen.scoring.grading",
    "load": "lifegen.dataset.api",
    "reward": "lifegen.scoring.grading",
    "run": "lifegen.harness.api",
    "score": "lifegen.scoring.scorer",
    "score_batch": "lifegen.scoring.write",
    "verify": "lifegen.dataset.verifying",
}

__version__: str

# Hidden from type checkers, which would otherwise let any misspelt name through.
if not TYPE_CHECKING:
    __all__ = sorted(_PUBLIC)

    def __getattr__(name: str) -> Any:
        if name == "__version__":
            return import_module("importlib.metadata").version("lifegen")
        if name not in _PUBLIC:
            raise AttributeError(f"module 'lifegen' has no attribute {name!r}")
        return getattr(import_module(_PUBLIC[name]), name)


def __dir__() -> list[str]:
    return sorted([*_PUBLIC, "__version__"])
