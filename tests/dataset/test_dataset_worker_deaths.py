import multiprocessing
import os
import time
from multiprocessing.connection import Connection

import pytest

from lifegen.dataset.workers import WorkerDiedError, map_in_order

pytestmark = pytest.mark.timeout(120)


def slow_first(number):
    time.sleep(0.3 if number == 0 else 0)
    return number * number


def die_at_once(_):
    os._exit(1)


def die_halfway_through_the_reply(_):
    send = Connection._send

    def send_half(pipe, data):
        send(pipe, data if len(data) < 100 else data[: len(data) // 2])
        if len(data) >= 100:
            os._exit(1)

    Connection._send = send_half
    return bytes(1_000_000)


class AwkwardError(Exception):
    def __init__(self, what, where):
        super().__init__(f"{what} in {where}")


def fail_on_two(number):
    if number == 2:
        raise OSError("no two")
    return number


def fail_awkwardly(_):
    raise AwkwardError("a slip", "a plugin")


def test_results_keep_their_order_and_do_not_pile_up_behind_a_slow_job():
    taken = []
    results = map_in_order(slow_first, (taken.append(number) or number for number in range(40)), 2)
    assert next(results) == 0
    assert len(taken) <= 6
    assert list(results) == [number * number for number in range(1, 40)]


@pytest.mark.parametrize("death", [die_at_once, die_halfway_through_the_reply])
def test_a_death_is_noticed_and_leaves_no_process(death):
    earlier = set(multiprocessing.active_children())
    with pytest.raises(WorkerDiedError):
        list(map_in_order(death, range(4), 2))
    assert set(multiprocessing.active_children()) <= earlier


def test_an_error_comes_in_its_turn_with_its_stack():
    results = map_in_order(fail_on_two, range(5), 2)
    assert [next(results), next(results)] == [0, 1]
    with pytest.raises(OSError, match="no two") as raised:
        next(results)
    assert "fail_on_two" in raised.value.__notes__[0]


def test_an_error_that_cannot_be_pickled_keeps_its_words():
    with pytest.raises(RuntimeError, match="AwkwardError: a slip in a plugin"):
        list(map_in_order(fail_awkwardly, [0], 1))
