"""Which attribute an entry speaks of, whatever name it gives it.

No two attributes of a story share a value, so the value does most of the work. The words round it must only not point
to something else.
"""

import re
from functools import cache

BOOKINGS = frozenset({"hotel", "flight", "appointment"})
STAYS = BOOKINGS | {"trip", "guest", "visa", "temporary_hours", "temporary_pattern"}
PASSING = STAYS | {"illness", "disruption", "reminder"}
ADDING_UP = PASSING | {"allergy", "pet"}
NAMED = frozenset({"manager", "partner", "guest", "pet"})
# A bare name, figure or food could be anything, so a word must name its topic.
_FIGURES = {"free_hours", "temporary_hours", "meeting_time", "birthday", "shoe_size"}
_NEEDS_A_CUE = {*_FIGURES, "manager", "partner", "guest", "allergy", "visa"}
_NEEDS_A_CUE_UNLESS_BARE = {"city", "employer", "trip"}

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
    "city": rf"{_HOME}|{_PLACE}|address|home ?town|flat|house|apartment|stay(?:s|ing) (?:put )?in|remain|left",
    "rent": r"rent|hous|lease|landlord|flat|apartment|home|expense|financ",
    "grocery_budget": r"grocer|food|budget|shopping|supermarket|expense|financ",
    "gym": r"gym|fitness|member|exercis|train|work(?:s|ing)? ?out|sport|club|provider|health",
    "bank": r"bank|account|financ|provider",
    "internet_provider": r"internet|broadband|isp\b|wi-?fi|provider|fib(?:re|er)|utilit",
    "vet": r"vets?\b|veterinar|clinic|provider|pets?\b",
    "employer": (
        rf"{_WORK}|company|firm|organi[sz]ation|contract|join|hired|start|position|role|left|quit|resign|switch|mov"
    ),
    "job_title": rf"{_WORK}|title|role|position|promot|rank",
    "manager": r"manag|boss|supervis|report(?:s|ed|ing)?\b|lead\b|superior|works? under",
    "team": rf"{_WORK}|team|department|group|division|unit|squad",
    "office": rf"{_WORK}|office|building|desk|site|based|location",
    "work_email": rf"{_WORK}|e-?mail|contact|address",
    "work_pattern": _PATTERN,
    "temporary_pattern": _PATTERN,
    "free_hours": _HOURS,
    "temporary_hours": _HOURS,
    "diet": rf"{_HEALTH}|diet|eat|food|nutrition|meal",
    "allergy": r"allerg|intoleran|anaphyla|react|sensitiv|avoid|restrict|(?:can't|cannot|must not) (?:eat|have)",
    "blood_type": rf"{_HEALTH}|blood",
    "birthday": r"birth|born|dob\b|b-?day",
    "phone": r"phone|mobile|cell|contact|number|tel\b|telephone",
    "shoe_size": r"shoe|size|foot|feet|boots|trainers|sneaker",
    "marital_status": r"marital|relationship|status|partner|spouse|family",
    "partner": (
        r"partner|spouse|wife|husband|[a-z]{3,4}friend|fianc|dating|relationship|married|engage|significant|seeing"
        r"|together|marital|wedding|br(?:oke|eak|oken)[ -]?up|split|ex\b|couple|an item|involved|dates\b|going out"
    ),
    "pet": r"pets?\b|dog|cats?\b|pupp|kitten|animal|adopt|species|family",
    "goal": rf"{_WORK}|goal|aim|ambition|aspir|stud|educat|plan|objective|pursu",
    "hot_drink": r"drink|beverage|tea\b|coffee|food",
    "music": r"music|genre|listen",
    "meeting_time": r"meet|calls?\b|schedul|slot",
    "notes_app": r"notes?[ -](?:app|tak|tool)|apps?\b|tool|software",
    "font": r"font|typeface|typograph|format",
    "payment_address": r"pay|invoic|bill|address|e-?mail|contact|financ",
    "illness": rf"{_HEALTH}|ill(?:ness)?\b|sick|injur|symptom|ailment|event|status",
    "disruption": rf"disrupt|outage|delay|event|status|situation|home|utilit|internet|{_TRAVEL}",
    "guest": r"guest|visit|stay|host|coming|comes|arriv|put(?:ting|s)? up|spare room",
    "trip": rf"{_TRAVEL}|{_EVENT}|{_PLACE}|{_WORK}",
    "hotel": rf"{_TRAVEL}|{_EVENT}|{_PLACE}",
    "flight": rf"{_TRAVEL}|{_EVENT}|{_PLACE}",
    "appointment": rf"{_EVENT}|{_HEALTH}|remind",
    "visa": r"visa|permit|e-?visa|entry",
    "reminder": rf"{_EVENT}|remind|task|to[ -]?do|deadline|due|errand|chore|bill",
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
_OTHER_SUM = {"rent": "grocery_budget", "grocery_budget": "rent"}
_MONEY = re.compile(r"\b(?:pay|paid|spend|cost|month)|[^\w\s@#]\s?\d|\d ?[a-z€]{1,3}\b|\b[a-z]{1,3} ?\d")
_PADDING = re.compile(
    r"(?:\W|\d|\b(?:the|user|s|i|am|is|was|now|currently|still|in|at|with|for|to|since|from|until)\b)*+"
)


@cache
def _cues(attribute: str) -> re.Pattern[str]:
    """A plugin's attribute is known by the words of its name."""
    words = _TOPICS.get(attribute) or "|".join(map(re.escape, attribute.lower().split("_")))
    return re.compile(rf"\b(?:{words})")


def is_another_topic(label: str, attribute: str) -> bool:
    """Whether `label` is just a built-in attribute's name, while `attribute` is one that the user added."""
    return attribute not in _TOPICS and re.sub("_(?:option|rumour)$", "", label.lower()) in _TOPICS


def is_topic(text: str) -> bool:
    """Whether `text` names any attribute."""
    return any(_cues(attribute).search(text) for attribute in _TOPICS)


def speaks_of(attribute: str, label: str, clause: str, context: str, *, is_brief: bool, is_bare: bool) -> bool:
    """Whether a value in `clause` is given as this attribute. `label` is the entry's own name for it."""
    near = f"{label} {clause}"
    if attribute == "city":
        is_visit = _IS_TRAVEL.search(near) or (is_brief and _WHEREABOUTS.search(label))
        if _NOT_HOME.search(near) or (is_visit and not _IS_HOME.search(near)):
            return False
    elif attribute in ("trip", "hotel", "flight"):
        is_home = _IS_HOME.search(near) and not _IS_TRAVEL.search(near)
        if is_home or (attribute == "trip" and _cues("visa").search(near)):
            return False
    elif attribute in ("font", "notes_app") and (is_brief or _FOR_ONE_JOB.search(near)):
        return False
    cues, is_ambiguous = _cues(attribute), attribute in _NEEDS_A_CUE_UNLESS_BARE
    if cues.search(near):
        return True
    if attribute in _NEEDS_A_CUE:
        return bool(cues.search(context))
    # A value that says what it is, in a phrase, counts under any label: "fitness: sticks to keto".
    if attribute in _TOPICS and (is_bare or is_ambiguous) and is_topic(_VAGUE.sub("", label)):
        return False
    if attribute in _OTHER_SUM:
        # A figure with no currency could be any number.
        is_money = _MONEY.search(clause) or _PADDING.fullmatch(clause) or cues.search(context)
        return bool(is_money) and not _cues(_OTHER_SUM[attribute]).search(clause)
    return not is_ambiguous or bool(_PADDING.fullmatch(clause) or cues.search(context))
