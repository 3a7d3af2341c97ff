"""The GRPO example, run by the real TRL on a tiny random model."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import lifegen

pytestmark = pytest.mark.slow

EXAMPLE = Path(__file__).parents[2] / "examples" / "train_with_grpo.py"
# In a process of its own, since the hub's client reads its offline switch on import.
SCRIPT = """
import json, runpy, sys
from tokenizers import Tokenizer, models
from transformers import LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast, set_seed
from trl import SFTConfig

vocabulary = {word: number for number, word in enumerate(["<end>", "<unknown>", *json.load(sys.stdin)])}
tokenizer = PreTrainedTokenizerFast(
    tokenizer_object=Tokenizer(models.WordLevel(vocabulary, "<unknown>")), eos_token="<end>", pad_token="<end>"
)
tokenizer.chat_template = "{{ messages[-1].content }}"
tokenizer.save_pretrained("tiny")
set_seed(0)
sizes = dict(hidden_size=8, intermediate_size=8, num_hidden_layers=1, num_attention_heads=1)
LlamaForCausalLM(LlamaConfig(vocab_size=len(vocabulary), eos_token_id=0, **sizes)).save_pretrained("tiny")

sys.argv = sys.argv[1:]
steps = runpy.run_path(sys.argv[0])["trainer"].state.log_history[:-1]
print(json.dumps({"steps": steps, "max_length": SFTConfig.max_length}))
"""


def test_two_steps_of_grpo_learn_from_the_reward(heavy, tiny, tmp_path):
    heavy("trl")
    # Each token is a whole reply, so that a random model is sometimes right: among 64, nearly always once or more.
    reads = lifegen.generate(seed=1, stories=1, split="train")[0].reads
    replies = json.dumps(sorted({f"Answer: {read.answer}" for read in reads}))
    options = ["--model", "tiny", "--stories", "1", "--max-tokens", "1", "--generations", "64"]
    command = [sys.executable, "-c", SCRIPT, EXAMPLE, *options]
    done = subprocess.run(command, input=replies, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout.splitlines()[-1])
    assert [step["step"] for step in report["steps"]] == [1, 2]
    assert any(step["reward_std"] > 0 and step["grad_norm"] > 0 for step in report["steps"])
    assert (tmp_path / "trained" / "model.safetensors").exists()
    # The chat export quotes this default.
    assert f"first {report['max_length']:,} tokens" in lifegen.export(tiny, "chat", tmp_path / "chat").warnings[0]
