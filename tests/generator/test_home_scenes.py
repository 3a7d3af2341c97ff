"""The scenes of home and leisure: every wording renders, and their sums hold when worked out another way."""

import json
import re
from datetime import datetime

import pytest

from lifegen.render.deck import Deck, SecondBank, props_of
from lifegen.render.marks import plain
from lifegen.render.scribe import Life, Scribe
from lifegen.render.voices import VOICES
from lifegen.scenes.home import SCENES
from lifegen.scenes.home.measures import Amount, Clock, stopwatch
from lifegen.scenes.prices import Price
from lifegen.scenes.setting import Character, Setting
from lifegen.world.regions import REGIONS
from lifegen.world.stream import Stream

BANK = SecondBank()
BY_NAME = {scene.name: scene for scene in SCENES}
PEOPLE = [Character(name, "Roe", "friend", "she", "her", "her") for name in ("Ana", "Bea", "Cat", "Dee", "Eve", "Fay")]


def setting_of(seed):
    near = tuple(PEOPLE[1:5])
    return Setting(datetime(2025, 3, 1 + seed % 28, 9), REGIONS[seed % 4], PEOPLE[0], near, near, (PEOPLE[5],))


def plan_of(name, seed):
    return BY_NAME[name].plan(setting_of(seed), props_of(name), Stream(name, seed))


def plans(name):
    return [plan_of(name, seed) for seed in range(40)]


def rendered(name, wording, seed):
    life = Life(BANK, Deck(seed, 0), VOICES[0], ["Tarnbeck"], "key")
    lines = Scribe(life, setting_of(seed), Stream(wording.line, seed)).dialogue(wording, plan_of(name, seed))
    return [(speaker, plain(text)) for speaker, text in lines]


@pytest.mark.parametrize("name", BY_NAME)
def test_every_wording_renders_cleanly(name):
    for wording in (*BANK.whole(f"scene.{name}"), *BANK.whole(f"scene.{name}.more")):
        for seed in range(4):
            for speaker, text in rendered(name, wording, seed):
                if text.startswith('{"'):
                    assert speaker == "third_party" or set(json.loads(text)) == {"tool", "arguments"}
                    json.loads(text)
                else:
                    assert text and not re.search(r"[{}\[\]]|<<|>>|\w  \w|\n\n\n|\w [,.]\s", text), (wording.line, text)


def test_times_print_as_the_region_writes_them():
    assert [str(Clock(minutes, False)) for minutes in (545, 720, 785)] == ["9:05am", "12:00pm", "1:05pm"]
    assert str(Clock(545, True) + 240) == "13:05"
    assert [stopwatch(seconds) for seconds in (305, 3605)] == ["5:05", "1:00:05"]


def test_large_amounts_print_in_larger_units():
    amounts = ((950, "g"), (1250, "g"), (3000, "ml"), (14, "oz"), (32, "oz"), (20, "oz"), (20, "fl oz"), (3, ""))
    printed = ["950 g", "1.25 kg", "3 L", "14 oz", "2 lb", "1 lb 4 oz", "2.5 cups", "3"]
    assert [str(Amount(*amount)) for amount in amounts] == printed


def test_prices_have_cents_where_shops_quote_them():
    dollars, rupees = Price(123405, REGIONS[0]), Price(1299, REGIONS[2])
    assert (str(dollars), dollars.figure, dollars.rounded_down(5)) == ("$1,234.05", "1234.05", "$1,230")
    assert (str(rupees), rupees.each(8), str(rupees.percent(15))) == ("₹1,299", "₹162.38", "₹195")


def test_a_split_bill_leaves_everyone_equally_out_of_pocket():
    for plan in plans("split_bill"):
        mine = plan["mine"].amount - sum(row["owes"].amount for row in plan["paid"])
        assert {(row["cost"] + row["owes"]).amount for row in plan["paid"]} == {mine}


def test_a_scaled_recipe_keeps_its_proportions():
    for plan in plans("scale_recipe"):
        assert plan["wanted"] != plan["serves"]
        for row in plan["rows"]:
            assert row["wanted"].count * plan["serves"] == row["written"].count * plan["wanted"]


def test_a_shopping_list_holds_every_ingredient():
    for plan in plans("shopping_list"):
        left = {row["name"]: row["total"].count for row in plan["rows"]}
        for dish in plan["dishes"].values():
            for food, amount in dish.items():
                left[food] -= amount.count
        assert set(left.values()) == {0}


def test_dishes_start_in_order_and_end_together():
    for plan in plans("cook_timings"):
        main, *sides = plan["rows"]
        assert {row["at"] + row["minutes"] for row in sides} == {main["at"] + main["minutes"] + plan["rest"]}
        assert plan["rows"] == sorted(plan["rows"], key=lambda row: row["at"])


def test_the_paint_is_enough_and_one_tin_fewer_is_not():
    for plan in plans("paint_room"):
        walls = sum(side * plan["height"] for side in [plan["width"], plan["length"]] * 2) - plan["openings"]
        assert 0 < (plan["tins"][2] - 1) * plan["covers"] < 2 * walls <= plan["tins"][2] * plan["covers"]


def test_the_bus_to_take_is_the_last_that_arrives_in_time():
    for plan in plans("timetable"):
        start, end = plan["stops"].index(plan["start"]), plan["stops"].index(plan["end"])
        in_time = [run[start] for run in plan["runs"] if run[end] + plan["walk"] <= plan["due"]]
        assert plan["take"]["leaves"] == max(in_time)
        assert 0 < plan["spare"] < 10  # One follow-up says that a bus ten minutes late is too late.


def test_one_evening_suits_everyone():
    for plan in plans("find_time"):
        refused = {message["day"] for message in plan["messages"] if message["why"]}
        assert set(plan["days"]) - refused == {plan["best"]}


def test_each_plant_is_watered_at_its_own_interval():
    for plan in plans("watering_plan"):
        for day in range(1, 29):
            wanted = {plant["name"] for plant in plan["plants"] if day % plant["every"] == 0}
            assert set(plan["due"].get(day, ())) == wanted


def test_an_error_code_has_one_meaning():
    for plan in plans("error_code"):
        assert len({plan["unlisted"], *(row["code"] for row in plan["rows"])}) == len(plan["rows"]) + 1


def test_a_group_chat_gives_each_thing_to_one_person_and_changes_the_time():
    for plan in plans("chat_digest"):
        things = [message["thing"] for message in plan["messages"] if message["thing"]]
        assert sorted(things) == sorted({plan["mine"], plan["unclaimed"], *(job["thing"] for job in plan["jobs"])})
        assert plan["start"] != plan["first"]


def test_furniture_fits_when_the_gap_is_wider_and_its_box_clears_the_door():
    for plan in plans("furniture_fit"):
        assert plan["fits"] == (plan["gap"] > plan["width"])
        assert plan["margin"] == abs(plan["gap"] - plan["width"]) >= 2
        assert plan["depth"] + 3 < plan["door"]


def seconds_in(time):
    return sum(int(part) * 60**power for power, part in enumerate(reversed(time.split(":"))))


def test_splits_add_up_and_the_goal_pace_only_just_beats_the_goal():
    for plan in plans("run_splits"):
        assert sum(seconds_in(row["time"]) for row in plan["rows"]) == seconds_in(plan["total"])
        assert plan["goal_pace"] * plan["count"] < seconds_in(plan["goal"]) <= (plan["goal_pace"] + 1) * plan["count"]


def test_a_rota_gives_everyone_each_job_once_and_covers_every_week():
    for plan in plans("chore_rota"):
        for jobs in (*plan["weeks"], *(turn["jobs"] for turn in plan["turns"])):
            assert sorted(jobs) == sorted(plan["jobs"])
        assert plan["turns"][1]["jobs"][-1] == plan["jobs"][0]  # One opening promises this.


def test_a_quiz_has_no_tie():
    for plan in plans("quiz_scores"):
        totals = [sum(team["scores"]) for team in plan["ranked"]]
        assert totals == sorted(set(totals), reverse=True)
        assert all(1 <= score <= 10 for team in plan["teams"] for score in team["scores"])


def test_a_draw_places_each_team_once_and_pairs_high_seeds_with_low():
    for plan in plans("knockout_draw"):
        pairs = [(tie["high"], tie["low"]) for tie in plan["ties"]]
        assert sorted([*plan["byes"], *(team for pair in pairs for team in pair)]) == sorted(plan["seeds"])
        assert {sum(map(plan["seeds"].index, pair)) for pair in pairs} == {7}


def test_packs_are_ranked_by_their_printed_unit_prices():
    for plan in plans("unit_prices"):
        packs = [plan[rank] for rank in ("best", "middle", "worst")]
        printed = [float(re.sub(r"[^\d.]", "", pack["each"])) for pack in packs]
        assert printed == sorted(set(printed))
        assert plan["packs"] == sorted(packs, key=lambda pack: pack["cost"])
        assert printed == pytest.approx([float(pack["cost"].figure) / pack["count"] for pack in packs], abs=0.00501)


def test_the_daily_pages_are_the_fewest_that_finish_the_book():
    for plan in plans("reading_plan"):
        assert (plan["daily"] - 1) * plan["days"] < plan["pages"] - plan["page"] <= plan["daily"] * plan["days"]
        assert plan["marks"][-1] == plan["pages"]
