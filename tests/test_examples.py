import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parent.parent / "examples"
# It needs PyTorch, and has a slow test of its own.
TRAINING = EXAMPLES / "train_with_grpo.py"


@pytest.mark.parametrize(
    "example", sorted({*EXAMPLES.glob("*.py")} - {TRAINING, *EXAMPLES.glob("test_*.py")}), ids=lambda path: path.stem
)
def test_example_runs(example, tmp_path):
    run = subprocess.run([sys.executable, example], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert run.stdout.strip()


def test_a_store_under_pytest_takes_under_40_lines():
    assert len((EXAMPLES / "test_store.py").read_text().splitlines()) < 40


def test_a_plot_line_with_its_templates_takes_under_60_lines():
    assert sum(len(path.read_text().splitlines()) for path in EXAMPLES.glob("new_plotline.*")) < 60
