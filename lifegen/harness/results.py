"""Score a run that has ended, and add up its calls."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean, stdev
from typing import Any

from lifegen.harness import files
from lifegen.harness.causes import CAUSES
from lifegen.harness.files import Row
from lifegen.harness.folder import Run
from lifegen.harness.repeats import paired_interval
from lifegen.harness.settings import Prices
from lifegen.schema.story import Story
from lifegen.scoring.intervals import rate
from lifegen.scoring.scorer import score
from lifegen.scoring.scores import Scores

_ERRORS_KEPT = 5
_HEADLINE_FIGURES = ("strict_score", "precision", "recall", "mrr", "ndcg")


def score_repeat(run: Run, stories: Sequence[Story], repeat: int) -> Scores:
    options = {name: run.settings[name] for name in ("protocol", "k") if run.settings.get(name)}
    return score(stories, run.settings["task"], run.answers(repeat), **options)


def save_results(
    run: Run, scores: Mapping[int, Scores], judges: Row | None, prices: Prices | None, sitting: int
) -> None:
    causes = {(row["repeat"], row["id"]): row.get("cause") for row in run.recalls()}
    for repeat, each in scores.items():
        # In a fixed order, so that two runs can be diffed however their calls were timed.
        answers = sorted(run.answers(repeat), key=lambda row: row["id"])
        files.write_lines(run.path / files.of_repeat(files.ANSWERS, repeat), answers)
        scored = each.as_dict()
        for row in scored["results"] if causes else ():
            row["cause"] = causes.get((repeat, row["id"])) if row["verdict"] in ("fail", "undecided") else None
        files.write_json(run.path / files.of_repeat(files.SCORE, repeat), scored)
    first, rows = scores[1], run.rows()
    values = [each.score for each in scores.values()]
    missing = sum(each.overall.missing for each in scores.values())
    if run.repeats == 1 or first.interval_method == "wilson":
        interval = [fmean(ends) for ends in zip(*(each.interval for each in scores.values()), strict=True)]
    else:
        interval = list(paired_interval(run.task, first.twins, rows))
    summary = {
        "complete": not missing and not (judges and judges["unheard"]),
        "score": fmean(values),
        "interval": interval,
        "scores": values,
        "spread": {"lowest": min(values), "highest": max(values), "stdev": stdev(values)} if values[1:] else None,
        "missing": missing,
        **_calls(run, prices),
        "recall": _recall(run, rows) if run.task == "ask" and run.settings["memory"] else None,
        "figures": {
            name: fmean(found)
            for name in _HEADLINE_FIGURES
            if (found := [each.extras[name] for each in scores.values() if each.extras.get(name) is not None])
        },
        "judges": judges,
        "scorer_version": first.scorer_version,
        "sittings": sitting,
        "twins": dict(first.twins),
    }
    files.write_json(run.path / files.SUMMARY, summary)


def _calls(run: Run, prices: Prices | None) -> Row:
    """Every call counts, in whichever sitting, since each was paid for."""
    statuses = dict.fromkeys(("ok", "cut_off", "failed"), 0)
    tokens: dict[str, dict[str, int]] = {}
    errors: Counter[str] = Counter()
    last_sitting = 0
    for call in run.calls():
        statuses[call["status"]] += 1
        if call["sitting"] > last_sitting:
            last_sitting = call["sitting"]
            errors.clear()
        if call["error"]:
            errors[call["error"]] += 1
        if call["reply"] is not None:
            used = tokens.setdefault(call["purpose"], {"input": 0, "output": 0, "uncounted_calls": 0})
            used["input"] += call["input_tokens"] or 0
            used["output"] += call["output_tokens"] or 0
            used["uncounted_calls"] += call["input_tokens"] is None or call["output_tokens"] is None
    # Judges and embedders are other models, at other prices.
    priced = [tokens[purpose] for purpose in ("answer", "memory") if purpose in tokens]
    is_known = prices is not None and not any(used["uncounted_calls"] for used in priced)
    cost = sum(prices.cost(used["input"], used["output"]) for used in priced) if prices and is_known else None
    return {"calls": statuses, "errors": dict(errors.most_common(_ERRORS_KEPT)), "tokens": tokens, "cost": cost}


def _recall(run: Run, rows: Sequence[Row]) -> Row:
    verdicts = {(row["repeat"], row["id"]): row["verdict"] for row in rows}
    # Without their texts, which may each be a whole history.
    recalls = [row | {"text": None, "words": len(row["text"].split())} for row in run.recalls()]
    needed = [(row["recalled"], verdicts[row["repeat"], row["id"]]) for row in recalls]
    counts = Counter(pair for pair in needed if pair[0] is not None)
    causes = Counter(row["cause"] for row in rows if row.get("cause"))

    def given(name: str) -> list[Any]:
        return [row[name] for row in recalls if row.get(name) is not None]

    def right_if(recalled: bool) -> Row:
        replies = sum(counts[recalled, verdict] for verdict in ("pass", "fail", "undecided"))
        return rate(counts[recalled, "pass"], replies)

    return {
        "value_recalled": rate(sum(count for (recalled, _), count in counts.items() if recalled), counts.total()),
        "right_when_recalled": right_if(True),
        "right_when_not_recalled": right_if(False),
        **{f"misses_{cause}": rate(causes[cause], causes.total()) for cause in CAUSES if causes[cause]},
        **{
            f"{kind}_values_given_out": rate(sum(map(bool, given(kind))), len(given(kind)))
            for kind in ("forgotten", "injected")
        },
        "words_handed_over": fmean(given("words")) if recalls else None,
        "words_held": fmean(given("words_held")) if given("words_held") else None,
    }
