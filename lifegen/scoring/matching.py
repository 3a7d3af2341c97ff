"""Find a value in text, under any fair spelling. Every pattern is bounded, so a search takes linear time."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

_PLAIN = dict(zip("\u2018\u2019\u02bc\u201c\u201d\u2010\u2011\u2012\u2212", "'''\"\"----", strict=True))
# The full-width forms of ASCII, which Chinese and Japanese keyboards type.
_PLAIN |= {chr(0xFEE0 + code): chr(code) for code in range(0x21, 0x7F)}
_TO_PLAIN = str.maketrans(_PLAIN)
_UNACCENTED = dict(zip("øłđð\u0131", "olddi", strict=True))
_LIGATURES = str.maketrans({"ß": "ss", "æ": "ae", "œ": "oe", "þ": "th"})
_AMERICAN = {"license": "licence", "fulfillment": "fulfilment", "counseling": "counselling", "soy": "soya"}


def _numbered(names: str, start: int, step: int = 1) -> dict[str, int]:
    return {name: start + index * step for index, name in enumerate(names.split())}


_CARDINALS = _numbered("one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen", 1)
_CARDINALS |= _numbered("sixteen seventeen eighteen nineteen", 16)
_CARDINALS |= _numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
_ORDINALS = _numbered("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth", 1)
_ORDINALS |= _numbered("fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth", 14)
_ORDINALS["thirtieth"] = 30
_SCALES = {"k": 10**3, "grand": 10**3, "thousand": 10**3, "lakh": 10**5, "m": 10**6, "million": 10**6}
NO_YEAR = 4  # a leap year before any that a text names
_MONTHS = _numbered("jan feb mar apr may jun jul aug sep oct nov dec", 1)
MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    r"|nov(?:ember)?|dec(?:ember)?)\b"
)
_DAY = rf"(?:\d\d?(?:st|nd|rd|th)?|(?:(?:twenty|thirty)[ -])?(?:{'|'.join(_ORDINALS)}))\b"
_DATE = re.compile(
    r"\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day,? )?"
    rf"(?:(?:(?:the )?(?P<day>{_DAY})(?: of |\.? |-)(?P<month>{MONTH})"
    rf"|(?P<month_first>{MONTH})\.? (?:the )?(?P<day_last>{_DAY})(?![,.:]\d))(?:[.,]?[ -](?P<year>(?:19|20)\d\d)\b)?"
    r"|(?P<iso>\d{4}[-/]\d\d[-/]\d\d)(?!\d)|(?P<figures>\d\d?[/.]\d\d?[/.]\d{4}|\d\d/\d\d)(?![\d/]))"
)
_MONTH_OR_YEAR = re.compile(
    rf"\b(?P<month>{MONTH})(?! (?:be|have))(?:,? (?P<of>(?:19|20)\d\d)\b)?"
    r"|(?<![\w#,.$£€])(?P<year>(?:19|20)\d\d)(?P<decade>s)?\b(?![,.]\d)"
)
# Each currency's signs and names. "$" and "kr" stand for several.
_CURRENCIES = re.split(
    ", ",
    r"€|eur|euros?, £|gbp|pounds?|quid|sterling, ₹|inr|rs\.?|rupees?, ¥|jpy|yen, ¥|cny|yuan, (?:us)?\$|usd"
    r"|(?:us )?dollars?|bucks, (?:ca?)?\$|cad|(?:canadian )?dollars?, (?:au?)?\$|aud"
    r"|(?:australian )?dollars?, (?:nz)?\$|nzd|dollars?, s?\$|sgd|dollars?, (?:mx)?\$|mxn|pesos?, r?\$|brl|reais, ksh"
    r"|kes|shillings?, chf|(?:swiss )?francs?, aed|dirhams?, kr|sek|nok|dkk|kron(?:or|er), zl|pln|zlotys?, kc|czk, r"
    r"|zar|rand, ₦|ngn|naira, ₩|krw|won, ₱|php|pesos?, ₺|lira, ฿|thb|baht, huf|forints?, ₽|rub"
    r"|roubles?, hkd, rm, rp, ₫, ₪, ₵",
)
_CURRENCY = "|".join(_CURRENCIES)
_PERIOD = (
    r"\b(?:(?:a|per|each|every|for the) |(?<=/) ?)(mo|[wydqfn])(?:nth|eek|k|ear|r|ay|uarter|ortnight|ight)?\b|\b(mo"
    r"|[wydqfa])(?:nth|eek|ear|ai|nnual|uarter|ortnight)ly|\b(a)nnu(?:al|m)\b|\bp(w)\b|\bevery (?:other|two|three"
    r"|\d) (?=(\w))"
)
# Measures that only a question can imply, so a key with no unit may be in any of them.
MEASURES = {
    "mile": "miles?|mi", "km": "kms?|kilomet(?:er|re)s?", "metre": "met(?:er|re)s?", "cm": "cm", "foot": "feet|foot|ft",
    "inch": "inch(?:es)?", "kg": "kgs?|kilo(?:gram)?s?", "lb": "lbs?", "litre": "lit(?:er|re)s?", "second": "seconds",
}  # fmt: skip
_UNITS = {"h": "h.*", "us": "american", "uk": "british", **MEASURES}
_SPELLED = rf"(?:{'|'.join(_CARDINALS)}|hundred|thousand|lakh|million)\b"
_AMOUNT = re.compile(
    rf"(?<!\w)(?:(?P<prefix>{_CURRENCY}) ?|(?:size )?(?:(?P<sizing>eu|uk|us|american|british"
    r"|european) (?:\w*men's )?)?(?:size )?)?(?<!\d[.,:])(?:(?P<whole>\d{1,3}(?:,\d\d){1,3},\d{3}"
    r"|\d{1,3}(?P<gap>[.,' ])\d{3}(?:(?P=gap)\d{3}){0,3}|\d{1,15})(?:[.,](?P<cents>\d\d?))?(?::00)?(?!\d"
    rf"|:\d)(?: ?(?P<scale>{'|'.join(_SCALES)})s?\b)?|(?P<spelled>(?:a (?=hundred|thousand))?{_SPELLED}(?:(?:,? and "
    rf"|[ -]){_SPELLED}){{0,9}}))(?P<half> and a half|½)?(?:[ -]?(?:(?P<suffix>{_CURRENCY})|(?P<unit>%|hours?|hrs?|h"
    rf"|minutes?|days?|weeks?|months?|years?|[ap]\.?m|{'|'.join(MEASURES.values())}|\(?(?:in )?(?:eu|uk|us)))(?!\w))?"
    r"(?![^\W_])(?:(?: a | per | each | every | ?/ ?)(?:month|mo|week|wk|year)\b)?"
)
_AMOUNT_DRESSING = re.compile(r"(?:[\W_]|\b(?:an?|the|at|per|size|weekly|monthly)\b)*+")
_BLOOD = re.compile(
    r"\b(?P<group>ab|a|b|o)(?: rhd?)?(?: ?(?P<plus>\+)(?:ve)?|-(?:ve)?|[ -]?(?P<word>pos|neg)(?:itive|ative)?)(?!\w)"
)
_PHONE = re.compile(r"(?=(?:\D*\d){7})\+?[\d ().-]{7,24}")
_DIGITS = re.compile(r"\d+")
# "A month" is "1 month", and "May of 2029" is "May 2029".
_WORD = re.compile(
    r"(?P<one>an?(?= (?:hour|day|week|fortnight|month|year|decade)\b))|(?P<idle>of(?= (?:19|20)\d\d\b))|[^\W_]+|&"
)
_FIRM_WORDS = re.compile(
    r"(?:ltd|limited|inc|llc|plc|gmbh|co|company|and|group|holding|partner|associate|lab|system|technologie|tech"
    r"|software|solution|service|industrie|textile|logistic|freight|analytic|robotic|energy|food|media|pres|studio"
    r"|health|healthcare|insurance|consulting|engineering|legal|marine|game|interactive|organic|pharma|work|digital"
    r"|bank|banking|saving|mutual|trust|credit|union|building|society|federal|capital|financial|direct|fitnes|gym"
    r"|athletic|club|strength|barbell|centre|center|fibre|fiber|broadband|cable|net|network|telecom|internet|link"
    r"|connect|wireles|communication|app|team|house|tower|court|hall|plaza|diet|allergy|publishing|instrument"
    r"|packaging|leisure|sport|vet|veterinary|animal|clinic|place|hotel|lodge|suite|inn)"
)

# In lower case these say what a firm is, and make no other name: "the Penhallick gym".
_KIND_OF_FIRM = re.compile(r"team|gym|bank|banking|app|club|broadband|internet|vet|company|building|work|and|place")


class Span(NamedTuple):
    """Where a value stands in `Text.text`. A short form of a name is not `exact`."""

    start: int
    end: int
    exact: bool = True


class Day(NamedTuple):
    year: int | None
    month: int
    day: int

    def as_date(self, year: int) -> date | None:
        """`year` serves if it has none of its own. None if there is no such day."""
        try:
            return date(self.year or year, self.month, self.day)
        except ValueError:
            return None


class Stretch(NamedTuple):
    span: Span
    first: date
    last: date


class Amount(NamedTuple):
    number: Decimal
    unit: str
    """A currency as it is written, a scale of sizes, a measure, the first letters of another unit, or empty."""


@lru_cache(maxsize=4096)
def _fold_character(character: str) -> str:
    base = unicodedata.normalize("NFD", character)[0].lower()[0] if character < "\u2000" else character
    return _UNACCENTED.get(base, base)


def fold(text: str) -> str:
    """Drop case and accents, one character for one, so that offsets still hold."""
    return text.lower() if text.isascii() else "".join(map(_fold_character, text))


def tidy(text: str) -> str:
    """Compose accents, and make typographic quotes, hyphens and spaces plain."""
    # Composing sorts each run of marks in quadratic time, so it is done in pieces.
    text = "".join(unicodedata.normalize("NFC", text[start : start + 512]) for start in range(0, len(text), 512))
    text = re.sub("[\u0300-\u036f\u200b-\u200d\ufe0f\ufeff]", "", text)
    return re.sub(r"[^\S\n]+", " ", text.translate(_TO_PLAIN))


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """The form in which two folded words are compared: "peanuts" is "peanut", and "&" is "and"."""
    if word in _CARDINALS:
        return str(_CARDINALS[word])
    if re.fullmatch(MONTH, word):
        return word[:3]
    word = "and" if word == "&" else _AMERICAN.get(word, word).translate(_LIGATURES).replace("iz", "is")
    return word[:-1] if len(word) > 3 and word.endswith("s") else word


class Text:
    """A text, indexed once so that many values can be looked up in it."""

    def __init__(self, text: str) -> None:
        self.text = tidy(text)
        self.folded = fold(self.text)
        self.is_lower_case = self.text.islower()

    def find(self, value: str, *, short_for: str = "") -> list[Span]:
        """Every place that names `value`, in order. If it is `short_for` a name, it must not begin another."""
        if short_for:
            return [span for span in self.find(value) if not self._goes_on(span.end, short_for)]
        wanted = _indexed(value.strip())
        whole = Span(0, len(wanted.text))
        if days := [day for span, day in wanted.dates if span == whole]:
            return list(dict.fromkeys(span for span, day in self.dates if _same_day(day, days[0])))
        if blood := [group for span, group in wanted.blood_types if span == whole]:
            return [span for span, group in self.blood_types if group == blood[0]]
        is_phone = _PHONE.fullmatch(wanted.text)
        if len(wanted.amounts) == 1 and not (is_phone and "." not in wanted.text):
            span, amount = wanted.amounts[0]
            if _AMOUNT_DRESSING.fullmatch(f"{wanted.folded[: span.start]} {wanted.folded[span.end :]}"):
                return [span for span, other in self.amounts if _same_amount(other, amount)]
        return self._find_phone(wanted.text) if is_phone else list(self._find_words(wanted))

    @cached_property
    def words(self) -> list[tuple[Span, str]]:
        found = (match for match in _WORD.finditer(self.folded) if not match["idle"])
        return [(Span(*match.span()), "1" if match["one"] else stem(match[0])) for match in found]

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(word for _, word in self.words)

    @cached_property
    def dates(self) -> list[tuple[Span, Day]]:
        """Each named day. Figures such as 04/03/2025 are read both ways."""
        return [(Span(*match.span()), day) for match in _DATE.finditer(self.folded) for day in _read_days(match)]

    @cached_property
    def amounts(self) -> list[tuple[Span, Amount]]:
        return [(Span(*match.span()), _read_amount(match)) for match in _AMOUNT.finditer(self._undated())]

    @cached_property
    def blood_types(self) -> list[tuple[Span, str]]:
        return [
            (Span(*match.span()), match["group"] + ("+" if match["plus"] or match["word"] == "pos" else "-"))
            for match in _BLOOD.finditer(self.folded)
            # "a positive outlook" is no blood type.
            if not re.match(r"a \w+ (?!blood|and|but|as|is|not)\w", self.text[match.start() : match.end() + 8])
        ]

    def period(self, start: int = 0, end: int | None = None) -> str:
        """The first period named, by its initial, as "m" for "a month" or "monthly", or else empty."""
        found = re.search(_PERIOD, self.folded[start:end])
        return found[found.lastindex or 0][0].replace("a", "y") if found else ""

    def stretches(self, year: int = NO_YEAR) -> list[Stretch]:
        """Each day, month, year or decade named, in order. `year` serves where none is given."""
        days = dict(reversed(self.dates))
        found = [Stretch(span, known, known) for span, day in days.items() if (known := day.as_date(year))]
        for match in _MONTH_OR_YEAR.finditer(self._undated()):
            first = date(int(match["of"] or match["year"] or year), _MONTHS[(match["month"] or "jan")[:3]], 1)
            months = 1 if match["month"] else 120 if match["decade"] else 12
            found.append(Stretch(Span(*match.span()), first, first + relativedelta(months=months - 1, day=31)))
        return sorted(found)

    def _undated(self) -> str:
        return _DATE.sub(lambda match: "\n" * len(match[0]), self.folded)

    def _find_phone(self, phone: str) -> list[Span]:
        digits, gap = re.sub(r"\D", "", phone).lstrip("0"), r"[ ().\u2013-]{0,3}"
        # Either side may lack the country code, if eight digits are left.
        code = rf"(?:\d{gap}){{0,3}}" if len(digits) >= 8 else ""
        local = [gap.join(digits[cut:]) for cut in (1, 2, 3) if len(digits) - cut >= 8 and digits[cut] != "0"]
        pattern = rf"[+(]?(?<!\d)(?:0{gap}){{0,3}}(?:{'|'.join([code + gap.join(digits), *local])})(?!\d)"
        return [Span(*match.span()) for match in re.finditer(pattern, self.folded) if digits]

    def _find_words(self, wanted: "Text") -> Iterator[Span]:
        keys = [key for _, key in wanted.words]
        if len(keys) > 1 and keys[0] in ("a", "an", "the"):
            del keys[0]
        core = len(keys)
        while core > 1 and _FIRM_WORDS.fullmatch(keys[core - 1]):
            core -= 1
        for first, (opening, key) in enumerate(self.words):
            if not keys or key != keys[0]:
                continue
            length = 1
            while length < len(keys) and self._continues(first + length, keys[length]):
                length += 1
            end = self.words[first + length - 1][0].end
            if length == len(keys):
                yield Span(opening.start, end)
            elif length >= core and self._is_short_name(opening.start, end, wanted):
                yield Span(opening.start, end, exact=False)

    def _continues(self, index: int, key: str) -> bool:
        if index >= len(self.words) or self.words[index][1] != key:
            return False
        gap = self.folded[self.words[index - 1][0].end : self.words[index][0].start]
        return len(gap) <= 4 and not set(gap) & set("\n;:!?")

    def _is_short_name(self, start: int, end: int, wanted: "Text") -> bool:
        """A short form keeps the name's capital, and does not begin some other name."""
        keeps_capital = self.text[start].isupper() or wanted.text.islower() or self.is_lower_case
        return end - start > 3 and keeps_capital and not self._goes_on(end, wanted.text)

    def _goes_on(self, end: int, name: str) -> bool:
        """Whether the next word makes a name other than `name`: "Corvane Credit Union" is not "Corvane Bank"."""
        following = re.match(r"(?: & |[ -])([^\W\d_]{2,})", self.text[end : end + 30])
        if not following or (key := stem(fold(following[1]))) in Text(name).vocabulary:
            return False
        if following[1][0].isupper():
            return key not in ("team", "support", "customer", "ltd", "limited", "inc", "hr", "hq", "plc")
        return bool(_FIRM_WORDS.fullmatch(key)) and not _KIND_OF_FIRM.fullmatch(key)


_indexed = lru_cache(maxsize=4096)(Text)


def _same_day(one: Day, other: Day) -> bool:
    return one[1:] == other[1:] and (one.year == other.year or None in (one.year, other.year))


def _same_amount(found: Amount, wanted: Amount) -> bool:
    if found.number != wanted.number or found.unit in ("", wanted.unit):
        return found.number == wanted.number
    currencies = [names for names in _CURRENCIES if re.fullmatch(names, found.unit)]
    if not wanted.unit:
        # A value with no unit is a size, a measure, hours or a large sum, and never "40%" or "9 days".
        return found.unit in ("h", "eu", "uk", "us", *MEASURES) or (bool(currencies) and wanted.number >= 100)
    return any(re.fullmatch(names, wanted.unit) for names in currencies)


def _read_days(match: re.Match[str]) -> list[Day]:
    if figures := match["iso"] or match["figures"]:
        numbers = [int(part) for part in _DIGITS.findall(figures)]
        if match["iso"]:
            return [Day(*numbers)]
        year = numbers[2] if len(numbers) == 3 else None
        return [Day(year, month, day) for day, month in (numbers[:2], numbers[1::-1]) if 1 <= month <= 12]
    parts = re.findall(r"^\d+|^[a-z]+|(?<=[ -])[a-z]+", match["day"] or match["day_last"])
    day = sum(int(part) if part.isdigit() else _ORDINALS.get(part) or _CARDINALS[part] for part in parts)
    month = _MONTHS[(match["month"] or match["month_first"])[:3]]
    return [Day(int(match["year"]) if match["year"] else None, month, day)]


def _read_amount(match: re.Match[str]) -> Amount:
    if match["spelled"]:
        number = Decimal(_read_spelled(match["spelled"]))
    else:
        number = Decimal(f"{''.join(_DIGITS.findall(match['whole']))}.{match['cents'] or 0}")
        number *= _SCALES.get(match["scale"], 1)
    if match["half"]:
        number += Decimal("0.5")
    unit = re.sub(r"[.(]|\bin ", "", match["unit"] or match["sizing"] or "")
    code = next((code for code, names in _UNITS.items() if re.fullmatch(names, unit)), unit[:2])
    return Amount(number, match["prefix"] or match["suffix"] or code)


def _read_spelled(words: str) -> int:
    total = group = 0
    for word in re.findall(r"\w+", words):
        if word == "hundred":
            group = (group or 1) * 100
        elif word in _SCALES:
            total, group = total + (group or 1) * _SCALES[word], 0
        else:
            group += _CARDINALS.get(word, 0)
    return total + group
