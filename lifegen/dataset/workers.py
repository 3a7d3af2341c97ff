"""Calling a function on several processes, any of which may be killed at any moment.

The standard library's pools send every result down one pipe, and wait for ever if a worker dies halfway through a
message. Here each worker has a pipe of its own, which closes when it dies.
"""

import multiprocessing
import os
import pickle
import signal
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from multiprocessing.connection import Connection, wait
from threading import Thread
from typing import Any, TypeVar, cast

Job = TypeVar("Job")
Result = TypeVar("Result")

_JOBS_AHEAD = 3  # For each worker. Bounded, so that one slow job cannot make later results pile up in memory.


class WorkerDiedError(Exception):
    pass


def map_in_order(function: Callable[[Job], Result], jobs: Iterable[Job], workers: int) -> Iterator[Result]:
    """Like `map`. What a job raises is raised here, in its turn."""
    with ExitStack() as stack:
        idle = [stack.enter_context(_worker()) for _ in range(workers)]
        busy: dict[Connection, int] = {}
        ready: dict[int, tuple[Result, Exception | None]] = {}
        waiting = enumerate(jobs)

        def hand_out() -> None:
            while idle and len(busy) + len(ready) < workers * _JOBS_AHEAD and (job := next(waiting, None)):
                with _noticing_death():
                    idle[-1].send((function, job[1]))
                busy[idle.pop()] = job[0]

        for turn in count():
            hand_out()
            while turn not in ready:
                if not busy:
                    return
                for pipe in cast(list[Connection], wait(busy)):
                    with _noticing_death():
                        ready[busy.pop(pipe)] = pipe.recv()
                    idle.append(pipe)
                hand_out()
            result, error = ready.pop(turn)
            if error is not None:
                raise error
            yield result


@contextmanager
def _noticing_death() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError) as error:
        raise WorkerDiedError from error


@contextmanager
def _worker() -> Iterator[Connection]:
    # Spawned on every platform, since a fork copies locks that other threads hold.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    with ours:
        with theirs:
            process = context.Process(target=_serve, args=(theirs,), daemon=True)
            process.start()
        try:
            yield ours
        finally:
            process.kill()
            process.join()


def _serve(pipe: Connection) -> None:
    # Ctrl-C reaches every process in the terminal, and is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_attempt(*pipe.recv()))


def _attempt(function: Callable[[Any], Any], job: Any) -> tuple[Any, Exception | None]:
    try:
        return function(job), None
    except Exception as error:
        note = f"In a worker process:\n{traceback.format_exc()}"
        try:
            carried: Exception = pickle.loads(pickle.dumps(error))
        except Exception:
            carried = RuntimeError(f"{type(error).__name__}: {error}")
        carried.add_note(note)
        return None, carried


def _end_with_parent() -> None:
    """A worker whose parent is killed would otherwise finish its job first, however long that takes."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
