"""An exception in a user's memory keeps its traceback."""

import pytest

import lifegen


class Broken:
    def add(self, item):
        self.index(item)

    def index(self, item):
        raise ValueError("refused the key sk-" + "0123456789")

    def recall(self, question, at):
        return ""


def test_a_failing_method_logs_its_traceback_once_and_without_secrets(tiny, caplog, monkeypatch):
    monkeypatch.setenv("SOME_API_KEY", "sk-0123456789")
    assert not lifegen.run(tiny, "ask", memory=Broken).complete
    assert caplog.text.count("Traceback") == 1
    assert "in index" in caplog.text and "test_memory_tracebacks.py" in caplog.text
    assert "ValueError: refused the key [hidden]" in caplog.text and "sk-0123456789" not in caplog.text


def test_a_failing_factory_is_the_cause_of_the_error(tiny):
    with pytest.raises(lifegen.LifegenError, match="could not be made") as failure:
        lifegen.run(tiny, "ask", memory=lambda: 1 / 0)
    assert isinstance(failure.value.__cause__, ZeroDivisionError)
