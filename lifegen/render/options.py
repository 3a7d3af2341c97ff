"""The words of a list of options, and of the handles that point into it."""

from types import SimpleNamespace

from lifegen.planning.offers import MONTHS, Handle, Offer, Option
from lifegen.planning.tellings import Telling
from lifegen.render.bank import Wording
from lifegen.render.marks import MAY_START_SENTENCE
from lifegen.render.scribe import Scribe
from lifegen.render.variables import value_words
from lifegen.world.stream import Stream


def offer_variables(telling: Telling, offer: Offer, scribe: Scribe) -> dict[str, object]:
    """What a frame needs to show the options. Each is also noted, for the memory that must wait for the verdict."""
    attribute = telling.claims["value"].attribute.name
    rows = []
    for number, (option, told) in enumerate(zip(offer.options, telling.claims.values(), strict=True), start=1):
        feature = _feature(attribute, offer, option, scribe)
        row = SimpleNamespace(
            number=number,
            value=value_words(told, scribe),
            feature=scribe.words(scribe.parts(feature, 2)[0], feature, {}),
            measure=_measure(option.measure, offer, scribe),
            yearly=_measure(option.measure * MONTHS, offer, scribe) if option.measure and offer.unit == "price" else "",
            backer=scribe.phrase("option.backer", backer=scribe.character(option.backer)) if option.backer else "",
        )
        rows.append(row)
        scribe.note(attribute, scribe.phrase("note.option", **vars(row)))
    by_measure = [
        row for _, row in sorted(zip(offer.options, rows, strict=True), key=lambda pair: pair[0].measure or 0)
    ]
    measures = [option.measure or 0 for option in offer.options]
    return {
        "options": rows,
        "heading": scribe.bank.language["headings"].get(attribute) or scribe.bank.noun(attribute).capitalize(),
        "unit": offer.unit,
        "lowest": by_measure[0],
        "highest": by_measure[-1],
        "gap": _measure(max(measures) - min(measures), offer, scribe),
        "deciding": offer.deciding,
    }


def handle_words(handle: Handle, attribute: str, scribe: Scribe) -> str:
    offer, option = handle.offer, handle.offer.options[handle.place]
    if handle.kind == "feature":
        feature = _feature(attribute, offer, option, scribe)
        words = scribe.words(scribe.parts(feature, 2)[1], feature, {})
    elif handle.kind == "place":
        words = scribe.phrase("handle.place", place=scribe.bank.language["places"][handle.place])
    elif option.backer is not None and handle.kind == "backer":
        words = scribe.phrase("handle.backer", backer=scribe.character(option.backer))
    else:
        words = scribe.phrase(f"handle.{handle.kind}.{offer.unit}")
    return MAY_START_SENTENCE + words


def _feature(attribute: str, offer: Offer, option: Option, scribe: Scribe) -> Wording:
    section = f"{attribute}.feature" if f"{attribute}.feature" in scribe.bank.sections else "any.feature"
    features = scribe.bank.wordings(section)
    if len(features) < len(offer.options):
        features = scribe.bank.whole(section)
    if len(features) < len(offer.options):
        raise features[0].error(f"{section} needs a wording for each of {len(offer.options)} options")
    return Stream(offer.shuffle).shuffled(features)[option.feature % len(features)]


def _measure(number: int | None, offer: Offer, scribe: Scribe) -> str:
    if not number:
        return ""
    return (
        str(scribe.setting.money(number)) if offer.unit == "price" else scribe.phrase("phrase.minutes", minutes=number)
    )
