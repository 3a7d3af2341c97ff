"""Renders wordings with the variables that real stories give them, and finds faults in the result."""

import json
import re
from collections import defaultdict
from datetime import date, datetime
from functools import cache

from lifegen.dataset.maker import StoryMaker
from lifegen.planning.beats import Insert
from lifegen.planning.plan import PlannedItem
from lifegen.plotlines import PLOTLINES
from lifegen.render.bank import Bank
from lifegen.render.dates import DayWords
from lifegen.render.documents import write_document
from lifegen.render.marks import Mark, plain
from lifegen.render.pen import Pen
from lifegen.render.variables import PersonWords, ValueWords, companion, require_mentions, variables_of
from lifegen.render.voices import VOICES
from lifegen.schema.config import Config
from lifegen.schema.rows import Person
from lifegen.world.attributes import ATTRIBUTES
from lifegen.world.regions import REGIONS
from lifegen.world.stream import Stream

BANK = Bank()
ANA = Person("Ana", "Reyes", "sister", "female")
TOM = Person("Tomas", "Reyes", "cousin", "male")
# Pieces of sentences, and the sections of tasks that have tests of their own.
PROOFREAD_ELSEWHERE = ("date.", "phrase.", "claim.", "edit.", "read.", "prompt.", "case.")

_SOUNDS_LIKE_A_CONSONANT = r"(?:eu|use|usa|usu|uni(?![nd])|uti|ukul|one\b|once\b|u-|url\b|usb\b|uk\b|ubiq|unanim|utens)"
_SOUNDS_LIKE_A_VOWEL = r"(?:hour|honest|honou?r|heir|8|11|18|x-|(?-i:[FHLMNRSX](?:[A-Z\d]|\b)))"
_VOWEL = rf"(?:(?!{_SOUNDS_LIKE_A_CONSONANT})[aeiou]|{_SOUNDS_LIKE_A_VOWEL})"
_CONSONANT = rf"(?:(?!{_SOUNDS_LIKE_A_VOWEL})[b-df-hj-np-tv-z]|{_SOUNDS_LIKE_A_CONSONANT})"
FAULTS = {
    "leftover markup": r"\{\{|\{%|%\}|\||\[~|[\ue000-\ue003]",
    "None": r"(?<![.!?:] )(?<!^)(?<![\n\"])\bNone\b",
    "doubled word": r"(?i)\b(?!that that|had had|ha ha)([a-z']+) \1\b(?![-'])",
    "doubled space": r"(?<=\S)  +(?=\S)",
    "space before punctuation": r"\w [,;?!]|\w \.(?!\w)|,,|,\.|(?<!\.)\.\.(?!\.)",
    "a before a vowel": rf"(?:(?<![\w'/-])a|(?<=[.!?] )A|^A) (?i:{_VOWEL})",
    "an before a consonant": rf"(?i:\ban {_CONSONANT})",
    "wrong plural": r"(?i)(?<![\w-])(?:a|one|1) (?:day|week|month|year)s\b(?!')|\b(?:two|three) (?:day|week)\b(?!-)",
    "doubled preposition": r"(?i)\b(?:on|since|until|by) (?:on (?:\d|the \d|\w+day\b)|in \w+ days)",
    "on before a bare day": r"(?i)\bon (?:yesterday|tomorrow)\b(?!')",
}
_COMPILED = {name: re.compile(pattern) for name, pattern in FAULTS.items()}


def faults_in(text):
    return [f"{name}: {found[0]!r}" for name, pattern in _COMPILED.items() if (found := pattern.search(text))]


@cache
def tellings_by_section():
    """Real tellings for every section that some plot line reaches, with and without decoys."""
    found = defaultdict(list)
    for plotline in PLOTLINES:
        for preset, count in (
            ("default", 50),
            ("passport", 250 if plotline.name in ("reorg", "provider_switch") else 30),
        ):
            maker = StoryMaker(Config(seed=0, preset=preset, plotlines=[plotline.name], items=26))
            for telling in (telling for index in range(count) for telling in maker.plan(index).tellings):
                found[telling.wording].append(telling)
                for detail in telling.details.values():
                    if isinstance(detail, Insert):
                        found[detail.section].append(telling)
    return found


class OneWording(Pen):
    """A pen that picks the wording under test whenever its section comes up."""

    def __init__(self, section, wording, rng):
        super().__init__(BANK, rng.pick([voice for voice in VOICES if voice.name != "lower-case"]), rng, [ANA, TOM])
        self.section, self.wording, self.avoids_repeats = section, wording, False

    def choose(self, section):
        return self.wording if section == self.section else super().choose(section)


def render(section, wording, attempt):
    """One rendering, or None if no story reaches the section."""
    rng = Stream(section, wording.line, attempt)
    pen = OneWording(section, wording, rng)
    kind = section.split(".")[0]
    tellings = tellings_by_section().get(section)
    telling = tellings and rng.pick(tellings)

    if kind == "filler" or (telling and telling.channel != "chat"):
        channel = telling.channel if telling else section.split(".")[1]
        text = plain(
            write_document(PlannedItem("", datetime(2027, 3, 5, 9), channel, (telling,)), ANA, ["Jorvale"], pen)
        )
        if channel == "tool":
            json.loads(text)
        return text
    if telling:
        text = pen.say(wording, variables_of(telling, pen), as_user=telling.speaker == "user")
        return plain(require_mentions(text, wording, telling, pen))
    if kind in ("topic", "reason", "chat") or section.endswith(".reply"):
        return plain(pen.say(wording, companion(pen), as_user=wording.label != "assistant"))
    if kind in ("question", "request", "reference"):
        attribute = ATTRIBUTES.get(section.split(".")[1], ATTRIBUTES["city"])
        values = [*attribute.pool(rng.pick(REGIONS), rng), "ana.reyes@jorvale.example", "old@jorvale.example"]
        value, old = (ValueWords(pen, Mark("user", attribute.name, text, "")) for text in values[:2])
        variables = {"value": value, "old": old, "day": DayWords(pen, date(2027, 3, 5)), "who": PersonWords(pen, ANA)}
        variables |= {"noun": BANK.noun(attribute.name), "name": "", "species": "dog"}
        return plain(pen.say(wording, variables, as_user=wording.label != "assistant"))
    return None


def proofread(attempts, only=""):
    """Each fault of each wording, and the sections that no story reaches."""
    faults, unreached = {}, set()
    for section, wordings in BANK.sections.items():
        if section.startswith(PROOFREAD_ELSEWHERE) or not section.startswith(only):
            continue
        for wording in wordings:
            for attempt in range(attempts):
                text = render(section, wording, attempt)
                if text is None:
                    unreached.add(section)
                    break
                for fault in faults_in(text):
                    faults[f"{wording.path.parent.name}/{wording.path.name}:{wording.line}: {fault}"] = text
    return faults, unreached
