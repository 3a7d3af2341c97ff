"""Do jobs in threads, which works whether or not the caller has an event loop running."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress

from lifegen.harness.models import Halted, NoReply

Job = Callable[[], None]


def do_all(jobs: Iterator[Job], concurrency: int, stop: threading.Event) -> None:
    """Jobs are drawn as they are needed. The first error stops the rest, and is raised once they have ended."""
    drawing = threading.Lock()
    errors: list[BaseException] = []
    ended = threading.Semaphore(0)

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
            ended.release()

    # The caller's own thread suits code that is bound to it, such as a SQLite connection.
    if concurrency == 1 and not _in_event_loop():
        work()
    else:
        for _ in range(concurrency):
            threading.Thread(target=work, daemon=True).start()
        running = concurrency
        while running:
            try:
                running -= ended.acquire(timeout=0.2)
            except KeyboardInterrupt as interrupt:
                # Calls in flight are paid for, so wait for them, unless this is the second Ctrl-C.
                if stop.is_set():
                    raise
                stop.set()
                errors.insert(0, interrupt)
    if errors:
        raise errors[0]


def _in_event_loop() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True
