"""The scenes of work, money and paperwork: every wording renders, and the answers hold when worked out another way."""

import json
import re
import sqlite3
from collections import Counter
from contextlib import closing
from datetime import datetime

import pytest

from lifegen.render.compiling import fill
from lifegen.render.deck import Deck, SecondBank, props_of
from lifegen.render.marks import MAY_START_SENTENCE, plain
from lifegen.render.scribe import Life, Scribe
from lifegen.render.voices import VOICES
from lifegen.scenes.prices import total_of
from lifegen.scenes.setting import Character, Setting
from lifegen.scenes.work import SCENES
from lifegen.scenes.work.drawing import percent
from lifegen.world.regions import REGIONS
from lifegen.world.stream import Stream

BANK = SecondBank()
BY_NAME = {scene.name: scene for scene in SCENES}
PRONOUNS = [MAY_START_SENTENCE + pronoun for pronoun in ("she", "her", "her")]
CAST = [Character(name, "Roe", "colleague", *PRONOUNS) for name in ("Ana", "Bea", "Cat", "Dee", "Eve")]


def setting_at(seed):
    others = tuple(CAST[1:])
    return Setting(datetime(2025, 12, 1 + seed % 31, 9), REGIONS[seed % 4], CAST[0], others, others, others)


def planned(name, seed):
    return BY_NAME[name].plan(setting_at(seed), props_of(name), Stream(name, seed))


def many(name):
    return [planned(name, seed) for seed in range(60)]


def rendered(name, wording, seed):
    scribe = Scribe(Life(BANK, Deck(seed, 0), VOICES[1], ["Orvik"], ""), setting_at(seed), Stream(wording.line, seed))
    return [(speaker, plain(text)) for speaker, text in scribe.dialogue(wording, planned(name, seed))]


@pytest.mark.parametrize("name", BY_NAME)
def test_every_wording_renders_with_no_syntax_left(name):
    for wording in (*BANK.whole(f"scene.{name}"), *BANK.whole(f"scene.{name}.more")):
        for seed in range(4):
            for speaker, text in rendered(name, wording, seed + wording.line):
                if text.startswith('{"'):
                    assert set(json.loads(text)) == {"tool", "arguments"} or speaker == "third_party"
                assert text
                assert not re.search(r"\{\{|\{%|\[[^]\n]*\||<<|>>|\n\n\n|\{'|<built-in", text), (wording.line, text)


def test_percentages_round_halves_away_from_zero():
    assert [percent(*pair) for pair in ((1, 8), (-1, 8), (1, 3), (2, 3), (0, 5))] == [13, -13, 33, 67, 0]


def test_actions_fall_due_on_working_days_of_the_coming_week():
    for seed, plan in enumerate(many("meeting_notes")):
        days = [action["due"] for action in plan["by_day"]]
        assert days == sorted(days)
        assert all(day.weekday() < 5 and 0 < (day - setting_at(seed).at.date()).days < 7 for day in days)


def test_each_comment_is_counted_once():
    for plan in many("survey_comments"):
        numbers = [number for theme in plan["themes"] for number in theme["numbers"]] + plan["happy"]
        assert sorted(numbers) == list(range(1, plan["total"] + 1))
        assert [len(theme["numbers"]) for theme in plan["themes"]] == [theme["count"] for theme in plan["themes"]]


def worded(text, plan):
    return fill(text, BANK.whole("scene.mend_code")[0], plan, Stream(text))


def test_each_listed_slip_is_in_the_draft_and_not_in_the_rewrite():
    props = props_of("tidy_draft")
    for part in (*props["problems"], *props["effects"], *props["requests"]):
        assert part["slip"][0] in part["rough"]
        assert part["slip"][0] not in part["clean"]


def test_gaps_are_the_minutes_that_no_meeting_takes():
    def minutes(rows):
        return {minute for row in rows for minute in range(row["start"].minutes, row["end"].minutes)}

    for plan in many("free_slots"):
        free = set(range(plan["opens"].minutes, plan["closes"].minutes)) - minutes(plan["events"])
        assert minutes(plan["gaps"]) == free
        assert (plan["free"], plan["busy"]) == (len(free), len(minutes(plan["events"])))
        assert 30 <= plan["second"]["minutes"] < 60 < plan["longest"]["minutes"] < 120


def test_an_agenda_fills_its_time_and_favours_the_main_topic():
    for plan in many("timed_agenda"):
        main, *others = (row["minutes"] for row in plan["rows"])
        assert main + sum(others) + 5 == plan["length"]
        assert main > max(others)


def test_a_claim_is_paid_as_its_policy_says():
    for plan in many("expense_claim"):
        caps = {row["kind"]: row["cap"].amount for row in plan["limits"]}
        proved = [row for row in plan["claims"] if row is not plan["unproved"] or row["cost"] <= plan["threshold"]]
        assert plan["payable"].amount == sum(min(row["cost"].amount, caps.get(row["kind"], 0)) for row in proved)
        assert plan["unproved"]["cost"] <= plan["unproved"]["cap"]


def test_each_snippet_fails_as_quoted_and_runs_once_mended(capsys):
    for seed, fault in enumerate(props_of("mend_code")["faults"] * 3):
        plan = planned("mend_code", seed)
        code, error, old, new, gives = (worded(fault[key], plan) for key in ("code", "error", "old", "new", "gives"))
        assert code.count(old) == 1
        if fault["language"] == "python":
            with pytest.raises((TypeError, LookupError, AttributeError, ValueError)) as raised:
                exec(code, {})
            assert f"{raised.typename}: {raised.value}" == error
            exec(code.replace(old, new), {})
            assert capsys.readouterr().out == gives + "\n"
            continue
        with closing(sqlite3.connect(":memory:")) as database:
            for table in (plan["things"], f"old_{plan['things']}"):
                database.execute(f"CREATE TABLE {table} (id, {plan['group']}, {plan['field']})")
            database.execute(f"CREATE TABLE notes (id, note, {plan['thing']}_id)")
            with pytest.raises(sqlite3.OperationalError, match=re.escape(error)):
                database.execute(code)
            database.execute(code.replace(old, new))


def test_changes_agree_with_division():
    for plan in many("percent_change"):
        for row in (*plan["rows"], plan["total"]):
            assert abs(100 * (row["after"] / row["before"] - 1) - row["percent"]) < 0.5001
        percents = [row["percent"] for row in plan["ranked"]]
        assert len(set(percents)) == len(percents)
        assert percents[-3] > 0 > percents[-2]


def test_a_tidied_list_loses_only_its_repeat():
    for plan in many("reformat_list"):
        counts = {row["thing"]: row["count"] for row in plan["lines"]}
        assert len(plan["lines"]) - 1 == len(counts) == sum(len(place["rows"]) for place in plan["places"])
        assert plan["total"] == sum(counts.values())


def test_an_invoice_is_wrong_only_where_the_reply_says():
    for plan in many("check_invoice"):
        rows = plan["rows"]
        wrong = {
            "line": any(row["unit"] * row["count"] != row["billed"] for row in rows),
            "sum": total_of(row["billed"] for row in rows) != plan["billed_subtotal"],
            "deposit": plan["billed_subtotal"] - plan["deposit"] != plan["billed"],
        }
        assert ([place for place in wrong if wrong[place]] or ["none"]) == [plan["fault"]]
        assert plan["due"] == total_of(row["unit"] * row["count"] for row in rows) - plan["deposit"]
        assert plan["due"].amount > 0


def test_the_regular_charges_are_those_that_repeat_on_one_day_of_the_month():
    for plan in many("card_statement"):
        billed = Counter((row["name"], row["on"].day) for row in plan["lines"])
        repeated = {name for (name, _), times in billed.items() if times > 1}
        assert len({(row["name"], row["on"]) for row in plan["lines"]}) == len(plan["lines"])
        assert plan["on_regulars"] + plan["on_others"] == total_of(row["cost"] for row in plan["lines"])
        latest = {row["name"]: row["cost"] for row in plan["lines"] if row["name"] in repeated}
        assert latest == {row["name"]: row["cost"] for row in plan["regulars"]}
        assert plan["monthly"] == total_of(latest.values())


def test_the_longer_plan_is_less_a_month_and_more_in_all():
    for plan in many("instalments"):
        short, long = plan["short"], plan["long"]
        assert short["monthly"] * short["months"] + short["fee"] == short["total"] < long["total"]
        assert long["monthly"] * long["months"] + long["deposit"] == long["total"]
        assert long["monthly"] < short["monthly"]


def test_a_purchase_is_as_old_as_its_outcome_needs():
    for plan in many("returns_policy"):
        limits_passed = (plan["age"] > plan["refund_days"]) + (plan["age"] > plan["credit_days"])
        assert plan["outcome"] in (("refund", "fee"), ("credit",), ("nothing", "repair"))[limits_passed]
        assert abs(plan["fee"].amount * 100 - plan["paid"].amount * plan["rate"]) <= 50
