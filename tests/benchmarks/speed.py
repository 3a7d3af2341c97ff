"""How fast stories are made: python tests/benchmarks/speed.py [text] [startup] [workers] [scaling]

Each figure is the median of interleaved rounds, with their range. `text` needs the `bench` extra.
`startup` and `workers` read the wall clock, so they need a quiet machine.
"""

import argparse
import os
import platform
import sys
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import jinja2
import orjson
from measuring import LIFEGEN, cost_of, interleaved, ratios, show

import lifegen

STORIES = 200  # Too many for the dataset to keep, as in a large run.
PUZZLES = 10_000
RENDERINGS = 50_000
STORIES_FOR_WORKERS = 1_000
BARE_TEMPLATE = (
    "I moved to {{ city }} on {{ day }} March, and {{ friend }} is coming to see the new flat. "
    "Could you plan a weekend for the two of us, with one long walk and somewhere quiet to eat?"
)


def saved(**options):
    """The CPU seconds that a dataset takes to make and write, and the bytes of text in its items."""
    with TemporaryDirectory() as folder:
        out = Path(folder) / "data"
        began = time.process_time()
        lifegen.generate(**options).save(out)
        seconds = time.process_time() - began
        items = map(orjson.loads, (out / "items.jsonl").read_bytes().splitlines())
        return seconds, sum(len(turn["text"].encode()) for item in items for turn in item["turns"])


def rate_of(texts):
    began = time.process_time()
    size = sum(len(text.encode()) for text in texts)
    return size / 1e6 / (time.process_time() - began)


def text(rounds):
    """Text per CPU second"""
    try:
        import reasoning_gym
    except ImportError:
        sys.exit('The text benchmark needs reasoning-gym: pip install ".[bench]"')
    template = jinja2.Template(BARE_TEMPLATE)

    def puzzles(seed):
        # Puzzle i is drawn from seed + i, so these rounds share none.
        dataset = reasoning_gym.create_dataset("family_relationships", size=PUZZLES, seed=seed * PUZZLES)
        return rate_of(puzzle["question"] + puzzle["answer"] for puzzle in dataset)

    def bare(_):
        return rate_of(template.render(city="Leeds", day=n % 31 + 1, friend="Ana") for n in range(RENDERINGS))

    stories, theirs, jinja = interleaved(rounds, lambda seed: saved(seed=seed, stories=STORIES), puzzles, bare)
    ours = [size / 1e6 / seconds for seconds, size in stories]
    show("lifegen, with every key, to disk", ours, "MB/s")
    show("family_relationships, in memory", theirs, "MB/s")
    show("bare Jinja, in memory", jinja, "MB/s")
    show("lifegen / family_relationships (goal: 1)", ratios(ours, theirs), "times")
    show("one story", [1000 * seconds / STORIES for seconds, _ in stories], "ms")
    show("its item text", [size / 1000 / STORIES for _, size in stories], "kB")


def wall_of_generate(seed, *flags, env):
    with TemporaryDirectory() as folder:
        out = Path(folder) / "data"
        return cost_of(LIFEGEN, "generate", "--seed", seed, "--out", out, *flags, env=env).wall_seconds


def with_bytecode_in(folder):
    """An environment in which Python keeps its bytecode, as it does for an installed package."""
    return {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": folder}


def startup(rounds):
    """A new process, by the wall clock"""
    with TemporaryDirectory() as cache:
        env = with_bytecode_in(cache)
        ours, imports = interleaved(
            rounds,
            lambda seed: wall_of_generate(seed, "--stories", 16, env=env),
            lambda _: cost_of(sys.executable, "-c", "import jinja2, faker, attrs", env=env).wall_seconds,
        )
    show("lifegen generate, 16 stories", ours, "s")
    show("import jinja2, faker, attrs", imports, "s")
    show("ratio (goal: 8 at most)", ratios(ours, imports), "times")


def workers(rounds):
    """Two workers against one, by the wall clock"""
    with TemporaryDirectory() as cache:
        env = with_bytecode_in(cache)

        def wall(count, seed):
            stories = STORIES_FOR_WORKERS if seed else 16  # Round 0 has only the bytecode to warm.
            return wall_of_generate(seed, "--stories", stories, "--workers", count, env=env)

        one, two = interleaved(rounds, partial(wall, 1), partial(wall, 2))
    show(f"{STORIES_FOR_WORKERS:,} stories, one worker", one, "s")
    show(f"{STORIES_FOR_WORKERS:,} stories, two workers", two, "s")
    show("speed-up (goal: 1.6 at least)", ratios(one, two), "times")


def scaling(rounds):
    """The CPU cost of ten times as much (goal: 12 at most)"""

    def compare(name, small, **options):
        def seconds(size, seed):
            return saved(seed=seed, **options, **{name: size})[0]

        less, more = interleaved(rounds, partial(seconds, small), partial(seconds, 10 * small))
        show(f"{name}, from {small:,} to {10 * small:,}", ratios(more, less), "times")

    compare("stories", 20)
    compare("items", 50, stories=8)
    compare("items", 500, stories=1)


BENCHMARKS = {benchmark.__name__: benchmark for benchmark in (text, startup, workers, scaling)}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", help="the benchmarks to run; all by default")
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()
    if args.rounds < 1 or not set(args.names) <= set(BENCHMARKS):
        parser.error(f"give at least one round, and names from: {', '.join(BENCHMARKS)}")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    for name in args.names or BENCHMARKS:
        print(f"{BENCHMARKS[name].__doc__}; load average {os.getloadavg()[0]:.1f}")
        BENCHMARKS[name](args.rounds)


if __name__ == "__main__":
    main()
