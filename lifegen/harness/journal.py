"""Write a run folder as the run goes, and give back what an earlier sitting saved."""

import json
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any

from attrs import asdict, evolve

from lifegen.dataset.staging import is_litter, locked
from lifegen.harness import files
from lifegen.harness.files import Row, RunError
from lifegen.harness.folder import Run
from lifegen.harness.models import Model, NoReply, Reply
from lifegen.harness.prompts import Messages
from lifegen.scoring.jsontext import MAX_REPLY_CHARACTERS

Key = tuple[Any, ...]

_LONGEST_SETTING_SHOWN = 60


class Journal:
    """The writing side of a run folder. Any thread may use it."""

    def __init__(self, path: Path, repeats: int) -> None:
        self.path = path
        self._lock = threading.Lock()
        self._is_closed = False
        self._troubles: set[str] = set()
        self.sitting = _ended_sittings(path) + 1
        answers = (files.of_repeat(files.ANSWERS, repeat) for repeat in range(1, repeats + 1))
        for name in (files.CALLS, files.PASSPORTS, files.RECALLS, *answers):
            if (path / name).exists():
                _drop_torn_line(path / name)
        with _fields_checked(path):
            self._replies = standing_replies(path)
            self._steps = {(row["repeat"], row["story_id"], row["step"]) for row in self._rows(files.PASSPORTS)}
            self.recalled = {(row["repeat"], row["id"]): row["text"] for row in self._rows(files.RECALLS)}
            self.answered = {
                (repeat, row["id"])
                for repeat in range(1, repeats + 1)
                for row in self._rows(files.of_repeat(files.ANSWERS, repeat))
            }

    @property
    def has_work(self) -> bool:
        return bool(self._replies or self.recalled or self.answered)

    def call(
        self, model: Model, messages: Messages, *, repeat: int, story_id: str, id: str, purpose: str, step: int = 0
    ) -> str:
        """The saved reply, or else a new one, which is saved before it is returned. Raises `NoReply`."""
        row = {"repeat": repeat, "story_id": story_id, "id": id, "purpose": purpose, "step": step}
        row |= {"model": model.name, "sitting": self.sitting}
        key = _key({**row, "messages": messages})
        if key in self._replies:
            text: str | None = self._replies[key]
        else:
            reply = _usable(model(messages))
            self._append(files.CALLS, {**row, **asdict(reply), "messages": messages})
            text = reply.reply if reply.status == "ok" else None
        if text is None:
            raise NoReply
        return text

    def fault(self, error: str, *, repeat: int, story_id: str, model: str) -> None:
        """Record that a memory system's own code failed."""
        row = {"repeat": repeat, "story_id": story_id, "id": story_id, "purpose": "memory", "step": 0, "model": model}
        self._append(
            files.CALLS, {**row, "sitting": self.sitting, **asdict(Reply("failed", None, error)), "messages": []}
        )

    def is_first(self, trouble: str) -> bool:
        """Whether this sitting meets the trouble for the first time."""
        with self._lock:
            is_new = trouble not in self._troubles
            self._troubles.add(trouble)
        return is_new

    def answer(self, repeat: int, row: Row) -> None:
        if (repeat, row["id"]) not in self.answered:
            self._append(files.of_repeat(files.ANSWERS, repeat), row)
            self.answered.add((repeat, row["id"]))

    def passport(self, row: Row) -> None:
        if (row["repeat"], row["story_id"], row["step"]) not in self._steps:
            self._append(files.PASSPORTS, row)

    def recall(self, row: Row) -> None:
        self._append(files.RECALLS, row)
        self.recalled[row["repeat"], row["id"]] = row["text"]

    def close(self) -> None:
        """A call that was abandoned may still end, and must not write into a folder that is no longer held."""
        with self._lock:
            self._is_closed = True

    def _rows(self, name: str) -> Iterator[Row]:
        return files.read_lines(self.path / name)

    def _append(self, name: str, row: Row) -> None:
        line = files.encoded(row)
        with self._lock:
            if self._is_closed:
                raise NoReply
            try:
                with (self.path / name).open("ab") as log:
                    log.write(line)
            except OSError as error:
                # A line after a partial one could not be read back.
                self._is_closed = True
                raise RunError(f"cannot write {self.path / name}: {error.strerror}") from error


@contextmanager
def opened(path: Path, header: Row) -> Iterator[Journal]:
    """Start a run in `path`, or resume the one that is there."""
    if not (path / files.HEADER).exists():
        # Before the lock, so that a stranger's folder is left just as it was.
        can_resume(path, header)
    with ExitStack() as stack:
        try:
            path.mkdir(parents=True, exist_ok=True)
            stack.enter_context(locked(path / ".lock"))
        except TimeoutError:
            raise RunError(f"another run is writing to {path}; wait for it to end") from None
        except OSError as error:
            raise RunError(f"cannot write in the folder {path}: {error.strerror}") from error
        if not can_resume(path, header):
            _clear(path)
        files.write_json(path / files.HEADER, header)
        yield stack.enter_context(closing(Journal(path, header["settings"]["repeats"])))


def can_resume(path: Path, header: Row) -> bool:
    """False if the folder holds nothing worth keeping, as after a mistyped model. Raises if it holds another run."""
    if not (path / files.HEADER).exists():
        if path.is_file() or any(not (each.name.startswith(".") or is_litter(each)) for each in path.glob("*")):
            raise RunError(f"{path} is in use and holds no run; give a new or empty folder")
        return False
    saved = Run(path)
    changes = [
        _change(name, saved.settings.get(name), value)
        for name, value in header["settings"].items()
        if saved.settings.get(name) != value
    ]
    if saved.dataset["digest"] != header["dataset"]["digest"]:
        is_reselected = saved.dataset.get("selection") != header["dataset"].get("selection")
        changes.insert(0, "the kinds, tags or limit are not the same" if is_reselected else "the data is not the same")
    if not changes:
        return True
    has_work = any(call.get("status") != "failed" for call in saved.calls()) or any(
        log.stat().st_size for log in path.glob("*.jsonl") if log.name != files.CALLS and not is_litter(log)
    )
    if has_work:
        raise RunError(f"cannot resume {path}: {'; '.join(changes)}. Run it as before, or choose another folder")
    return False


def standing_replies(path: Path) -> dict[Key, str | None]:
    """The calls that are not to be made again, with None for a reply that was cut off.

    That one was paid for, so it is asked for again only after a run has ended and reported it.
    """
    sitting = _ended_sittings(path) + 1
    return {
        _key(call): call["reply"] if call["status"] == "ok" else None
        for call in files.read_lines(path / files.CALLS)
        if call["status"] == "ok" or (call["status"] == "cut_off" and call["sitting"] == sitting)
    }


def _clear(path: Path) -> None:
    if (path / files.HEADER).exists():
        repeats = range(1, Run(path).repeats + 1)
        each_repeat = (files.of_repeat(name, repeat) for name in (files.SCORE, files.ANSWERS) for repeat in repeats)
        for name in (files.SUMMARY, files.CALLS, *each_repeat):
            (path / name).unlink(missing_ok=True)


def _change(name: str, old: object, new: object) -> str:
    if name == "prompts":
        return "this release words its prompts differently"
    if len(f"{old}{new}") > 2 * _LONGEST_SETTING_SHOWN:
        return f"{name} differs"
    return f"{name} was {old!r} and is now {new!r}"


def _key(call: Row) -> Key:
    prompt = sha256(json.dumps(call["messages"], sort_keys=True).encode()).digest()
    return call["repeat"], call["id"], call["purpose"], call["step"], call["model"], prompt


def _usable(reply: Reply) -> Reply:
    if reply.reply is None:
        return reply
    if len(reply.reply) > MAX_REPLY_CHARACTERS:
        problem = f"the reply is over {MAX_REPLY_CHARACTERS:,} characters long"
        return evolve(reply, status="cut_off", reply=reply.reply[:MAX_REPLY_CHARACTERS], error=problem)
    # Half a surrogate pair could not be sent on in a later prompt.
    return evolve(reply, reply=reply.reply.encode("utf-8", "replace").decode())


def _ended_sittings(path: Path) -> int:
    return int(files.read_json(path / files.SUMMARY).get("sittings", 0)) if (path / files.SUMMARY).exists() else 0


def _drop_torn_line(log: Path) -> None:
    with log.open("rb+") as file:
        whole = sum(len(line) for line in file if line.endswith(b"\n"))
        if whole < file.tell():
            file.truncate(whole)


@contextmanager
def _fields_checked(path: Path) -> Iterator[None]:
    try:
        yield
    except KeyError as error:
        raise RunError(f"{path} is damaged: a saved row has no {error}") from None
