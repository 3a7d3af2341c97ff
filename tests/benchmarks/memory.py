"""Peak memory of generate, verify and score: python tests/benchmarks/memory.py --stories 50000 --workers 2

The peak is that of the largest process.
The dataset goes in a temporary folder (set TMPDIR), at up to 300 kB a default story.
Further flags, such as `--edition 2`, go to `lifegen generate`.
Each task is scored on the key's own answers, and `write`, which has the most verdicts, is printed as JSON.
"""

import argparse
import json
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

# Only other processes import lifegen, since a new process starts with its parent's peak.
from measuring import LIFEGEN, cost_of

FLAGS_BY_TASK = {"ask": [], "write": ["--json"], "read": [], "reconcile": []}


def write_reference_answers(data, folder):
    import lifegen

    with ExitStack() as stack:
        files = {task: stack.enter_context((folder / task).open("w", encoding="utf-8")) for task in FLAGS_BY_TASK}
        for story in lifegen.load(data):
            answers = {
                "ask": [{"id": probe.probe_id, "reply": probe.reference} for probe in story.probes],
                "write": [{"id": story.story_id, "passport": [e.row() for e in lifegen.correct_passport(story)]}],
                "read": [{"id": read.read_id, "reply": read.answer} for read in story.reads],
                "reconcile": [{"id": case.case_id, "reply": json.dumps(dict(case.after))} for case in story.cases],
            }
            for task, rows in answers.items():
                files[task].writelines(f"{json.dumps(row)}\n" for row in rows)


def report(name, *arguments):
    cost = cost_of(*LIFEGEN, *arguments)
    print(f"  {name:<20}{cost.peak_mb:6.0f} MB {cost.cpu_seconds:8.1f} CPU s {cost.wall_seconds:8.1f} s", flush=True)


def report_score(data, folder, task):
    flags = FLAGS_BY_TASK[task]
    report(" ".join(["score", task, *flags]), "score", data, "--task", task, "--answers", folder / task, *flags)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--stories", type=int, nargs="+", default=[200, 2_000], help="one size or several")
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--only-generate", action="store_true")
    args, options = parser.parse_known_args()
    for stories in args.stories:
        print(f"{stories:,} stories (goal: under 300 MB a process)", flush=True)
        with TemporaryDirectory() as name:
            folder, data = Path(name), Path(name) / "data"
            flags = ["--seed", 1, "--stories", stories, "--out", data, "--workers", args.workers, *options]
            report("generate", "generate", *flags)
            if args.only_generate:
                continue
            report("verify", "verify", data, "--workers", args.workers)
            with ProcessPoolExecutor(1) as pool:
                pool.submit(write_reference_answers, data, folder).result()
            with ThreadPoolExecutor(args.workers) as pool:
                list(pool.map(partial(report_score, data, folder), FLAGS_BY_TASK))


if __name__ == "__main__":
    main()
