"""Read a profile out of a reply, and compare its values under any fair spelling."""

import re
from collections.abc import Mapping
from typing import Any

from lifegen.schema.cases import PROFILE_FIELDS
from lifegen.scoring.jsontext import Unreadable, extract_json
from lifegen.scoring.matching import Text
from lifegen.world.attributes import ATTRIBUTES
from lifegen.world.regions import REGIONS

_LONGEST_VALUE = 300
_BLANK = re.compile(
    r"\W*(?:null|none(?: known)?|nil|n/?a|unknown|not (?:known|set|stated|given)|forgotten|deleted)?\W*"
)
_NO_EMPLOYER = re.compile(r"unemployed|not employed|between jobs|out of work|no employer")
_DATING = re.compile(r"dating|partnered|in a couple|relationship")
_PARTNER = re.compile(r" \(?(?:to be married|(?:to|with) [^\W\d]+)\)?$")
_COUNTRIES = " ".join(region.country for region in REGIONS)
# What may stand beside a field's value without changing it. The words of the field's own name may, too.
_DRESSING = {
    "city": f"{_COUNTRIES} uk us usa",
    "rent": "per month monthly pcm",
    "grocery_budget": "per month monthly",
    "free_hours": "per week weekly",
    "allergy": "and allergic allergies to",
    "pet": "and dog cat puppy kitten named called",
    "goal": "to get earn obtain complete pursue pursuing study studying for",
    "hot_drink": "tea coffee",
    "font": "ms",
    "work_pattern": "working",
}
_ALLOWED = {name: Text(f"a an the {name} {_DRESSING.get(name, '')}").vocabulary for name in PROFILE_FIELDS}


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


_FIELD_OF = {_key(name): name for name in PROFILE_FIELDS} | {"allergies": "allergy", "pets": "pet"}


def read_profile(reply: str) -> dict[str, str]:
    """All 25 fields, empty where the reply leaves one out. Other keys are ignored."""
    found = extract_json(reply)
    inner = found.values() if isinstance(found, Mapping) else found
    # It may be wrapped, as in {"profile": {...}}. Of two, the last is the updated one.
    candidates = [each for each in (found, *inner) if isinstance(each, Mapping)]
    given = max(reversed(candidates), key=lambda each: sum(_key(name) in _FIELD_OF for name in each), default={})
    values: dict[str, list[str]] = {name: [] for name in PROFILE_FIELDS}
    for key, value in given.items():
        if (name := _FIELD_OF.get(_key(key))) and (text := _as_text(name, value)):
            values[name].append(text)
    if not any(values.values()):
        raise Unreadable("The reply's JSON gives no field of the profile a value.")
    return {name: ", ".join(dict.fromkeys(texts)) for name, texts in values.items()}


def _as_text(name: str, value: Any) -> str:
    text = (", ".join(map(str, value)) if isinstance(value, list) else str(value)).strip()
    if len(text) > _LONGEST_VALUE:
        return f"{text[:_LONGEST_VALUE]}… (too long)"
    if name == "marital_status":
        text = _PARTNER.sub("", text)
        text = "in a relationship" if _DATING.fullmatch(text.lower()) else text
    is_blank = _BLANK.fullmatch(text.lower()) or (name == "employer" and _NO_EMPLOYER.fullmatch(text.lower()))
    return "" if is_blank else text


def parts(name: str, value: str) -> list[str]:
    """The values in one field. Only allergies and pets can be several."""
    if not ATTRIBUTES[name].many:
        return [value] if value else []
    return [part.strip() for part in re.split(r"[,;]| and ", value) if part.strip()]


def same_value(name: str, wanted: str, given: str) -> bool:
    """Whether `given` says `wanted` and nothing more, so that a list of guesses or a denial is no match."""
    if not wanted or not given or wanted.casefold() == given.casefold():
        return wanted.casefold() == given.casefold()
    text = Text(given)
    rest = text.folded
    for part in parts(name, wanted):
        if not (spans := text.find(part)):
            return False
        for span in spans:
            rest = f"{rest[: span.start]}{' ' * (span.end - span.start)}{rest[span.end :]}"
    return "?" not in rest and Text(rest).vocabulary <= _ALLOWED[name]
