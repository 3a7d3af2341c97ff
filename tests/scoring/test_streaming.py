"""Scoring gives the same result from a temporary file as from memory, and reads a file the same in any pieces."""

import csv
import gc
import json
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import MappingProxyType

import attrs
import pytest

import lifegen
from lifegen.scoring import jsonvalues
from lifegen.scoring.answerfile import read_file
from lifegen.scoring.diskdict import DiskDict
from lifegen.scoring.scorer import TASKS
from lifegen.scoring.spool import Spool

ROOMS = ("tally._UNITS", "reconcile._ROWS", "scorer._STORIES")
ROWS = [{"id": "a", "reply": "Café €5"}, {"id": "b", "reply": 'Two\n"lines"'}, {"id": "c", "reply": "Zoë…"}]
LINES = "".join(f"{json.dumps(row, ensure_ascii=False)}\n" for row in ROWS)
ARRAY = json.dumps(ROWS, indent=1, ensure_ascii=False)
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc, /dev/stdin or a limit on file size")


@pytest.fixture(scope="module")
def stories():
    """Twins, with no story next to its own."""
    made = list(lifegen.generate(seed=5, stories=6, twins=True))
    return made[::2] + made[1::2]


@pytest.fixture
def spill(monkeypatch):
    """After a call, any list of more than one goes to disk."""

    def shrink():
        for room in ROOMS:
            monkeypatch.setattr(f"lifegen.scoring.{room}_IN_MEMORY", 1)

    return shrink


def flawed_answers(stories, task):
    """Some right, some wrong and some missing, in the reverse of the data's order."""
    answers = {}
    for story, other in zip(stories, stories[1:] + stories[:1], strict=True):
        if task == "ask":
            answers |= {each.probe_id: each.reference if n % 3 else "Oslo." for n, each in enumerate(story.probes)}
        elif task == "read":
            answers |= {each.read_id: each.answer if n % 3 else "Oslo" for n, each in enumerate(story.reads)}
        elif task == "write":
            answers[story.story_id] = {"passport": lifegen.correct_passport(story)[::2]}
        else:
            wrong = other.cases[0].after
            answers |= {each.case_id: dict(each.after if n % 3 else wrong) for n, each in enumerate(story.cases)}
    return dict(reversed(list(answers.items())[1:]))


@pytest.mark.parametrize("task", TASKS)
def test_spilled_scores_equal_those_in_memory(task, stories, spill):
    answers = flawed_answers(stories, task)
    held = lifegen.score(stories, task, answers)
    document, text = held.as_dict(), held.summary(*held.fields)
    spill()
    spilled = lifegen.score(stories, task, answers)

    assert (type(held.stories), type(held.results)) == (tuple, tuple)
    assert (type(spilled.stories), type(spilled.results)) == (Spool, Spool)
    assert 0 < held.score < 1
    assert held == spilled == pickle.loads(pickle.dumps(spilled))
    assert spilled != attrs.evolve(held, stories=held.stories[::-1])
    assert spilled.summary(*held.fields) == text
    assert json.dumps(spilled.as_dict()) == json.dumps(document)
    assert "".join(spilled.iter_json()) == "".join(held.iter_json()) == json.dumps(document, indent=2)
    assert spilled.results[::-7] == held.results[::-7]
    assert (spilled.results[-1], len(spilled.results)) == (held.results[-1], len(held.results))


def test_mutations_and_leaks_spill_in_the_order_of_their_ids(stories, spill):
    spill()
    extras = lifegen.score(stories, "reconcile", flawed_answers(stories, "reconcile")).extras
    for listed in (extras["mutations"]["by_case"], extras["leaks"]):
        assert isinstance(listed, Spool)
        assert [row["id"] for row in listed] == sorted(row["id"] for row in listed)


def test_a_result_with_no_verdicts_is_still_json():
    scores = lifegen.score([], "reconcile", [])
    assert "".join(scores.iter_json()) == json.dumps(scores.as_dict(), indent=2)


def test_twins_are_paired_however_far_apart(stories, spill):
    spill()
    probes = [probe for story in stories for probe in story.probes]
    paired = [probe for probe in probes if probe.twin_probe_id]
    answers = {probe.probe_id: probe.reference for probe in probes if probe != paired[0]}
    figure = lifegen.score(stories, "ask", answers).extras["pair_accuracy"]
    assert (figure["count"], figure["of"]) == (len(paired) / 2 - 1, len(paired) / 2)


def test_spilled_scores_serve_other_threads(stories, spill):
    spill()
    scores = lifegen.score(stories, "read", flawed_answers(stories, "read"))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: scores.rows(), range(8))) == [scores.rows()] * 8


def test_answers_that_cannot_be_pickled_are_scored(stories, spill):
    spill()
    rows = (
        {"id": story.story_id, "passport": [MappingProxyType(attrs.asdict(e)) for e in lifegen.correct_passport(story)]}
        for story in stories
    )
    assert lifegen.score(stories, "write", rows).score == 1


@pytest.mark.parametrize(
    ("ids", "message"),
    [
        (["z", "\ud800", "a"], r"row 3: unknown id 'z' \(and 2 more\)"),
        (["z", "a", "z"], r"row 5: the id 'z' is answered twice \(first at answers, row 3\)"),
    ],
)
def test_an_error_names_the_first_row_at_fault_on_disk(ids, message, stories, spill):
    spill()
    known = [probe.probe_id for probe in stories[0].probes[:2]]
    with pytest.raises(lifegen.LifegenError, match=message):
        lifegen.score(stories[0], "ask", [{"id": key, "reply": ""} for key in known + ids])


def test_a_disk_dict_behaves_as_a_sorted_dict():
    entries, plain = DiskDict(), {}
    for mapping in (entries, plain):
        mapping.update(dict.fromkeys(["m", "é", "", "a", "a\0", "z", "😀"], 1))
        del mapping["m"], mapping["z"]
        mapping.update({"a": 2, "é": 3, "m": 4})
        with pytest.raises(KeyError):
            del mapping["z"]
    assert (list(entries.items()), len(entries)) == (sorted(plain.items()), len(plain))


@pytest.fixture
def read_in_pieces(tmp_path, monkeypatch):
    """Yields a reader of the given bytes for each size of piece, so that a boundary falls at every place."""

    def readers(data):
        (tmp_path / "answers").write_bytes(data)
        for size in range(1, len(data) + 1):
            monkeypatch.setattr(jsonvalues, "_CHUNK_CHARACTERS", size)
            yield read_file(tmp_path / "answers")

    return readers


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("text", "places"),
    [
        (f"# A run\n\n{LINES}\n", ["line 3", "line 4", "line 5"]),
        (LINES.replace("\\n", "\n"), ["line 1", "line 2", "line 4"]),
        (LINES.replace("{", "{\n\n"), ["line 1", "line 4", "line 7"]),
        (f"Here\nthey are:\n{LINES}That is\nall.\n", ["line 3", "line 4", "line 5"]),
        (f"```json\n\n{LINES}```\nThat is\nall.\n", ["line 3", "line 4", "line 5"]),
        (ARRAY, ["row 1", "row 2", "row 3"]),
        ('A run\nid,reply\na,Café €5\nb,"Two\n""lines"""\nc,Zoë…\n\x1a', ["line 3", "line 4", "line 6"]),
    ],
    ids=["lines", "raw line break", "spread out", "prose", "fenced", "array", "csv"],
)
def test_a_file_reads_the_same_wherever_it_is_cut(text, places, encoding, newline, read_in_pieces):
    for reader in read_in_pieces(text.replace("\n", newline).encode(encoding)):
        assert [(place.split(", ")[-1], row) for place, row in reader] == list(zip(places, ROWS, strict=True))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (f'{LINES}{{"id": "d"\n{LINES}'.encode(), "line 4: not valid JSON"),
        (f'{LINES}{{"id": "d\n\n\n'.encode(), r"line 4: not valid JSON \(Unterminated string"),
        (f"{LINES}\n\noops\n".encode(), "line 6: not valid JSON"),
        (ARRAY.replace('"c"', "c").encode(), "line 11: not valid JSON"),
        (LINES.encode() + b"\xe9\n" + LINES.encode(), "line 4: not valid JSON"),
        (LINES.encode("utf-8-sig") + b"\xe9\n", "the text is damaged"),
        (LINES.encode("utf-16")[:-1], "the text is damaged"),
        (LINES.encode()[:-4], "line 3: not valid JSON"),
    ],
    ids=range(8),
)
def test_a_fault_keeps_its_line_wherever_the_file_is_cut(data, message, read_in_pieces):
    for reader in read_in_pieces(data):
        with pytest.raises(lifegen.LifegenError, match=message):
            list(reader)


def open_files():
    gc.collect()
    return {str(link.readlink()) for link in Path("/proc/self/fd").iterdir() if link.exists()}


@on_linux
def test_no_file_stays_open(stories, spill, tmp_path):
    spill()
    before, limit = open_files(), csv.field_size_limit()
    entries = DiskDict()
    entries["large"] = bytes(2**23)
    (temporary,) = open_files() - before
    assert temporary.endswith("(deleted)")
    del entries
    (tmp_path / "answers").write_text("id,reply\na,b\na,c\nd,e\n")
    with pytest.raises(lifegen.LifegenError) as kept_with_its_traceback:
        lifegen.score(stories, "ask", tmp_path / "answers")
    assert kept_with_its_traceback.match("twice")
    assert (open_files() - before, csv.field_size_limit()) == (set(), limit)


def score_with_small_files(folder, answers, tmp_path, **options):
    """Run the command where no file can pass 100 kB."""
    code = "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (10**5, 10**5)); from lifegen.cli import main; main()"
    command = [sys.executable, "-c", code, "score", folder, "--task", "ask", "--answers", answers]
    (tmp_path / "temp").mkdir()
    environment = os.environ | {"TMPDIR": str(tmp_path / "temp")}
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False, **options)


@on_linux
def test_answers_can_come_through_a_pipe(tiny, tiny_folder, tmp_path):
    probe = tiny[0].probes[0]
    row = json.dumps({"id": probe.probe_id, "reply": probe.reference})
    assert "; 1 passed" in score_with_small_files(tiny_folder, "/dev/stdin", tmp_path, input=row).stdout


@on_linux
@pytest.mark.parametrize("answers", ["answers.jsonl", "/dev/stdin"])
def test_a_full_temporary_folder_is_named_as_the_cause(answers, tiny_folder, tmp_path):
    text = "".join(f'{{"id": {number}, "reply": "{"x" * 50_000}"}}\n' for number in range(200))
    (tmp_path / "answers.jsonl").write_text(text)
    result = score_with_small_files(tiny_folder, tmp_path / answers, tmp_path, input=text)
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith("Error: scoring cannot write to the temporary folder")
    assert not list((tmp_path / "temp").iterdir())


MANY_STORIES = """
import json, re, sys
from pathlib import Path
from attrs import asdict, evolve
import lifegen, lifegen.dataset.api
from lifegen.cli import main
from lifegen.scoring import ask, read, reconcile
from lifegen.scoring.verdict import Grade

task, count, path = sys.argv[1], int(sys.argv[2]), Path(sys.argv[3])
model = lifegen.generate(seed=1, stories=1)[0]
passport = [asdict(entry) for entry in lifegen.correct_passport(model)[:2]]
reply, slips = "Oslo. " * 100, {"city": "Oslo", "bank": "", "font": "", "diet": ""}
# Reading replies would take most of the time, and keeps nothing.
ask.grade_reply = read.grade_read = lambda _, reply: Grade("fail", reply[:80])
reconcile.same_value = lambda _, wanted, given: wanted == given


class Copies:
    # Renaming one story is far cheaper than making or loading many. Each is far from its twin.
    def __len__(self):
        return count

    def select(self, **_):
        return self

    def __iter__(self):
        for n in range(count):
            twin = (n + count // 2) % count
            probes = [evolve(p, probe_id=f"p{n}-{i}", twin_probe_id=f"p{twin}-{i}") for i, p in enumerate(model.probes)]
            yield evolve(
                model, story_id=f"s{n}", twin_story_id=f"s{twin}", probes=tuple(probes),
                reads=tuple(evolve(read, read_id=f"r{n}-{i}") for i, read in enumerate(model.reads)),
                cases=tuple(evolve(case, case_id=f"c{n}-{i}") for i, case in enumerate(model.cases)),
            )


with path.open("w") as file:
    for story in Copies():
        rows = {
            "ask": [{"id": probe.probe_id, "reply": reply} for probe in story.probes],
            "read": [{"id": read.read_id, "reply": reply} for read in story.reads],
            "write": [{"id": story.story_id, "passport": passport}],
            "reconcile": [{"id": case.case_id, "reply": json.dumps(case.after | slips)} for case in story.cases],
        }
        file.writelines(json.dumps(row) + "\\n" for row in rows[task])
lifegen.dataset.api.load = lambda _: Copies()
main(["score", "data", "--task", task, "--answers", str(path), *sys.argv[4:]], standalone_mode=False)
print(re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1], file=sys.stderr)
"""


@pytest.mark.slow
@on_linux
@pytest.mark.parametrize(
    ("task", "flag"), [("ask", "--json"), ("write", "--json"), ("read", "--failures"), ("reconcile", "--json")]
)
def test_memory_is_flat_in_score(task, flag, tmp_path):
    def peak_kb(count):
        command = [sys.executable, "-c", MANY_STORIES, task, str(count), tmp_path / "answers.jsonl", flag]
        return int(subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True).stderr)

    # Keeping the answers and verdicts of 2,000 more stories would take over 25 MB. SQLite's caches fill slowly.
    assert peak_kb(3_000) - peak_kb(1_000) < 12 * 1024
