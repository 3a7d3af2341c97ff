"""Whose fact an entry gives: the user's, or someone else's."""

import re
from collections.abc import Sequence

from lifegen.schema.rows import USER, Person
from lifegen.scoring.matching import fold
from lifegen.scoring.stance.lexicon import DOES, PERSON

Holders = frozenset[str]
"""Who may be meant. "My friend" may be any of the user's friends, and a stranger is nobody."""

THE_USER: Holders = frozenset({USER})
_SELF = r"user|me|myself|self|i|you|owner"
# A partner's name is a value of the user's, so a partner holds a fact only as the subject of what follows.
_PARTNER = r"partner|wife|husband|spouse|\w{3,4}friend|fiancee?|ex\b"
_HAS = rf"'s| {DOES}"
_RELATIONS = (
    rf"(?!{_PARTNER}|landlord|client){PERSON}|(?:{_PARTNER}|manager|boss)(?={_HAS})|someone(?! called| named)|somebody"
    r"|(?<=user's )(?!family|household)\w+(?= (?:lives|resides|works (?:at|for)|is allergic|has an? \w+ allergy))"
)
_BROAD = {"sibling": ("sister", "brother"), "relative": ("sister", "brother", "cousin", "aunt", "uncle")}
_COMPANY = re.compile(
    r"\b(?:with|by|from|to|of(?= the $)|like|unlike|than|near|via)(?: (?:the|an?|my|his|her|their|user's|old))* $"
)


class Cast:
    """The people of one story."""

    def __init__(self, people: Sequence[Person]) -> None:
        user, *others = people
        self._by_name = {fold(person.name): person for person in others}
        names = "|".join(re.escape(name) for name in self._by_name) or "(?!)"
        whole = (rf"{re.escape(fold(each.name))}(?: {re.escape(fold(each.surname))})?" for each in people)
        self._names = re.compile(rf"\b(?:{'|'.join(whole)})\b")
        self._pattern = re.compile(
            rf"\b(?:(?P<user>{_SELF}|{re.escape(fold(user.name))})|(?P<name>{names})|(?P<relation>{_RELATIONS})s?)\b"
        )

    def without_names(self, text: str) -> str:
        """Blank the names, since "Townsend" says nothing of a town."""
        return self._names.sub(lambda match: "#" * len(match[0]), text)

    def names_another(self, text: str) -> bool:
        return any(not match["user"] for match in self._pattern.finditer(text))

    def last_named(self, text: str, *, but: str = "") -> Holders | None:
        """Whom `text` is last about, or None. `but` is a name that is a value here, such as a guest's."""
        holders: Holders | None = None
        own = self._by_name.get(fold(but))
        for match in self._pattern.finditer(text):
            if _COMPANY.search(text[max(0, match.start() - 30) : match.start()]):
                continue
            if match["user"]:
                # "Ruth, the user's sister," is still about Ruth.
                if holders is None or not re.match(r"'s (?:\w+ )?(?:" + _RELATIONS + ")", text[match.end() :][:30]):
                    holders = THE_USER
                continue
            found = frozenset({self._by_name[match["name"]].name}) if match["name"] else self._kin(match["relation"])
            if own is None or own.name not in found:
                holders = (holders or found) & found or found
        return holders

    def owner_in(self, text: str) -> Holders | None:
        """The owner in what follows a value: "Banjax is my neighbour's dog"."""
        found = re.match(
            r"\W*(?:is |was )?(?:(?:the|my|a|her|his|their|user's) )*(?:(?!user)(\w+)'s\b(?! (?:advice|idea))"
            r"|(?:belongs to|home to|(?:allergy )?(?:affects|gives)|where(?= \w+ (?:lives|works))) (.*))",
            text,
        )
        holders = self.last_named(found[1] or found[2]) if found else None
        if holders is None and re.match(r" is where (?!s?he )\w+ (?:lives|works)", text):
            return frozenset()
        return None if holders == THE_USER else holders

    def _kin(self, relation: str) -> Holders:
        relation = relation.removesuffix("s").replace("neighbor", "neighbour")
        wanted = _BROAD.get(relation, (relation,))
        return frozenset(person.name for person in self._by_name.values() if person.relation.endswith(wanted))
