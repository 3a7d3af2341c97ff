"""The second edition's emails, and the chats in which a tool or a page is called on."""

from attrs import evolve

from lifegen.planning.offers import Offer
from lifegen.planning.plan import PlannedItem
from lifegen.planning.tellings import Telling
from lifegen.render.chat import Line, write_part
from lifegen.render.clauses import CLAUSE_PARTS, condition_of, section_of, write_clause
from lifegen.render.conversations import OFFER_PARTS, options_chat
from lifegen.render.documents import document_variables, tidied, write_document
from lifegen.render.letters import is_hearsay, is_theirs, write_letter, writer_of
from lifegen.render.options import offer_variables
from lifegen.render.scribe import Scribe
from lifegen.render.variables import require_mentions, value_words, variables_of
from lifegen.scenes.setting import Character
from lifegen.schema.rows import Person
from lifegen.world.values import email_address

_SHARE_PERSONAL = 60  # per cent of the emails that tell nothing


def write_mail(item: PlannedItem, user: Person, scribe: Scribe) -> list[Line]:
    (telling,) = item.parts
    if item.channel != "email":
        return _called_on(item, user, scribe)
    email = _personal(telling, scribe) if telling is None or is_theirs(telling, scribe) else _veiled(telling, scribe)
    if email is None and telling is not None and scribe.bank.whole(section_of(telling, scribe))[0].label:
        # A clause written for the first edition has no first-person form, so the user passes the news on.
        return write_part(evolve(telling, channel="chat", speaker="user"), 1, None, (), scribe)
    if email is None and telling is not None and is_hearsay(telling):
        # Nobody has cause to write about this, so the user passes it on.
        clause = write_clause(evolve(telling, channel="chat", speaker="user"), scribe)
        return [("user", f"{clause.said} {clause.request}"), ("assistant", clause.answer)]
    if email is None:
        return [("third_party", write_document(item, user, scribe.life.firms, scribe))]
    sender, subject, body = email
    headers = document_variables(item, user, scribe.life.firms, scribe)["headers"]
    return [("third_party", scribe.phrase("phrase.email", sender=sender, headers=headers, subject=subject, body=body))]


def _address(person: Character, scribe: Scribe) -> str:
    hosts = scribe.bank.language["mail_hosts"]
    # A colleague's host names no employer, or it would give that away.
    at_work = person in scribe.setting.colleagues
    host = scribe.bank.language["work_host"] if at_work else hosts[len(person.surname) % len(hosts)]
    return f"{person.name} {person.surname} <{email_address(person, host)}>"


def _personal(telling: Telling | None, scribe: Scribe) -> tuple[str, str, str] | None:
    if telling is None and not scribe.rng.chance(_SHARE_PERSONAL):
        return None
    writer = writer_of(telling, scribe)
    letter = write_letter(writer, telling, scribe)
    return _address(writer, scribe), letter.subject, letter.text


def _veiled(telling: Telling, scribe: Scribe) -> tuple[str, str, str] | None:
    """The sender, subject and body of an email that a veiled manner needs, if this is one."""
    attribute, setting = telling.claims["value"].attribute, scribe.setting
    variables = dict(variables_of(telling, scribe))
    if isinstance(outcome := telling.details.get("outcome"), int):
        wording, parts = condition_of(telling, scribe)
        subject, body = (scribe.words(parts[CLAUSE_PARTS + n], wording, variables) for n in (0, 1 + outcome))
        return scribe.phrase("phrase.office"), subject, body

    at_work = attribute.category == "work" and attribute.name != "employer"
    if isinstance(offer := telling.details.get("offer"), Offer):
        backers = [option.backer.name for option in offer.options if option.backer]
        people = setting.colleagues if at_work else setting.friends
        sender = next((each for each in scribe.rng.shuffled(people[:3]) if each.name not in backers), people[-1])
        intro = scribe.filled_parts(
            scribe.choose(section_of(telling, scribe)), OFFER_PARTS, {**variables, "sender": sender}
        )[1]
        variables = {**offer_variables(telling, offer, scribe), "intro": intro}
        section = "options.email"
    elif telling.wording.endswith(".handover"):
        values = [value_words(told, scribe) for name, told in telling.claims.items() if name != "value"]
        variables["pairs"] = [{"old": old, "new": new} for old, new in zip(values[::2], values[1::2], strict=True)]
        sender, section = scribe.rng.pick(setting.colleagues[:2]), section_of(telling, scribe)
    else:
        return None
    subject, body = scribe.filled_parts(scribe.choose(section), 2, {**variables, "sender": sender})
    return _address(sender, scribe), subject, body


def _called_on(item: PlannedItem, user: Person, scribe: Scribe) -> list[Line]:
    (telling,) = item.parts
    if telling is not None and isinstance(offer := telling.details.get("offer"), Offer):
        return options_chat(telling, offer, "options.tool", scribe)
    section = telling.wording if telling else f"filler.{item.channel}"
    if not scribe.bank.is_second(section):
        return [("third_party", write_document(item, user, scribe.life.firms, scribe))]
    variables = {**document_variables(item, user, scribe.life.firms, scribe), **scribe.common}
    variables["sender"] = variables["firm"]
    wording = scribe.choose(section)
    lines = scribe.dialogue(wording, variables_of(telling, scribe, variables) if telling else variables)
    if telling is not None:
        require_mentions("".join(text for _, text in lines), wording, telling, scribe)
    return [(speaker, tidied(text)) for speaker, text in lines]
