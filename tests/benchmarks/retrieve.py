"""Search indexes on the retrieve task: python tests/benchmarks/retrieve.py default hard long --runs runs --chart x.svg

Each argument is a dataset's folder. It needs the extras embed and bench. It prints the table as Markdown.
Give the same --runs again to resume.
"""

import argparse
import random
import sys
import time
from collections import defaultdict
from pathlib import Path

import matplotlib.pyplot as plt
import torch
from attrs import evolve

import lifegen
from lifegen.harness.repeats import paired_interval
from lifegen.scoring.intervals import wilson

# The reranker comes straight after its first stage, whose vectors are then still in memory.
SYSTEMS = {
    "BM25": {"memory": "bm25"},
    "all-MiniLM-L6-v2": {"memory": "embed"},
    "MiniLM + reranker": {"memory": "embed", "reranker": "cross-encoder/ms-marco-MiniLM-L6-v2"},
    "e5-small-v2": {"memory": "embed", "embedding_model": "intfloat/e5-small-v2"},
}
COLOURS = ("#666666", "#0072b2", "#009e73", "#d55e00")
FEWEST_PROBES = 10


def parts_of(run):
    """The verdicts of all probes, and of those with each number of hops and each manner."""
    parts = defaultdict(list)
    for row in run.rows():
        hops = [f"hops: {row['hops']}"] if row.get("hops") else []
        manners = [tag.replace(":", ": ") for tag in row["tags"] if tag.startswith("manner:")]
        for name in ("all", *hops, *manners):
            parts[name].append(row)
    return {name: rows for name, rows in sorted(parts.items()) if name == "all" or len(rows) >= FEWEST_PROBES}


def sampled(stories, most):
    """The stories with at most `most` probes among them, drawn at random, since the reranker's cost is per probe."""
    ids = [probe.probe_id for story in stories for probe in story.probes if probe.evidence]
    kept = set(random.Random(0).sample(ids, min(most or len(ids), len(ids))))
    return [evolve(story, probes=tuple(each for each in story.probes if each.probe_id in kept)) for story in stories]


def measure(folder, runs, stories, probes, k):
    """For each part and its number of probes, each system's score and the ends of its interval."""
    data = sampled(list(lifegen.load(folder)[:stories]), probes)
    items = sum(len(story.items) for story in data)
    lines = defaultdict(list)
    for number, (name, options) in enumerate(SYSTEMS.items()):
        wall, cpu = time.perf_counter(), time.process_time()
        run = lifegen.run(data, "retrieve", name=name, k=k, out=runs / f"{folder.name}-{number}", **options)
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        if not run.complete:
            sys.exit(str(run))
        asked = len(run.rows())
        print(f"{folder}, {name}: {items:,} items, {asked:,} probes, {wall:.0f} s, {cpu:.0f} CPU s", file=sys.stderr)
        for part, rows in parts_of(run).items():
            passed = sum(row["verdict"] == "pass" for row in rows)
            # Resampling gives no width where every story scores the same, so each end is at least Wilson's.
            ends = (*paired_interval("retrieve", run.summary["twins"], rows), *wilson(passed, len(rows)))
            lines[part, len(rows)].append((passed / len(rows), min(ends), max(ends)))
    return lines


def table(sets):
    yield f"| Set | Probes | Count | {' | '.join(SYSTEMS)} |"
    yield "|---" * (3 + len(SYSTEMS)) + "|"
    for name, lines in sets.items():
        for (part, count), figures in lines.items():
            cells = (f"{score:.2f} ({low:.2f}-{high:.2f})" for score, low, high in figures)
            yield f"| {name} | {part} | {count:,} | {' | '.join(cells)} |"


def chart(sets, k, path):
    parts = sorted({part for lines in sets.values() for part, _ in lines})
    plt.rcParams.update({"svg.hashsalt": "lifegen", "svg.fonttype": "none", "font.size": 9})
    size = (2.5 + 2.6 * len(sets), 1.5 + 0.42 * len(parts))
    figure, (panels,) = plt.subplots(1, len(sets), figsize=size, sharey=True, squeeze=False, layout="constrained")
    for panel, (name, lines) in zip(panels, sets.items(), strict=True):
        for number, (system, colour, marker) in enumerate(zip(SYSTEMS, COLOURS, "soD^", strict=True)):
            places = [parts.index(part) + (number - 1.5) * 0.18 for part, _ in lines]
            scores, lows, highs = zip(*(figures[number] for figures in lines.values()), strict=True)
            panel.hlines(places, lows, highs, color=colour, linewidth=1)
            panel.plot(scores, places, marker, color=colour, markersize=4, label=system)
        for place in range(0, len(parts), 2):
            panel.axhspan(place - 0.5, place + 0.5, color="#f2f2f2", zorder=0)
        panel.set(title=name, xlim=(-0.03, 1.03), ylim=(len(parts) - 0.5, -0.5))
        panel.set_yticks(range(len(parts)), parts)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper center", ncols=4, frameon=False)
    figure.supxlabel(f"Probes with all their evidence in the first {k} items, and 95% intervals", fontsize=9)
    figure.savefig(path, metadata={"Date": None})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--runs", type=Path, required=True, help="a folder for the runs")
    parser.add_argument("--chart", type=Path, required=True, help="the SVG file to write")
    parser.add_argument("--stories", type=int, nargs="+", help="only the first N: one number, or one for each folder")
    parser.add_argument("--probes", type=int, help="at most N probes from each folder")
    parser.add_argument("--bf16", action="store_true", help="faster on a CPU with bfloat16; may swap near ties")
    parser.add_argument("--k", type=int, default=10)
    options = parser.parse_args()
    folders, limits = options.folders, options.stories or [None]
    if len({folder.name for folder in folders}) < len(folders) or len(limits) not in (1, len(folders)):
        parser.error("give folders with different names, and --stories one number or one for each")
    limits = limits * (len(folders) // len(limits))
    with torch.autocast("cpu", torch.bfloat16, enabled=options.bf16):
        sets = {
            folder.name: measure(folder, options.runs, stories, options.probes, options.k)
            for folder, stories in zip(folders, limits, strict=True)
        }
    print(*table(sets), sep="\n")
    chart(sets, options.k, options.chart)


if __name__ == "__main__":
    main()
