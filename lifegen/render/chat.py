"""Weave tellings into a conversation about something else."""

from collections.abc import Collection, Mapping, Sequence

from lifegen.planning.tellings import Telling
from lifegen.render.bank import Wording
from lifegen.render.pen import Pen
from lifegen.render.variables import companion, require_mentions, variables_of
from lifegen.schema.rows import Speaker

Line = tuple[Speaker, str]

_MOST_EXCHANGES = 4
_NO_REASON = 8  # per cent of the parts with nothing to tell
_REASON_COMES_LATER = 10  # per cent of the parts that have a follow-up


def write_chat(
    parts: Sequence[Telling | None], lengths: Mapping[int, int], unfit: Collection[str], pen: Pen
) -> list[Line]:
    """The turns of a chat. Its length is drawn without a look at what it carries."""
    rng = pen.rng
    exchanges = [1] * len(parts)
    for _ in range(rng.weighted(lengths) - len(parts)):
        exchanges[rng.between(0, len(parts) - 1)] += 1

    lines: list[Line] = []
    for telling, count in zip(parts, exchanges, strict=True):
        lead = "chat.new_topic" if lines else "chat.greeting" if rng.chance(pen.voice.greets) else None
        lines += write_part(telling, count, lead, unfit, pen)
    if sum(exchanges) < _MOST_EXCHANGES and rng.chance(pen.voice.thanks):
        lines.append(("user", pen.stock("chat.thanks", as_user=True)))
        lines.append(("assistant", pen.stock("chat.welcome", as_user=False)))
    return lines


def write_part(telling: Telling | None, count: int, lead: str | None, unfit: Collection[str], pen: Pen) -> list[Line]:
    rng, bank = pen.rng, pen.bank
    if telling is not None and telling.speaker == "user":
        clause, reason = _tell(telling, _fitting_clauses(telling, unfit, pen), pen)
        need = str(clause.label)
    else:
        need = _fresh_need(unfit, pen)
        reasons = bank.wordings(f"reason.{need}")
        reason = "" if rng.chance(_NO_REASON) else pen.say_one(reasons, companion(pen), as_user=True)[1]
    pen.topics_left[need] -= 1
    said = reason.lower()
    pen.introduced.update([name for name, introduction in pen.introductions if introduction in said])
    topic = pen.least_used(bank.topics[need])
    chosen = [topic.opening, *rng.shuffled(topic.follow_ups)[: count - 1]]
    asks = [pen.say(ask, as_user=True) for ask, _ in chosen]
    answers = [pen.say(answer, as_user=False) for _, answer in chosen]

    at = 1 if reason and len(chosen) > 1 and rng.chance(_REASON_COMES_LATER) else 0
    if at:
        lead_in, back = (pen.stock(glue, as_user=True) for glue in ("chat.background", "chat.back"))
        reason = f"{lead_in} {reason} {back}"
    asks[at] = _joined(reason, asks[at])
    if lead:
        asks[0] = _joined(pen.stock(lead, as_user=True), asks[0])
    if telling is not None and telling.speaker == "assistant":
        answers[0] += "\n\n" + _tell(telling, bank.wordings(telling.wording), pen)[1]
    elif telling is not None and f"{telling.wording}.reply" in bank.sections:
        answers[at] = pen.stock(f"{telling.wording}.reply", as_user=False) + "\n\n" + answers[at]

    lines: list[Line] = []
    for ask, answer in zip(asks, answers, strict=True):
        lines += [("user", ask), ("assistant", answer)]
    return lines


def _joined(first: str, second: str) -> str:
    return f"{first} {second}" if first and second else first or second


def _tell(telling: Telling, options: Sequence[Wording], pen: Pen) -> tuple[Wording, str]:
    wording, text = pen.say_one(options, variables_of(telling, pen), as_user=telling.speaker == "user")
    return wording, require_mentions(text, wording, telling, pen)


def _fitting_clauses(telling: Telling, unfit: Collection[str], pen: Pen) -> Sequence[Wording]:
    clauses, left = pen.bank.wordings(telling.wording), pen.topics_left
    for clause in clauses:
        if clause.label not in left:
            raise clause.error(f"a clause starts with its need in brackets: one of {', '.join(left)}")
    fitting = [clause for clause in clauses if clause.label not in unfit] or clauses
    return [clause for clause in fitting if left[str(clause.label)] > 0] or fitting


def _fresh_need(unfit: Collection[str], pen: Pen) -> str:
    fresh = {need: count for need, count in pen.topics_left.items() if count > 0 and need not in unfit}
    return pen.rng.weighted(fresh or {need: 1 for need in pen.topics_left if need not in unfit})
