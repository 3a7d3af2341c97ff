"""The closures that stand in for Jinja give what Jinja gives, and draw in its order."""

from itertools import count
from types import SimpleNamespace

import jinja2
import pytest

from lifegen.render.expressions import JINJA, expression, template


def variables():
    turn = count()

    class Drawn:
        def __str__(self):
            return f"<{next(turn)}>"

    return {
        "language": {"and": "and", "articles": {"usual": "a", "other": "an", "other_before": "[aeiou]"}},
        "n": 7, "zero": 0, "s": "egg", "xs": ["p", "q", "r"], "row": {"k": 1, "items": 2},
        "who": SimpleNamespace(name="Ana"), "drawn": Drawn(), "draw": lambda *args, **named: (next(turn), args, named),
    }  # fmt: skip


def outcome(run):
    try:
        return str(run(variables()))
    except (jinja2.TemplateError, ArithmeticError, TypeError) as error:
        return type(error)


EXPRESSIONS = [
    "n + 1", "n - 9", "n * 2", "n // 2", "n % 4", "n / 2", "n // zero", "s + n", "-n", "xs[-1]", "xs[5]", "row['k']",
    "n == 7", "n != 7", "n < 7", "n <= 7", "n > 7", "n >= 7", "1 < n < 5", "n in (1, 7)", "n not in (1, 7)",
    "zero or s", "n or missing", "zero and s", "not zero", "not missing", "s if zero else n", "s if zero", "none",
    "s[:2]", "s[1:]", "xs[::2]", "n[:2]", "who['name']", "(row).k", "row.items()|list", "who.age|cap", "missing(1)",
    "s|a", "s|a|cap", "s|upper", "'AB'|lower", "xs|length", "xs|listed", "xs|json", "xs|join", "(n, s)|join('-')",
    "s|replace('g', 'b')", "missing|default(3)", "missing is defined", "s|nonsense", "n +", "n n", "'%02d' % n",
    'draw("a, b", 0, 12)', 'draw("a\\n")', "draw(07)", 'who.name.center(9, "é")|upper|a', "not(0)", "s|lengthy",
    "xs|first", "'%+d'|format(n)", "xs|sort(reverse=true)|join(d='/')", "xs|max|trim", "(n / 2)|round|int", "s|cap(1)",
    "xs|map('a')|join", "drawn|replace(draw(), draw())", "missing|join", "n and s",
    "xs[0]|cap", "xs[0][-1]", "xs[0].upper()", "xs[9].name", "xs[01]", "n[0]", "draw(xs[1])|length", "draw(who.name)",
    "draw(missing.name)", "draw(true)", "draw(none.x)", "missing[0]", "self", "s.center(n)|upper",
    "draw(draw(), last=draw(), later=draw())", "draw(*xs)", "drawn ~ draw() ~ drawn", "drawn|a ~ drawn|cap",
]  # fmt: skip


@pytest.mark.parametrize("source", EXPRESSIONS)
def test_an_expression_is_jinjas(source):
    jinjas = outcome(lambda given: JINJA.compile_expression(source, undefined_to_none=False)(given))
    assert outcome(lambda given: expression(source)(given)) == jinjas


@pytest.mark.parametrize(
    "source",
    [
        "{{ drawn }} {{ draw() }} {{ drawn }}\n",
        "{% if zero %}a{% elif n > 9 %}b{% elif n %}c{{ s }}{% elif s %}d{% else %}e{% endif %}",
        "a {%- if zero %}b{% endif -%} c {# note #}{% raw %}{{ n }}{% endraw %}",
        "{% if missing %}a{% endif %}",
    ],
)
def test_a_template_is_jinjas(source):
    assert outcome(template(source)) == outcome(JINJA.from_string(source).render)


@pytest.mark.parametrize("source", ["{% for x in xs %}{{ x }}{% endfor %}", "{% set a = 1 %}", "{{ self }}", "{{ n"])
def test_other_templates_are_left_to_jinja(source):
    assert template(source) is None
