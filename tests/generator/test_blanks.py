"""Wordings that hold only blanks skip Jinja's compiler. Nobody may be able to tell."""

from pathlib import Path
from types import SimpleNamespace

import jinja2
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from lifegen.render.bank import Wording
from lifegen.render.expand import compiled, expand
from lifegen.schema.errors import TemplateError
from lifegen.world.stream import Stream

NAMES = ["value", "count", "nothing", "who.name", "who.age", "row.city", "row.town", "absent", "absent.name"]
NAMES += ["true", "none", "not", "self", "loop", "value.", "who.name.title()"]
VARIABLES = {
    "value": "{{ count }}",
    "count": 3,
    "nothing": None,
    "who": SimpleNamespace(name="Ana"),
    "row": {"city": "Leeds"},
    "true": "shadowed",
    "none": "shadowed",
}
pieces = st.sampled_from([f"{{{{ {name} }}}}" for name in NAMES]) | st.sampled_from(
    ["Hello", " ", "\n", "{", "}", "{#", "#}", "{% raw %}", "{% endraw %}", '{"a": ', "{{- count }}"]
)


@settings(max_examples=300)
@given(st.lists(pieces, max_size=4).map(lambda parts: "".join(parts).rstrip()))
@example("{{{ count }}}")
@example("{# {{ absent }} #}{{ count }}")
@example("{% raw %}{{ count }}{% endraw %}")
def test_a_wording_prints_and_fails_as_it_does_in_jinja(text):
    wording = Wording(text, None, Path("made.jinja"), 1)
    try:
        printed = compiled(wording).render(VARIABLES)
    except (jinja2.TemplateError, TemplateError) as error:
        with pytest.raises(TemplateError) as ours:
            expand(wording, VARIABLES, Stream())
        assert str(ours.value).endswith(str(error))
    else:
        assert expand(wording, VARIABLES, Stream()) == printed
