"""Put the passages of a chat into turns."""

from collections.abc import Collection, Sequence

from lifegen.planning.offers import Offer
from lifegen.planning.tellings import Telling
from lifegen.render.chat import Line, write_part
from lifegen.render.clauses import section_of, write_clause
from lifegen.render.deck import props_of
from lifegen.render.letters import letter_chat
from lifegen.render.options import offer_variables
from lifegen.render.scribe import Scribe
from lifegen.render.variables import require_mentions, variables_of
from lifegen.scenes.scene import Place, Scene
from lifegen.scenes.staging import Passage
from lifegen.world.stream import Stream

OFFER_PARTS = 3
_SHARE_ANNOUNCED = 20  # per cent of changes of subject
_SHARE_IN_TWO_TURNS = 12  # per cent of errands
_MOST_FOLLOW_UPS = 2
_SHARE_CLOSED = 4  # per cent of chats, beyond the voice's own


class Conversation:
    """`places` is what the day lets a scene take for granted, and `unfit` the needs that make no sense on it."""

    def __init__(
        self, scribe: Scribe, scenes: Sequence[Scene], places: Collection[Place], unfit: Collection[str]
    ) -> None:
        self._scribe, self._scenes, self._places, self._unfit = scribe, scenes, places, unfit

    def turns(self, passages: Sequence[Passage], *, may_close: bool) -> list[Line]:
        scribe, rng = self._scribe, self._scribe.rng
        greets, announces, closes = (
            rng.chance(share)
            for share in (scribe.voice.greets // 2, _SHARE_ANNOUNCED, scribe.voice.thanks // 3 + _SHARE_CLOSED)
        )
        lines: list[Line] = []
        for passage in passages:
            (speaker, opening), *rest = self._passage(passage)
            if announces if lines else greets:
                opening = f"{scribe.phrase('chat.aside' if lines else 'chat.hello')} {opening}"
            lines += [(speaker, opening), *rest]
        # A remark's reaction closes a chat by itself, and thanks for a guess would seem to confirm it.
        last = passages[-1]
        if (
            may_close
            and closes
            and last.form != "remark"
            and not (last.telling and last.telling.speaker == "assistant")
        ):
            lines += scribe.dialogue(rng.pick(scribe.bank.wordings("chat.closing")), {})
        return lines

    def _passage(self, passage: Passage) -> list[Line]:
        scribe, telling = self._scribe, passage.telling
        if passage.form == "scene":
            return self._scene(passage.follow_ups)
        if passage.form == "advice":
            return self._advice(passage.follow_ups)
        if passage.form == "storyline":
            people = scribe.company_of(Stream(scribe.life.key, passage.thread)) if passage.thread else {}
            return scribe.dialogue(scribe.choose(passage.section), people)
        if telling is not None:
            if isinstance(offer := telling.details.get("offer"), Offer):
                return options_chat(telling, offer, "options.chat", scribe)
            if not scribe.bank.is_second(section_of(telling, scribe)):
                return write_part(telling, 1 + passage.follow_ups, None, self._unfit, scribe)
            if telling.speaker == "assistant":
                wording = scribe.choose(telling.wording)
                lines = scribe.dialogue(wording, variables_of(telling, scribe))
                require_mentions("".join(text for _, text in lines), wording, telling, scribe)
                return lines
        if passage.form == "letter" and (letter := letter_chat(telling, scribe)):
            return letter
        clause = write_clause(telling, scribe)
        if passage.form == "remark":
            return [("user", clause.said), ("assistant", clause.reaction)]
        if scribe.rng.chance(_SHARE_IN_TWO_TURNS):
            return [
                ("user", clause.said),
                ("assistant", clause.reaction),
                ("user", clause.request),
                ("assistant", clause.answer),
            ]
        return [("user", f"{clause.said} {clause.request}"), ("assistant", clause.answer)]

    def _scene(self, follow_ups: int) -> list[Line]:
        scribe = self._scribe
        scene = scribe.deal("scenes", self._scenes, lambda each: each.place in self._places)
        variables = scene.plan(scribe.setting, props_of(scene.name), scribe.rng.fork("scene", scene.name))
        lines = scribe.dialogue(scribe.choose(f"scene.{scene.name}"), variables)
        more = f"scene.{scene.name}.more"
        for wording in dict.fromkeys(scribe.choose(more) for _ in range(min(follow_ups, _MOST_FOLLOW_UPS))):
            lines += scribe.dialogue(wording, variables)
        return lines

    def _advice(self, follow_ups: int) -> list[Line]:
        """A stock question of the first edition's, asked outright."""
        scribe = self._scribe
        _, topic = scribe.deal("topics", scribe.bank.all_topics, lambda pair: pair[0] not in self._unfit)
        lines: list[Line] = []
        for ask, answer in (topic.opening, *scribe.rng.shuffled(topic.follow_ups)[: min(follow_ups, 1)]):
            lines += [
                ("user", scribe.words(ask.text, ask, {}, as_user=True)),
                ("assistant", scribe.words(answer.text, answer, {})),
            ]
        return lines


def options_chat(telling: Telling, offer: Offer, frame: str, scribe: Scribe) -> list[Line]:
    intro, _, query = scribe.filled_parts(
        scribe.choose(section_of(telling, scribe)), OFFER_PARTS, variables_of(telling, scribe)
    )
    variables = {**offer_variables(telling, offer, scribe), "intro": intro, "query": query}
    return scribe.dialogue(scribe.choose(frame), variables)
