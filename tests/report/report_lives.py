"""Twins written by hand, with each shape of text and of probe that the pages must draw."""

import json
from datetime import date, datetime

from lifegen.schema.rows import Event, Fact, Item, Mention, Person, Probe, Trap, Turn
from lifegen.schema.story import Story

TABLE = (
    "Side by side:\n\n| Gym | A month | Good to know |\n|---|--:|---|\n| Quillon Fitness | £34 | pool, sauna |\n"
    "| Barrowby Leisure | £29 | by the station |\n\nBarrowby is £60 a year cheaper."
)
EMAIL = (
    "is this normal?\n\nFrom: Ines Okoro <ines@lettings.example>\n"
    "To: Zoë Marsh <zoe@mail.example>\nSubject: Re: Renewal\n\n"
    "Hello Zoë,\n\nYour rent goes up by £40 from June.\n\n> On 2 May you wrote:\n> I pay £820 now. Will that change?"
)
CODE = "Try this:\n```python\nif total < 100:\n    print('| ok |')\n```\nIt prints nothing above 99."
CALL = json.dumps({"tool": "calendar.list", "arguments": {"from": "2027-05-10", "days": 2}})
RESULT = json.dumps({"events": [{"title": "Induction, {bring a towel}", "at": "Quillon Fitness"}], "more": []})
# Long enough to push what follows it out of any panel.
PREAMBLE = "".join(f"Note {number}: nothing to do here.\n" for number in range(60))


def node(op, result, *args, evidence=(), **parameters):
    return {"op": op, "args": list(args), "result": result, "evidence": list(evidence), **parameters}


def life(name, twin, handle, gym, fee):
    chats = [
        [("user", "put these gyms in a table?"), ("assistant", TABLE)],
        [("user", f"signed up monday, {handle}. give me a short workout"), ("assistant", "Ten squats, then rest.")],
        [("user", PREAMBLE + EMAIL), ("assistant", "A rise of that size is common.")],
        [("user", "what's on next week"), ("assistant", CALL), ("third_party", RESULT), ("assistant", "One visit.")],
        [("user", "mend my script"), ("assistant", CODE)],
    ]
    items = tuple(
        Item(name, f"{name}-i{at}", datetime(2027, at, 3, 9), "chat", tuple(Turn(*turn) for turn in turns))
        for at, turns in enumerate(chats, start=1)
    )
    offer, verdict, email, *_ = (item.item_id for item in items)

    def mention(number, turn, text, attribute, role):
        item = items[number - 1]
        start = item.turns[turn].text.index(text)
        return Mention(name, item.item_id, turn, start, start + len(text), text, "user", attribute, text, role)

    def probe(kind, question, answer, query, *evidence, attribute="rent", traps=()):
        day = datetime(2027, 7, 1, 9)
        about = (name, f"{name}-{kind}", kind, "move", "user", attribute, day, day.date(), question, answer, ())
        return Probe(*about, answer, traps, evidence, (), f"{twin}-{kind}", len(evidence), json.dumps(query))

    told = [("gym", gym, date(2027, 2, 1), verdict), ("rent", "£860", date(2027, 6, 1), email)]
    chosen = node("value", gym, evidence=[offer, verdict], subject="user", attribute="gym")
    total = f"£{860 + fee}"
    adding = node(
        "sum", total, node("fee_of", f"£{fee}", chosen, evidence=[offer]), node("value", "£860", evidence=[email])
    )
    arguments = json.dumps({"venue": gym})
    probes = (
        probe("total", "What do rent and gym cost me?", total, adding, offer, verdict, email),
        probe("current", "What is my rent?", "£860", node("value", "£860"), email, traps=(Trap("£820", "base"),)),
        probe("list", "Which errands are open?", "", node("open", "")),
        probe("act", "Book me a class.", arguments, node("call", arguments, chosen), offer, verdict, attribute="gym"),
    )
    return Story(
        story_id=name,
        start=date(2027, 1, 1),
        today=date(2027, 7, 1),
        region="United Kingdom",
        voice="terse",
        people=(Person("Zoë", "Marsh", "user", "female"),),
        plotlines=("move",),
        twin_story_id=twin,
        items=items,
        events=tuple(
            Event(name, item_id, "assert", what, "user", what, value, day, None, None, "user", day, day)
            for what, value, day, item_id in told
        ),
        facts=tuple(
            Fact(name, what, "user", what, value, day, None, None, "user", (item_id,), None)
            for what, value, day, item_id in told
        ),
        mentions=(
            mention(1, 1, "Quillon Fitness", "gym", "a_new_role"),
            mention(1, 1, "Barrowby Leisure", "gym", "a_new_role"),
            mention(3, 0, "£820", "rent", "stated"),
            mention(4, 2, "Quillon Fitness", "gym", "echo"),
        ),
        probes=probes,
        checks=(),
        edits=(),
        reads=(),
        cases=(),
    )


def twins():
    return [
        life("swim", "save", "the one i can swim at", "Quillon Fitness", 34),
        life("save", "swim", "the cheapest", "Barrowby Leisure", 29),
    ]
