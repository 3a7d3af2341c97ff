"""Ready prompts with their correct replies, as JSON Lines of chat messages."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from pathlib import Path

import orjson

from lifegen.harness.prompts import Messages, ask_messages, read_messages, reconcile_messages, words, write_messages
from lifegen.integrations.output import Written
from lifegen.schema.story import Story
from lifegen.scoring.write import batches

LIMITS = (
    "Each row holds one correct reply, and no aliases, traps or checks. Grade other replies with `lifegen score`.",
    "The last message of a row is that reply: drop it before you prompt a system.",
    "A write or reconcile prompt starts from the correct memory, so a system's mistakes do not carry over.",
)

_TRL_MAX_LENGTH = 1024
# Far under the usual four: a memory is mostly dates, and some tokenizers spend a token on each digit.
_FEWEST_BYTES_A_TOKEN = 2.25


def write(stories: Iterable[Story], path: Path, tasks: Sequence[str]) -> Written:
    counts = Counter(dict.fromkeys(tasks, 0))
    longest = 0
    with path.open("wb") as file:
        for story in stories:
            for task in tasks:
                for key, step, prompt, reply in _examples(story, task):
                    messages = [*prompt, {"role": "assistant", "content": reply}]
                    row = {"id": key, "story_id": story.story_id, "task": task, "step": step, "messages": messages}
                    file.write(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE))
                    counts[task] += 1
                    longest = max(longest, sum(len(message["content"].encode()) for message in messages))
    return Written({f"{task} prompts": count for task, count in counts.items()}, _length_warnings(longest))


def _length_warnings(longest: int) -> tuple[str, ...]:
    needed = ceil(longest / _FEWEST_BYTES_A_TOKEN / _TRL_MAX_LENGTH) * _TRL_MAX_LENGTH
    if needed <= _TRL_MAX_LENGTH:
        return ()
    return (
        f"TRL's SFTTrainer keeps a row's first {_TRL_MAX_LENGTH:,} tokens by default, and the reply comes last. "
        f"The longest row has {longest:,} bytes of text, so set max_length={needed}, or None.",
    )


def _examples(story: Story, task: str) -> Iterator[tuple[str, int, Messages, str]]:
    """Each one's id, step, prompt and correct reply."""
    if task == "ask":
        for probe in story.probes:
            yield probe.probe_id, 0, ask_messages(story, probe), probe.reference
    elif task == "write":
        for batch in batches(story):
            # The prompt asks for no source, so a tuned model should not learn to give one.
            operations = [{name: each[name] for name in each if name != "source"} for each in batch.operations]
            reply = json.dumps(operations, ensure_ascii=False)
            yield story.story_id, batch.index, write_messages(batch.before, batch.items), reply
    elif task == "read":
        for read in story.reads:
            yield read.read_id, 0, read_messages(read), words("export.read_reply", answer=read.answer)
    else:
        for case in story.cases:
            yield case.case_id, case.step, reconcile_messages(story, case), json.dumps(case.after, ensure_ascii=False)
