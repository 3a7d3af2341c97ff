"""How fast stories are made: python tests/benchmarks/speed.py [text] [startup] [workers] [scaling]

Each figure is the median of interleaved rounds, with their range. `text` needs the `bench` extra.
`workers` reads the wall clock, so it needs a quiet machine.
"""

import argparse
import os
import platform
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import partial
from importlib.util import find_spec
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import orjson

# lifegen is imported late, so that a process can take it from another checkout.
from measuring import LIFEGEN, cost_of, interleaved, ratios, show

EDITIONS = (1, 2)
TURNS = 5  # to a round of `text`. They are short, since a shared machine's speed drifts within seconds.
STORIES = 20  # to a turn
PUZZLES = 5_000
STORIES_FOR_WORKERS = 500
BARE_IMPORTS = "import jinja2, faker, attrs"


def saved(first=None, **options):
    """The CPU seconds that a dataset takes to make and write, and the bytes of text in its items."""
    import lifegen

    with TemporaryDirectory() as folder:
        out = Path(folder) / "data"
        began = time.process_time()
        lifegen.generate(**options)[:first].save(out)
        seconds = time.process_time() - began
        items = map(orjson.loads, (out / "items.jsonl").read_bytes().splitlines())
        return seconds, sum(len(turn["text"].encode()) for item in items for turn in item["turns"])


def stories(seed, **options):
    # From a dataset too large to keep its stories.
    return saved(STORIES, seed=seed, stories=100_000, **options)


def puzzles(seed):
    """The same for the peer, which writes nothing."""
    import reasoning_gym

    # Puzzle i is drawn from seed + i, so these rounds share none.
    dataset = reasoning_gym.create_dataset("family_relationships", size=PUZZLES, seed=seed * PUZZLES)
    began = time.process_time()
    size = sum(len((puzzle["question"] + puzzle["answer"]).encode()) for puzzle in dataset)
    return time.process_time() - began, size


def prefer(checkout):
    if checkout:
        sys.path.insert(0, str(checkout.resolve()))


def text(args):
    """Text per CPU second"""
    if not find_spec("reasoning_gym"):
        sys.exit('The text benchmark needs reasoning-gym: pip install ".[bench]"')
    with ExitStack() as stack:

        def apart(trial, checkout=None):
            """Each has a process to itself, so that none pays for another's heap."""
            pool = stack.enter_context(ProcessPoolExecutor(1, get_context("spawn"), prefer, (checkout,)))
            return lambda seed: pool.submit(trial, seed).result()

        trials = {"family_relationships": apart(puzzles), "edition 2": apart(partial(stories, edition=2))}
        trials["edition 1"] = apart(stories)
        if args.against:
            trials["edition 1, other checkout"] = apart(stories, args.against)
        costs = dict(zip(trials, interleaved(TURNS * args.rounds, *trials.values()), strict=True))
    rates = {name: [size / 1e6 / seconds for seconds, size in rounds] for name, rounds in costs.items()}
    for name, figures in rates.items():
        show(name, figures, "MB/s")
    for name in (f"edition {edition}" for edition in EDITIONS):
        show(f"{name}, one story", [1000 * seconds / STORIES for seconds, _ in costs[name]], "ms")
        show(f"{name}, its item text", [size / 1000 / STORIES for _, size in costs[name]], "kB")
        show(f"{name} / family_relationships (goal: 1)", ratios(rates[name], rates["family_relationships"]), "times")
    if args.against:
        show("edition 1 / other checkout", ratios(rates["edition 1"], rates["edition 1, other checkout"]), "times")


def cost_of_generate(seed, *flags, env):
    with TemporaryDirectory() as folder:
        return cost_of(*LIFEGEN, "generate", "--seed", seed, "--out", Path(folder) / "data", *flags, env=env)


def with_bytecode_in(folder):
    """An environment in which Python keeps its bytecode, as it does for an installed package."""
    return {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": folder}


def startup(args):
    """The default set from a new process, in CPU time"""
    with TemporaryDirectory() as cache:
        env = with_bytecode_in(cache)

        def default_set(edition, seed):
            return cost_of_generate(seed, "--edition", edition, env=env).cpu_seconds

        imports, *editions = interleaved(
            args.rounds,
            lambda _: cost_of(sys.executable, "-c", BARE_IMPORTS, env=env).cpu_seconds,
            *(partial(default_set, edition) for edition in EDITIONS),
        )
    show(BARE_IMPORTS, imports, "s")
    for edition, seconds in zip(EDITIONS, editions, strict=True):
        show(f"edition {edition}", seconds, "s")
        show(f"edition {edition} / imports (goal: 8 at most)", ratios(seconds, imports), "times")


def workers(args):
    """Two workers against one on edition 2, by the wall clock"""
    with TemporaryDirectory() as cache:
        env = with_bytecode_in(cache)

        def wall(count, seed):
            size = STORIES_FOR_WORKERS if seed else 16  # Round 0 has only the bytecode to warm.
            return cost_of_generate(seed, "--edition", 2, "--stories", size, "--workers", count, env=env).wall_seconds

        one, two = interleaved(args.rounds, partial(wall, 1), partial(wall, 2))
    show(f"{STORIES_FOR_WORKERS:,} stories, one worker", one, "s")
    show(f"{STORIES_FOR_WORKERS:,} stories, two workers", two, "s")
    show("speed-up (goal: 1.6 at least)", ratios(one, two), "times")


def scaling(args):
    """The CPU cost of ten times as much (goal: 12 at most)"""

    def compare(name, small, edition, preset="default", **options):
        def seconds(size, seed):
            return saved(seed=seed, edition=edition, preset=preset, **options, **{name: size})[0]

        less, more = interleaved(args.rounds, partial(seconds, small), partial(seconds, 10 * small))
        show(f"edition {edition}, {preset}, {name} {small:,} to {10 * small:,}", ratios(more, less), "times")
        show("  the larger", more, "s")

    for edition in EDITIONS:
        compare("stories", 10, edition)
        compare("items", 500, edition, stories=1)
        compare("filler", 200_000, edition, stories=1)
    compare("filler", 200_000, 2, "hard", stories=1)


BENCHMARKS = {benchmark.__name__: benchmark for benchmark in (text, startup, workers, scaling)}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", help="the benchmarks to run; all by default")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="compare edition 1 with another checkout's")
    args = parser.parse_args()
    if args.rounds < 1 or not set(args.names) <= set(BENCHMARKS):
        parser.error(f"give at least one round, and names from: {', '.join(BENCHMARKS)}")
    if args.against and not (args.against / "lifegen" / "__init__.py").is_file():
        parser.error(f"{args.against} is not a checkout of lifegen")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    for name in args.names or BENCHMARKS:
        print(f"{BENCHMARKS[name].__doc__}; load average {os.getloadavg()[0]:.1f}")
        BENCHMARKS[name](args)


if __name__ == "__main__":
    main()
