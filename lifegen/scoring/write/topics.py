"""Which attribute an entry speaks of, whatever name it gives it.

No two attributes of a story share a value, so the value does most of the work. The words round it must only not point
to something else.
"""

import re
from functools import cache
from typing import Literal, NamedTuple

BOOKINGS = frozenset({"hotel", "flight", "appointment"})
STAYS = BOOKINGS | {"trip", "guest", "visa", "temporary_hours", "temporary_pattern"}
PASSING = STAYS | {"illness", "disruption", "reminder"}
ADDING_UP = PASSING | {"allergy", "pet"}
NAMED = frozenset({"manager", "partner", "guest", "pet"})


class Topic(NamedTuple):
    cues: re.Pattern[str]
    needs: Literal["nothing", "cue_or_bare", "cue"]


def _topic(cues: str, needs: Literal["nothing", "cue_or_bare", "cue"] = "nothing") -> Topic:
    return Topic(re.compile(rf"\b(?:{cues})"), needs)


_WORK = r"work|job|employ|career|occupation|profession"
_HEALTH = r"health|medical|condition"
_EVENT = r"event|calendar|schedul|plan|commit|book|reserv|upcoming|appointment"
_TRAVEL = (
    r"trip|travel|visit|holiday|vacation|away|offsite|off-site|conference|stay|fl(?:y|ies|ew|ight)|hotel|itinerar"
    r"|destination|abroad|journey|land(?:s|ing)|going to|will be in|temporar|accommodation|lodging|retreat"
)
_PLACE = r"location|whereabouts|city|town|place"
_HOURS = r"free|spare|availab|hour|time|capacity|schedul"
_PATTERN = rf"{_WORK}|shift|schedul|pattern|rota|hour|availab|routine"
_HOME = r"home\b(?! ?town)|liv(?:e|ing)|resid|based|(?:re)?locat(?:ed|ing|es|ion\b(?<=relocation))|mov(?:e|ing)|settled"
_TOPICS = {
    "city": _topic(
        rf"{_HOME}|{_PLACE}|address|home ?town|flat|house|apartment|stay(?:s|ing) (?:put )?in|remain|left",
        "cue_or_bare",
    ),
    "rent": _topic(r"rent|hous|lease|landlord|flat|apartment|home|expense|financ"),
    "grocery_budget": _topic(r"grocer|food|budget|shopping|supermarket|expense|financ"),
    "gym": _topic(r"gym|fitness|member|exercis|train|work(?:s|ing)? ?out|sport|club|provider|health"),
    "bank": _topic(r"bank|account|financ|provider"),
    "internet_provider": _topic(r"internet|broadband|isp\b|wi-?fi|provider|fib(?:re|er)|utilit"),
    "vet": _topic(r"vets?\b|veterinar|clinic|provider|pets?\b"),
    "employer": _topic(
        rf"{_WORK}|company|firm|organi[sz]ation|contract|join|hired|start|position|role|left|quit|resign|switch|mov",
        "cue_or_bare",
    ),
    "job_title": _topic(rf"{_WORK}|title|role|position|promot|rank"),
    "manager": _topic(r"manag|boss|supervis|report(?:s|ed|ing)?\b|lead\b|superior|works? under", "cue"),
    "team": _topic(rf"{_WORK}|team|department|group|division|unit|squad"),
    "office": _topic(rf"{_WORK}|office|building|desk|site|based|location"),
    "work_email": _topic(rf"{_WORK}|e-?mail|contact|address"),
    "work_pattern": _topic(_PATTERN),
    "temporary_pattern": _topic(_PATTERN),
    "free_hours": _topic(_HOURS, "cue"),
    "temporary_hours": _topic(_HOURS, "cue"),
    "diet": _topic(rf"{_HEALTH}|diet|eat|food|nutrition|meal"),
    "allergy": _topic(
        r"allerg|intoleran|anaphyla|react|sensitiv|avoid|restrict|(?:can't|cannot|must not) (?:eat|have)", "cue"
    ),
    "blood_type": _topic(rf"{_HEALTH}|blood"),
    "birthday": _topic(r"birth|born|dob\b|b-?day", "cue"),
    "phone": _topic(r"phone|mobile|cell|contact|number|tel\b|telephone"),
    "shoe_size": _topic(r"shoe|size|foot|feet|boots|trainers|sneaker", "cue"),
    "marital_status": _topic(r"marital|relationship|status|partner|spouse|family"),
    "partner": _topic(
        r"partner|spouse|wife|husband|[a-z]{3,4}friend|fianc|dating|relationship|married|engage|significant|seeing"
        r"|together|marital|wedding|br(?:oke|eak|oken)[ -]?up|split|ex\b|couple|an item|involved|dates\b|going out",
        "cue",
    ),
    "pet": _topic(r"pets?\b|dog|cats?\b|pupp|kitten|animal|adopt|species|family"),
    "goal": _topic(rf"{_WORK}|goal|aim|ambition|aspir|stud|educat|plan|objective|pursu"),
    "hot_drink": _topic(r"drink|beverage|tea\b|coffee|food"),
    "music": _topic(r"music|genre|listen"),
    "meeting_time": _topic(r"meet|calls?\b|schedul|slot", "cue"),
    "notes_app": _topic(r"notes?[ -](?:app|tak|tool)|apps?\b|tool|software"),
    "font": _topic(r"font|typeface|typograph|format"),
    "payment_address": _topic(r"pay|invoic|bill|address|e-?mail|contact|financ"),
    "illness": _topic(rf"{_HEALTH}|ill(?:ness)?\b|sick|injur|symptom|ailment|event|status"),
    "disruption": _topic(rf"disrupt|outage|delay|event|status|situation|home|utilit|internet|{_TRAVEL}"),
    "guest": _topic(r"guest|visit|stay|host|coming|comes|arriv|put(?:ting|s)? up|spare room", "cue"),
    "trip": _topic(rf"{_TRAVEL}|{_EVENT}|{_PLACE}|{_WORK}", "cue_or_bare"),
    "hotel": _topic(rf"{_TRAVEL}|{_EVENT}|{_PLACE}"),
    "flight": _topic(rf"{_TRAVEL}|{_EVENT}|{_PLACE}"),
    "appointment": _topic(rf"{_EVENT}|{_HEALTH}|remind"),
    "visa": _topic(r"visa|permit|e-?visa|entry", "cue"),
    "reminder": _topic(rf"{_EVENT}|remind|task|to[ -]?do|deadline|due|errand|chore|bill"),
}
_IS_HOME = re.compile(rf"\b(?:{_HOME})")
_IS_TRAVEL = re.compile(rf"\b(?!stay(?:s|ing) (?:put )?in)(?:{_TRAVEL})")
_NOT_HOME = re.compile(r"\b(?:born|birth ?place|grew up|favou?rite|childhood|as a (?:child|kid))")
_WHEREABOUTS = re.compile(r"\b(?:location|whereabouts)")
# These labels suit many attributes, and so point away from none.
_VAGUE = re.compile(
    r"\b(?:status|routine|situation|event|plan|provider|family|contact|commit|condition|health|pattern|member|financ"
    r"|account|tool|time)\w*"
)
_FOR_ONE_JOB = re.compile(
    r"\b(?:projects?|task|one-off|only for|just for|this once|temporar\w+|group|for (?:the|an?|this|that|one)"
    r"(?! (?:notes|most|documents)))\b"
)
_PADDING = re.compile(
    r"(?:\W|\d|\b(?:the|user|s|i|am|is|was|now|currently|still|in|at|with|for|to|since|from|until)\b)*+"
)


@cache
def _topic_of(attribute: str) -> Topic:
    """A plugin's attribute is known by the words of its name."""
    return _TOPICS.get(attribute) or _topic("|".join(map(re.escape, attribute.lower().split("_"))))


def is_another_topic(label: str, attribute: str) -> bool:
    """Whether `label` is just a built-in attribute's name, while `attribute` is one that the user added."""
    return attribute not in _TOPICS and re.sub("_(?:option|rumour)$", "", label.lower()) in _TOPICS


def is_topic(text: str) -> bool:
    """Whether `text` names any attribute."""
    return any(topic.cues.search(text) for topic in _TOPICS.values())


def speaks_of(attribute: str, label: str, clause: str, context: str, *, is_brief: bool, is_bare: bool) -> bool:
    """Whether a value in `clause` is given as this attribute. `label` is the entry's own name for it."""
    near = f"{label} {clause}"
    if attribute == "city":
        is_visit = _IS_TRAVEL.search(near) or (is_brief and _WHEREABOUTS.search(label))
        if _NOT_HOME.search(near) or (is_visit and not _IS_HOME.search(near)):
            return False
    elif attribute in ("trip", "hotel", "flight"):
        is_home = _IS_HOME.search(near) and not _IS_TRAVEL.search(near)
        if is_home or (attribute == "trip" and _TOPICS["visa"].cues.search(near)):
            return False
    elif attribute in ("font", "notes_app") and (is_brief or _FOR_ONE_JOB.search(near)):
        return False
    topic = _topic_of(attribute)
    if topic.cues.search(near):
        return True
    if topic.needs == "cue":
        return bool(topic.cues.search(context))
    # A value that says what it is, in a phrase, counts under any label: "fitness: sticks to keto".
    if attribute in _TOPICS and (is_bare or topic.needs != "nothing") and is_topic(_VAGUE.sub("", label)):
        return False
    if {attribute} < (sums := {"rent", "grocery_budget"}):
        # A figure with no currency could be any number.
        is_money = re.search(
            r"\b(?:pay|paid|spend|cost|month)|[^\w\s@#]\s?\d|\d ?[a-z€]{1,3}\b|\b[a-z]{1,3} ?\d", clause
        )
        is_money = is_money or _PADDING.fullmatch(clause) or topic.cues.search(context)
        return bool(is_money) and not _TOPICS[(sums - {attribute}).pop()].cues.search(clause)
    return topic.needs == "nothing" or bool(_PADDING.fullmatch(clause) or topic.cues.search(context))
