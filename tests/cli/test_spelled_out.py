import pytest

from lifegen.cli.terminal import printable
from lifegen.schema.text import spelled_out


@pytest.mark.parametrize("show", [spelled_out, printable])
def test_what_would_steer_a_terminal_is_spelled_out(show):
    assert show("a\x1b[2J\rb\u202e\ud800") == r"a\x1b[2J\rb\u202e\ud800"
    assert show("one\r\n\ttwo\n") == "one\n\ttwo\n"
