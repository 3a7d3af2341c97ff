"""Peak memory of generate, verify and score: python tests/benchmarks/memory.py --stories 50000 --workers 2

The peak is that of the largest process. The dataset goes in a temporary folder (set TMPDIR), at about 180 kB a story.
"""

import argparse
import json
from pathlib import Path
from tempfile import TemporaryDirectory

# lifegen is not imported here, since a new process starts with its parent's peak.
from measuring import LIFEGEN, cost_of


def write_reference_answers(data, answers):
    with (data / "probes.jsonl").open(encoding="utf-8") as probes, answers.open("w", encoding="utf-8") as out:
        for probe in map(json.loads, probes):
            print(json.dumps({"id": probe["probe_id"], "reply": probe["reference"]}), file=out)


def report(command, *arguments):
    cost = cost_of(LIFEGEN, command, *arguments)
    print(f"  {command:<10}{cost.peak_mb:6.0f} MB {cost.cpu_seconds:8.1f} CPU s {cost.wall_seconds:8.1f} s", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--stories", type=int, nargs="+", default=[200, 2_000], help="one size or several")
    parser.add_argument("--workers", type=int, default=1)
    args = parser.parse_args()
    for stories in args.stories:
        print(f"{stories:,} stories (goal: under 300 MB a process)", flush=True)
        with TemporaryDirectory() as folder:
            data, answers = Path(folder) / "data", Path(folder) / "answers.jsonl"
            report("generate", "--seed", 1, "--stories", stories, "--out", data, "--workers", args.workers)
            report("verify", data, "--workers", args.workers)
            write_reference_answers(data, answers)
            report("score", data, "--task", "ask", "--answers", answers)


if __name__ == "__main__":
    main()
