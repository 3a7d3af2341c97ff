"""Where a text names a value: by an alias, a paraphrase, or its words in another order."""

import re
from collections.abc import Iterator
from functools import lru_cache

from lifegen.schema.story import Story
from lifegen.scoring.matching import Span, Text
from lifegen.world.attributes import RUMOUR_SUFFIX

# These values are phrases, which a memory may reorder or inflect: "library books to be returned".
_PHRASES = frozenset({"reminder", "disruption", "appointment", "illness", "work_pattern", "temporary_pattern"})
_SMALL_WORDS = frozenset({"a", "an", "the", "in", "of", "off", "up", "s", "appointment"})
# A grade or a group, and not the article that opens a sentence.
_LETTER_A = re.compile(r"(?<=[\w,] )A\b|\bA\b(?! (?!is\b|was\b)\w)")
_PHRASE_WORDS = 8
_STEM_LETTERS = 5
_IS_OUT = r"(?:supply )?(?:is |was |went )?(?:cut|off|out|down)"
_PARAPHRASES = {
    "married": r"wife|husband|spouse|newlyweds?",
    "engaged": r"fiancee?|engagement(?! (?:ring|party))",
    "in a relationship": (
        r"dating|boyfriend|girlfriend|(?:going|goes) (?:out|steady) with|romantically|an item"
        r"|(?<=relationship )is with|involved with|a couple(?! of)|together with|(?:(?<=is )|(?<=status )|(?<='s )"
        r"|(?<!s )(?<!to )(?<!of )(?<!ing )(?<!after ))seeing(?! (?:an?|the|his|her|my|their|if|\w+ (?:on|at|next"
        r"|tomorrow))\b)"
    ),
    "single": r"broke up|broken up|split up|separated",
    "widowed": r"widow(?:er)?",
    "keto": r"ketogenic",
    "pescatarian": r"pescetarian",
    "power cut": rf"(?:power|electricity) (?:outage|failure|{_IS_OUT})|blackout|no (?:power|electricity)",
    "broadband outage": rf"(?:internet|broadband|wi-?fi) (?:outage|{_IS_OUT})|no (?:internet|broadband)",
    "water outage": rf"water {_IS_OUT}|no (?:running )?water",
    "gas outage": rf"gas {_IS_OUT}|no gas",
    "coach delay": r"bus (?:is |was )?delay(?:ed)?",
    "stomach bug": r"stomach (?:flu|virus)|gastroenteritis|upset stomach",
    "sprained ankle": r"twisted ankle",
    "dental check-up": r"dentist|dental (?:appointment|checkup)",
    "eye test": r"eye exam(?:ination)?|optician",
    "haircut": r"hair (?:cut|appointment)",
    "flexible hours": r"flexi-?time",
    "standard office hours": r"(?:standard|regular|normal) (?:office |working |business )?hours",
}


class Spelling:
    """One value of one attribute, under every name that a text may give it. The attribute may be empty."""

    def __init__(self, attribute: str, value: str, aliases: tuple[str, ...]) -> None:
        self.attribute, self.value = attribute, value
        self._is_figure = any(map(str.isdigit, value))
        # `Text.find` knows the other forms of a figure, and its bare digits could be in any currency or unit.
        digits = [alias for alias in aliases if self._is_figure and re.fullmatch(r"[\d\W]+", alias)]
        self._names = [value, *(alias for alias in aliases if not (alias in digits and Text(alias).find(value)))]
        if value.startswith("a doctorate in "):
            self._names += [f"{value.split()[-1]} PhD", value.replace("a doctorate", "PhD")]
        self._words = {word for name in self._names for _, word in Text(name).words} - {"a", "an", "the"}
        is_phrase = attribute in _PHRASES or attribute == "goal" or re.match(r"an? .*(?:degree|licence| in )", value)
        phrase = [word for _, word in Text(value).words][attribute == "reminder" :] if is_phrase else []
        self._stems = frozenset(word[:_STEM_LETTERS] for word in phrase if word not in _SMALL_WORDS)
        paraphrase = _PARAPHRASES.get(value)
        if attribute == "birthday":
            paraphrase = "|".join(rf"(?<!\d-){day.month:02}-{day.day:02}" for _, day in Text(value).dates)
        self._paraphrase = re.compile(rf"\b(?:{paraphrase})\b") if paraphrase else None

    def find(self, text: Text) -> list[Span]:
        """The places that name this value, which may overlap. Those in other words are not `exact`."""
        if self.value == "A":
            return [Span(*match.span()) for match in _LETTER_A.finditer(text.text)]
        spans: list[Span] = []
        # Most texts share no word with most values, and need no search.
        if self._is_figure or text.blood_types or not self._words.isdisjoint(text.vocabulary):
            for name in self._names:
                is_stem = name[:1].isupper() and self.value.startswith(f"{name} ")
                spans += text.find(name, short_for=self.value if is_stem else "")
        spans = spans or list(self._reordered(text) if self._stems else ())
        if not spans and self._paraphrase:
            return [Span(*match.span(), exact=False) for match in self._paraphrase.finditer(text.folded)]
        return sorted(set(spans), key=lambda span: (span.start, -span.end))

    def _reordered(self, text: Text) -> Iterator[Span]:
        seen: dict[str, int] = {}
        for index, (span, word) in enumerate(text.words):
            if word[:_STEM_LETTERS] in self._stems:
                seen[word[:_STEM_LETTERS]] = index
                if len(seen) == len(self._stems) and index - (first := min(seen.values())) < _PHRASE_WORDS:
                    yield Span(text.words[first][0].start, span.end, exact=False)
                    seen.clear()


spelling_of = lru_cache(maxsize=4096)(Spelling)


def spellings_of(story: Story) -> list[Spelling]:
    """Every value that the story mentions, true or not."""
    told = [(each.attribute, each.value) for each in story.mentions if each.role != "date" and each.attribute]
    told += [(event.attribute.removesuffix(RUMOUR_SUFFIX), event.value) for event in story.events]
    aliases: dict[tuple[str, str], tuple[str, ...]] = dict.fromkeys(told, ())
    aliases |= {(check.condition.attribute, check.condition.value): check.condition.aliases for check in story.checks}
    # A trip to the right city on the right days keeps a booking, even without the flight's number or the hotel's name.
    for attribute, value in [key for key in aliases if key[0] in ("hotel", "flight")]:
        stored = (edit.value for edit in story.edits if edit.attribute == attribute and edit.value.startswith(value))
        if place := re.sub(r"^\W*(?:to )?", "", next(stored, value).removeprefix(value)):
            aliases[attribute, value] += (place,)
    return [spelling_of(attribute, value, names) for (attribute, value), names in aliases.items()]
