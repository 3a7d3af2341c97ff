"""A run as plain text."""

from collections.abc import Iterator, Sequence

from lifegen.harness.files import Row
from lifegen.schema.text import on_one_line


def headline(name: str, task: str, stories: int, summary: Row) -> str:
    low, high = summary["interval"]
    return on_one_line(
        f"{name} on {task}: {summary['score']:.3f} (95% interval {low:.3f} to {high:.3f}) "
        f"on {stories:,} {'story' if stories == 1 else 'stories'}{'' if summary['complete'] else '; incomplete'}"
    )


def description(opening: str, summary: Row, groups_by_repeat: Sequence[Row]) -> str:
    blocks = ([opening], _groups(groups_by_repeat), _figures(summary), _shortfall(summary))
    return "\n\n".join(filter(None, ("\n".join(map(on_one_line, block)) for block in blocks)))


def _groups(repeats: Sequence[Row]) -> Iterator[str]:
    counts = ("passed", "failed", "undecided", "missing")
    width = max(map(len, repeats[0]), default=0)
    yield f"{'':<{width}}  score" + "".join(f"{count:>11}" for count in counts)
    for name in repeats[0]:
        score = sum(groups[name]["score"] for groups in repeats) / len(repeats)
        totals = (sum(groups[name][count] for groups in repeats) for count in counts)
        yield f"{name:<{width}}  {score:.3f}" + "".join(f"{total:>11,}" for total in totals)


def _figures(summary: Row) -> Iterator[str]:
    if spread := summary["spread"]:
        yield (
            f"{len(summary['scores'])} repeats: from {spread['lowest']:.3f} to {spread['highest']:.3f}, "
            f"standard deviation {spread['stdev']:.3f}"
        )
    for name, figure in {
        **summary.get("figures", {}),
        **(summary["recall"] or {}),
        **(summary["judges"] or {}),
    }.items():
        match figure:
            case {"rate": float(share), "count": count, "of": total}:
                yield f"{name.replace('_', ' ')}: {share:.3f} ({count:,} of {total:,})"
            case float():
                yield f"{name.replace('_', ' ')}: {figure:.3f}"
    if any(summary["calls"].values()):
        yield "calls: " + ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in summary["calls"].items())
    for purpose, used in summary["tokens"].items():
        if used["input"] or used["output"]:
            uncounted = f"; {used['uncounted_calls']:,} calls gave no count" if used["uncounted_calls"] else ""
            yield f"{purpose} tokens: {used['input']:,} in, {used['output']:,} out{uncounted}"
    if summary["cost"] is not None:
        yield f"cost: {summary['cost']:,.4f}"


def _shortfall(summary: Row) -> Iterator[str]:
    if not summary["complete"]:
        unheard = summary["judges"]["unheard"] if summary["judges"] else 0
        unjudged = f", and {unheard:,} await a judge" if unheard else ""
        yield f"{summary['missing']:,} results have no answer{unjudged}. Run the same command again to retry them."
        yield from (f"  {count:,} x {error}" for error, count in summary["errors"].items())
