"""Train a model to answer from a dated memory, with TRL's GRPO and `lifegen.reward`.

It needs `pip install ".[train]"`. The defaults take two steps on a CPU, which shows only that the parts fit.
"""

import argparse

from datasets import Dataset
from trl import GRPOConfig, GRPOTrainer

import lifegen
from lifegen.harness.prompts import read_messages

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
parser.add_argument("--stories", type=int, default=8)
parser.add_argument("--steps", type=int, default=2)
parser.add_argument("--generations", type=int, default=4, help="replies drawn for each prompt")
parser.add_argument("--max-tokens", type=int, default=32)
parser.add_argument("--out", default="trained")
options = parser.parse_args()

# The train split keeps back the test split's wordings. For probes, use `story.probes` and `ask_messages`.
data = lifegen.generate(seed=1, stories=options.stories, split="train")
reads = {read.read_id: read for story in data for read in story.reads}


def lifegen_reward(completions, read_id, **_):
    """TRL passes each of the dataset's other columns by its name, with a value for each completion."""
    return [lifegen.reward(reads[key], reply[-1]["content"]) for key, reply in zip(read_id, completions, strict=True)]


trainer = GRPOTrainer(
    model=options.model,
    reward_funcs=lifegen_reward,
    train_dataset=Dataset.from_list([{"prompt": read_messages(read), "read_id": key} for key, read in reads.items()]),
    args=GRPOConfig(
        output_dir=options.out,
        max_steps=options.steps,
        num_generations=options.generations,
        per_device_train_batch_size=1,
        gradient_accumulation_steps=options.generations,
        max_completion_length=options.max_tokens,
        bf16=False,
        logging_steps=1,
    ),
)
trainer.train()
trainer.save_model()
