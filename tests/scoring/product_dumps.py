"""Write product_dumps.json: one story's right memory, held in the classes of mem0, Graphiti, Letta and LangMem.

Run it where mem0ai, graphiti-core, letta-client and langmem are installed. It fails unless the objects themselves, and
what they save as JSON, get the same verdicts from `score` and from `dump()`.
"""

import json
from datetime import UTC, datetime, time, timedelta
from importlib.metadata import version
from pathlib import Path

import lifegen

SAVED = Path(__file__).with_suffix(".json")
NOW = datetime(2030, 1, 1, tzinfo=UTC)


def the_story():
    return lifegen.generate(seed=41, stories=1, items=16)[0]


def held_at_the_end(story):
    return [entry for entry in lifegen.correct_passport(story) if (entry.valid_until or story.today) >= story.today]


def sentence(entry):
    return f"{entry.subject}'s {entry.attribute.replace('_', ' ')} is {entry.value}"


def from_score(story, passport):
    return lifegen.score(story, "write", [{"id": story.story_id, "passport": passport}])


def from_dump(story, passport):
    class Memory:
        def add(self, item):
            pass

        def dump(self):
            return passport

    return lifegen.run(story, "write", memory=Memory).scores()


def dumps(story):
    from graphiti_core.edges import EntityEdge
    from graphiti_core.search.search_config import SearchResults
    from langgraph.store.base import Item
    from langmem.knowledge.extraction import ExtractedMemory, Memory
    from letta_client.pagination import SyncArrayPage
    from letta_client.types import BlockResponse, Passage
    from mem0.configs.base import MemoryItem

    def midnight(day, later=0):
        return day and datetime.combine(day + timedelta(later), time(), UTC)

    lines = list(enumerate(map(sentence, held_at_the_end(story))))
    ends = {"group_id": "g", "source_node_uuid": "a", "target_node_uuid": "b", "created_at": NOW}
    edges = [
        EntityEdge(
            uuid=entry.id, name=entry.attribute.upper(), fact=sentence(entry), **ends,
            valid_at=midnight(entry.valid_from), invalid_at=midnight(entry.valid_until, later=1),
        )
        for entry in lifegen.correct_passport(story)
    ]  # fmt: skip
    block = BlockResponse(id="block-1", label="human", limit=5000, value="\n".join(line for _, line in lines))
    stored = {"namespace": ("memories", "u1"), "created_at": NOW, "updated_at": NOW}
    return {
        "mem0": {"results": [MemoryItem(id=f"{n}", memory=line, created_at=str(NOW)) for n, line in lines]},
        "graphiti edges": edges,
        "graphiti search": SearchResults(edges=edges),
        "letta blocks": SyncArrayPage[BlockResponse](items=[block]),
        "letta passages": [Passage(id=f"passage-{n}", text=line, embedding=[0.5], created_at=NOW) for n, line in lines],
        "langmem manager": [ExtractedMemory(f"{n}", Memory(content=line)) for n, line in lines],
        "langmem store": [
            Item(key=f"{n}", value={"kind": "Memory", "content": {"content": line}}, **stored) for n, line in lines
        ],
    }


def main():
    from pydantic_core import to_jsonable_python

    story, saved = the_story(), {}
    for name, objects in dumps(story).items():
        saved[name] = to_jsonable_python(objects, fallback=lambda item: item.dict())
        verdicts = from_score(story, saved[name]).rows()
        assert verdicts == from_score(story, objects).rows() == from_dump(story, objects)["results"], name
    versions = {name: version(name) for name in ("mem0ai", "graphiti-core", "letta-client", "langmem")}
    SAVED.write_text(json.dumps({"versions": versions, "dumps": saved}) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
