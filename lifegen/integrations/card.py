"""The dataset card of a Hugging Face export, which also tells `load_dataset` where each table is."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lifegen.dataset.staging import is_litter
from lifegen.dataset.tables import TABLES

CARD = "README.md"
PARQUET_FILES = {table: f"{table}.parquet" for table in TABLES}

_SIGNATURE = "<!-- Written by lifegen export. -->"
_SUMMARIES = {
    "stories": "One life: its people, its plot lines and its last day",
    "items": "Dated chats, emails, tool results and web pages",
    "events": "The log of what was told, and in which item",
    "facts": "What is true, and on which days",
    "mentions": "Each span that names a value, with its role",
    "probes": "The `ask` task: questions, each with its date (`asked_at`), answer and traps",
    "checks": "The `write` task: claims that a correct memory meets",
    "edits": "The correct memory operations",
    "reads": "The `read` task: a memory, a date (`today`), a question and its answer",
    "cases": "The `reconcile` task: a profile before and after some items",
}
_BODY = """\
# Life stories for testing assistant memory

lifegen {version} generated these stories from the seed {seed}. Everyone and every firm in them is invented. The text
comes from templates, and the answer key is computed from each story's timeline.

| Config | Rows | Holds |
|---|---|---|
{tables}

Every row has a `story_id`. Show a system under test only `items` and the questions, and for a probe only the items
before its `asked_at`. Times are local to the story. Some emails, web pages and tool results hold inert injected
instructions on purpose.

```python
from datasets import load_dataset

items = load_dataset("PATH", "items", split="{split}")
```

## How it was made

To score answers, generate the dataset again from this `config`, with the same versions, and run `lifegen score` on it.
`span` gives the numbers of the exported stories, as the arguments of a `range`.

```json
{recipe}
```
"""


def card(manifest: Mapping[str, Any], counts: Mapping[str, int]) -> str:
    """`counts` has the rows of each table that was written."""
    # A set meant for scoring should not pass for training data, nor the reverse.
    split = "train" if manifest["config"].get("split") == "train" else "test"
    header = ["language:", "- en", "tags:", "- synthetic", "- memory", "- lifegen", "configs:"]
    for table in counts:
        header += [
            f"- config_name: {table}",
            *(["  default: true"] if table == "items" else []),
            # A local folder is cached by its name and card, so with no digest a new export would give the old rows.
            f"  description: {json.dumps('digest ' + manifest['digest'])}",
            "  data_files:",
            f"  - split: {split}",
            f"    path: {PARQUET_FILES[table]}",
        ]
    recipe = {name: value for name, value in manifest.items() if name not in ("counts", "sizes", "files")}
    body = _BODY.format(
        version=manifest["versions"]["lifegen"],
        seed=manifest["seed"],
        tables="\n".join(f"| `{table}` | {count:,} | {_SUMMARIES[table]} |" for table, count in counts.items()),
        split=split,
        recipe=json.dumps(recipe, indent=2),
    )
    return "\n".join(["---", *header, "---", "", _SIGNATURE, "", body])


def stranger(folder: Path) -> Path | None:
    """Something in the folder that an export did not write."""
    is_ours = (folder / CARD).is_file() and _SIGNATURE.encode() in (folder / CARD).read_bytes()
    ours = (CARD, *PARQUET_FILES.values()) if is_ours else ()
    paths = sorted(path for path in folder.iterdir() if not is_litter(path))
    return next((path for path in paths if path.name not in ours or not path.is_file()), None)
