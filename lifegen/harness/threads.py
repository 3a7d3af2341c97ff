"""Do jobs in threads, which works whether or not the caller has an event loop running."""

import asyncio
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

from lifegen.harness.models import Halted, NoReply

Job = Callable[[], None]


def do_all(jobs: Iterator[Job], concurrency: int, stop: threading.Event) -> None:
    """Jobs are drawn as they are needed. The first error stops the rest, and is raised once they have ended."""
    drawing = threading.Lock()
    errors: list[BaseException] = []
    ended: list[None] = []

    def work() -> None:
        try:
            while not stop.is_set():
                with drawing:
                    job = next(jobs, None)
                if job is None:
                    return
                with suppress(NoReply, Halted):
                    job()
        except BaseException as error:
            errors.append(error)
            stop.set()
        finally:
            ended.append(None)

    # The caller's own thread suits code that is bound to it, such as a SQLite connection.
    if concurrency == 1 and not _in_event_loop():
        work()
    else:
        workers = [threading.Thread(target=work, daemon=True) for _ in range(concurrency)]
        try:
            # No job starts until every worker has, so that a Ctrl-C knows how many to wait for.
            with drawing:
                for worker in workers:
                    worker.start()
            _wait_for(ended, concurrency)
        except KeyboardInterrupt:
            # Calls in flight are paid for, so wait for them. A second Ctrl-C abandons them.
            stop.set()
            _wait_for(ended, sum(worker.ident is not None for worker in workers))
            raise
    if errors:
        raise errors[0]


def _wait_for(ended: list[None], count: int) -> None:
    # Not `join`: once interrupted, it can report a thread as ended while it still runs.
    while len(ended) < count:
        time.sleep(0.01)


def _in_event_loop() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True
