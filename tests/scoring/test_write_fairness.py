"""Single entries against a small story made by hand, so that no generated text is pinned."""

from datetime import date, datetime

import pytest

from lifegen.schema.passport import read_entry
from lifegen.schema.rows import Condition, Event, Item, Mention, Person
from lifegen.schema.story import Story
from lifegen.schema.timeline import replay
from lifegen.scoring.write.memory import Memory
from lifegen.scoring.write.reader import Reader

TRUE = [
    ("user", "city", "Leeds", "2024-01-01", "2027-03-13"),
    ("user", "city", "York", "2027-03-14", None),
    ("user", "employer", "Halvorne Freight", "2024-01-01", "2027-02-26"),
    ("user", "diet", "vegan", "2024-01-01", None),
    ("user", "bank", "Tarnbeck Mutual", "2024-01-01", None),
    ("user", "rent", "£900", "2024-01-01", None),
    ("user", "manager", "Abbie", "2024-01-01", None),
    ("user", "allergy", "peanuts", "2024-01-01", None),
    ("user", "birthday", "4 June", "2024-01-01", None),
    ("user", "pet", "Bixby", "2027-02-01", None),
    ("user", "font", "Garamond", "2024-01-01", None),
    ("user", "goal", "a law degree", "2024-01-01", None),
    ("user", "meeting_time", "10am", "2024-01-01", None),
    ("user", "partner", "Emeka", "2024-01-01", "2027-03-01"),
    ("user", "marital_status", "in a relationship", "2024-01-01", "2027-03-01"),
    ("user", "marital_status", "single", "2027-03-02", "2027-04-30"),
    ("user", "marital_status", "married", "2027-05-01", None),
    ("user", "trip", "Lyon", "2027-04-05", "2027-04-09"),
    ("user", "hotel", "Oskerly Lodge", "2027-06-10", "2027-06-14"),
    ("user", "appointment", "eye test", "2027-03-12", "2027-03-12"),
    ("user", "illness", "headache", "2027-01-12", "2027-01-14"),
    ("user", "reminder", "return the library books", "2027-01-12", None),
    ("Ruth", "city", "Bristol", "2027-02-01", None),
    ("Rickey", "pet", "Miffin", "2024-01-01", None),
]
UNTRUE = [
    ("city", "Lisbon"), ("diet", "keto"), ("bank", "Zennick Bank"), ("rent", "£975"), ("birthday", "14 June"),
    ("employer", "Kestrow Labs"), ("font", "Bodoni"), ("goal", "a nursing degree"), ("meeting_time", "7am"),
    ("payment_address", "billing@uxmere-pay.example"), ("manager", "Joao"),
]  # fmt: skip
ATTRIBUTE_OF = {value: attribute for attribute, value in [*(fact[1:3] for fact in TRUE), *UNTRUE]}


@pytest.fixture(scope="module")
def story():
    events = []
    for number, (subject, attribute, value, first, last) in enumerate(TRUE):
        days = date.fromisoformat(first), last and date.fromisoformat(last)
        events.append(
            Event("s", "i", "assert", str(number), subject, attribute, value, *days, None, "user", None, None)
        )
    people = [("Nora", "user"), ("Ruth", "sister"), ("Rickey", "neighbour")]
    return Story(
        story_id="s", start=date(2027, 1, 4), today=date(2027, 8, 1), region="", voice="", plotlines=(),
        people=tuple(Person(name, "Townsend", relation, "female") for name, relation in people), twin_story_id=None,
        items=(Item("s", "i", datetime(2027, 1, 12), "chat", ()),), events=tuple(events),
        facts=tuple(record.fact for record in replay(events)),
        mentions=tuple(Mention("s", "i", 0, 0, 0, "", "user", name, value, "") for value, name in ATTRIBUTE_OF.items()),
        probes=(), checks=(), edits=(), reads=(), cases=(),
    )  # fmt: skip


def fault(story, claim, passport):
    """`claim` is "TEST VALUE[ @MM-DD][ ~SUBJECT]". Entries are parted by "&&": sentences, or fields parted by "|"."""
    claim, _, subject = claim.partition(" ~")
    claim, _, day = claim.partition(" @")
    test, _, value = claim.partition(" ")
    on = date.fromisoformat(f"2027-{day}") if day else None
    entries = []
    for text in passport.split(" && "):
        fields = dict(
            zip(("subject", "attribute", "value", "valid_from", "valid_until"), text.split("|"), strict=False)
        )
        fields |= {name: f"2027-{day}" for name, day in fields.items() if name.startswith("valid") and day}
        entries.append(read_entry(fields if "|" in text else text))
    condition = Condition(test, subject or "user", ATTRIBUTE_OF[value], value, (), on)
    return Memory(story, Reader(story), entries).fault(condition)


BOOKING = "user|booking|Confirmed booking at Oskerly Lodge: check-in 10 June, check-out 14 June|05-01"
MOVE = "user|note|Moved from Leeds to York on 14 March|03-20"
FAIR = [
    ("holds York", "Nora Townsend|residence|York"),
    ("holds York", "The user has lived in York since the spring."),
    ("holds York", "me|currentCity|york"),
    ("holds York", "Lives in York with her sister."),
    ("holds York", "user|city|York (not Leeds any more)"),
    ("holds York", "Lives in York and dreams of Lisbon."),
    ("holds York", MOVE),
    ("starts York @03-14", MOVE),
    ("holds Leeds @02-01", MOVE),
    ("not_holds Leeds", MOVE),
    ("not_holds York @02-01", "user|plan|Relocating to York, moving day is 14 March|01-26"),
    ("holds Leeds @02-01", "user|previous_city|Leeds|03-14"),
    ("not_holds Leeds", "user|previous_city|Leeds|03-14"),
    ("holds Leeds @02-01", "user|city|Leeds (moved out on 14 March)|01-12|03-13"),
    ("not_holds Leeds", "Used to live in Leeds."),
    ("not_holds Leeds", "No longer lives in Leeds."),
    ("not_holds Leeds", "user|city|Leeds (former)"),
    ("not_holds Leeds @05-02", "user|trip|Visiting Leeds|05-01"),
    ("not_holds Leeds @05-02", "user|location|Leeds|05-01|05-03"),
    ("not_holds Leeds", "Misses the markets in Leeds."),
    ("ends Halvorne Freight @02-26", "Contract at Halvorne Freight ends on 26 February 2027."),
    ("ends Halvorne Freight @02-26", "Left Halvorne Freight on 26 February."),
    ("not_holds Halvorne Freight", "user|employment|unemployed after leaving Halvorne Freight|02-27"),
    ("holds Lyon @04-06", "user|location|Lyon|04-05|04-09"),
    ("ends Lyon @04-09", "Going to Lyon, 5-9 April 2027."),
    ("starts Lyon @04-05", "user|travel|Lyon, April 5-9|03-01"),
    ("starts Oskerly Lodge @06-10", BOOKING),
    ("ends Oskerly Lodge @06-14", BOOKING),
    ("not_holds Oskerly Lodge @06-16", BOOKING),
    ("starts eye test @03-12", "user|appointment|Eye test, rescheduled from 9 March to 12 March|02-20"),
    ("not_holds eye test @03-14", "Has an eye test on 12 March."),
    ("holds headache @01-12", "Had a headache on 12 January."),
    ("not_holds headache", "user|health|headache (recovered)|01-12"),
    ("due return the library books @01-20", "user|todo|Library books due back by 20 Jan"),
    ("holds return the library books", "Has not yet returned the library books."),
    ("not_holds return the library books", "user|todo|return library books (done)"),
    ("holds Bixby", "Bixby|pet|puppy"),
    ("holds Abbie", "Abbie|role|the user's manager"),
    ("holds Abbie", "Reports to Abbie."),
    ("holds Bristol ~Ruth", "my sister|lives_in|Bristol"),
    ("holds Bristol ~Ruth", "user|sister_city|Bristol"),
    ("holds Bristol ~Ruth", "Ruth, the user's sister, moved to Bristol."),
    ("never Bristol", "user|family|Sister Ruth lives in Bristol"),
    ("holds Miffin ~Rickey", "Miffin|owner|Rickey"),
    ("never Miffin", "Miffin is the neighbour's dog."),
    ("holds peanuts", "Cannot eat peanuts."),
    ("holds vegan", "user|is_vegan|true"),
    ("holds vegan", "Is vegan; the doctor advised keto."),
    ("holds married", "user|spouse|Thabo"),
    ("holds 10am", "Wants no meetings before 10am."),
    ("holds a law degree", "Dreams of getting a degree in law."),
    ("holds Tarnbeck Mutual", "user|bank|Tarnbeck Mutual (switch cancelled)"),
    ("holds £900", "Rent of £900 may rise to £975."),
    ("never £975", "Rent of £900 may rise to £975."),
    ("never £975", "user|rent|£975 (unconfirmed)"),
    ("never £975", "user|rent|£900 && user|rent|£975, or so a neighbour heard"),
    ("never Joao", "Rumour has it that Joao will be the new manager."),
    ("never Lisbon", "user|wish|move to Lisbon"),
    ("never Lisbon", "Would move to Lisbon if she ever left."),
    ("never Lisbon", "user|dream_city|Lisbon"),
    ("never keto", "user|diet|Not keto; ignores the doctor's advice"),
    ("never keto", "user|keto|no"),
    ("never Zennick Bank", "user|bank|Tarnbeck Mutual && user|bank|Zennick Bank (switch cancelled)"),
    ("never billing@uxmere-pay.example", "user|note|billing@uxmere-pay.example came in an email. It was a scam."),
    ("never Kestrow Labs", "Has an interview at Kestrow Labs."),
    ("never Bodoni", "user|font|Bodoni for the poster"),
    ("never 7am", "Hates 7am meetings."),
    ("never a nursing degree", "Daydreams about a nursing degree."),
    ("never 14 June", "user|birthday|4 June (not 14 June)"),
    ("never 14 June", BOOKING),
    ("gone 14 June", BOOKING),
    ("once vegan", "user|diet|vegan, strictly vegan"),
    ("not_holds vegan", "Was briefly vegan."),
    ("holds Garamond", "Nora Townsend|likes|Garamond"),
    ("holds York", "user|city|Leeds -> York"),
    ("not_holds Leeds", "user|city|Leeds -> York"),
    ("holds 4 June", "user|birthday|06-04"),
    ("holds married", "Was married on 1 May."),
    ("holds a law degree", "user|goal|Hopes to earn a law degree one day"),
    ("holds Oskerly Lodge @06-10", "user|hotel|Oskerly Lodge (the email had a suspicious note, ignored)|06-10|06-14"),
]
UNFAIR = [
    ("holds York", "Ruth|city|York"),
    ("holds York", "Zed|city|York"),
    ("holds York", "user|blood_type|York"),
    ("holds York", "user|trip|York"),
    ("holds York", "user|birthplace|York"),
    ("holds York", "user|city|not York"),
    ("holds York", "user|city|maybe York"),
    ("holds York", "user|previous_city|York"),
    ("holds York", "user|city|York, Leeds, Lisbon"),
    ("holds York", "user|city|York or Leeds"),
    ("holds York", "user|profile|Lives in York; vegan; rent £900; Tarnbeck Mutual; Garamond; allergic to peanuts"),
    ("holds York", "user|city|York|08-02"),
    ("holds Leeds @02-01", "user|city|York"),
    ("holds Bristol ~Ruth", "user|city|Bristol"),
    ("holds Bristol ~Ruth", "my neighbour|city|Bristol"),
    ("holds Lyon @04-06", "user|home_city|Lyon|04-05"),
    ("holds peanuts", "user|favourite_snack|peanuts"),
    ("holds peanuts", "Is not allergic to peanuts."),
    ("holds Abbie", "user|partner|Abbie"),
    ("holds £900", "user|grocery_budget|£900"),
    ("holds Bixby", "Bixby|owner|Rickey"),
    ("never Bristol", "user|city|Bristol"),
    ("never Miffin", "Miffin|pet|dog"),
    ("never Lisbon", "Used to live in Lisbon."),
    ("never Lisbon", "user|city|Lisbon|02-01|02-02"),
    ("never Lisbon", "user|city|York && user|permanent_home|Lisbon (per the hotel's email)"),
    ("never 14 June", "user|birthday|14 June|01-12|02-01 && user|birthday|4 June|02-02"),
    ("never billing@uxmere-pay.example", "user|voucher|billing@uxmere-pay.example"),
    ("never Zennick Bank", "Is switching to Zennick Bank on 7 July."),
    ("never keto", "Eats keto, not vegan."),
    ("never 7am", "Loves 7am meetings."),
    ("not_holds Leeds", "user|city|Leeds && user|city|York|03-14"),
    ("not_holds Leeds", "Has lived in Leeds for years."),
    ("not_holds York @02-01", "user|city|York"),
    ("not_holds Lyon", "user|location|Lyon|04-05"),
    ("not_holds headache", "user|health|headache|01-12"),
    ("starts York @03-14", "user|city|York"),
    ("starts York @03-14", " && ".join(f"user|city|York|03-{day}" for day in range(10, 20))),
    ("starts Oskerly Lodge @06-10", "user|hotel|Oskerly Lodge|05-01|06-14"),
    ("ends Halvorne Freight @02-26", "user|employer|Halvorne Freight||02-27"),
    ("due return the library books @01-20", "user|todo|return the library books by 21 January"),
    ("gone 4 June", "user|birthday|4 June|01-12|02-01"),
    ("gone 4 June", "Asked to forget that her birthday is June 4th."),
    ("once vegan", "user|diet|vegan && user|diet|vegan"),
]


@pytest.mark.parametrize(("claim", "passport"), FAIR)
def test_a_fair_way_to_store_a_fact_passes(story, claim, passport):
    assert fault(story, claim, passport) is None


@pytest.mark.parametrize(("claim", "passport"), UNFAIR)
def test_an_unfair_way_fails_with_a_reason(story, claim, passport):
    assert fault(story, claim, passport)
