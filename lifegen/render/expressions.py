"""Evaluate Jinja from its parsed tree, as closures over the variables.

Jinja compiles each template to Python and builds a context for each call, and both cost far more than the work in a
wording. So the common nodes are evaluated here, with Jinja's own filters and look-ups, and Jinja compiles the rest.
"""

import json
import operator
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial, reduce
from typing import Any, cast

import jinja2
from jinja2 import nodes
from jinja2.parser import Parser

from lifegen.render.marks import MAY_START_SENTENCE, capitalised, plain

Expression = Callable[[Mapping[str, Any]], Any]


@jinja2.pass_context
def _with_article(context: Mapping[str, Any], noun: object) -> str:
    articles, text = context["language"]["articles"], str(noun)
    article = articles["other"] if re.match(articles["other_before"], plain(text)) else articles["usual"]
    return f"{MAY_START_SENTENCE}{article} {text}"


@jinja2.pass_context
def _listed(context: Mapping[str, Any], things: Iterable[object]) -> str:
    *most, last = map(str, things)
    return f"{', '.join(most)} {context['language']['and']} {last}" if most else last


JINJA = jinja2.Environment(undefined=jinja2.StrictUndefined)
JINJA.filters |= {
    "a": _with_article,
    "cap": lambda text: capitalised(str(text)),
    "listed": _listed,
    "json": lambda value: json.dumps(value, default=str, ensure_ascii=False),
}
# These ignore the seed.
del JINJA.filters["random"]
JINJA.globals.clear()

_FILTERS_OF_VARIABLES = ("a", "listed")
_FILTERS_OF_A_VALUE = ("cap", "json", "length", "lower", "upper")
_OTHER_FILTERS = ("first", "format", "int", "join", "max", "replace", "round", "sort", "trim")
_LITERAL = r'(?:"[^"\\\x00-\x1f]*"|0|[1-9][0-9]*)'  # One that JSON reads as Jinja does.
_PATH = r"(?!(?:true|false|none|not|self)\b)[a-z_]\w*(?:\.[a-z_]\w*|\[(?:0|-?[1-9][0-9]*)\])*"
# Most expressions have this form, and need no parser: `rows[0].name`, `number(2, 9)`, `word(row.text)|cap`.
_SIMPLE = re.compile(
    rf"(?P<path>{_PATH})"
    rf"(?:\((?:(?P<literals>{_LITERAL}(?:, {_LITERAL})*)|(?P<argument>{_PATH}))\))?"
    rf"(?P<filters>(?:\|(?:{'|'.join(_FILTERS_OF_VARIABLES + _FILTERS_OF_A_VALUE)}))*)"
)
_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "//": operator.floordiv,
    "%": operator.mod, "eq": operator.eq, "ne": operator.ne, "lt": operator.lt, "lteq": operator.le,
    "gt": operator.gt, "gteq": operator.ge, "in": lambda member, whole: member in whole,
}  # fmt: skip


class _NeedsJinja(Exception):
    """The tree holds a node that has no closure here."""


@lru_cache(maxsize=20_000)
def expression(source: str) -> Expression:
    """What may stand between `{{` and `}}`."""
    if simple := _SIMPLE.fullmatch(source):
        return _simple(*simple.groups())
    parser = Parser(JINJA, source, state="variable")
    tree = parser.parse_expression()
    if parser.stream.eos:
        with suppress(_NeedsJinja):
            return _closure(tree)
    return JINJA.compile_expression(source, undefined_to_none=False)


def template(source: str) -> Expression | None:
    """What prints a whole template as Jinja would. None if only Jinja can, or can say what is wrong with it."""
    with suppress(_NeedsJinja, jinja2.TemplateSyntaxError):
        return _body(JINJA.parse(source).body)
    return None


def _simple(path: str, literals: str | None, argument: str | None, filters: str) -> Expression:
    value = _path(path)
    if argument:
        value = _called(value, _path(argument))
    elif literals:
        value = _called_with(value, json.loads(f"[{literals}]"))
    return reduce(_filtered, filters.split("|")[1:], value)


def _path(path: str) -> Expression:
    name, *steps = path.replace("[", ".").replace("]", "").split(".")
    value = _name(name)
    for step in steps:
        value = _member(value, int(step)) if step[0] in "-0123456789" else _attribute(value, step)
    return value


def _member(owner: Expression, index: int) -> Expression:
    return lambda variables: JINJA.getitem(owner(variables), index)


def _called(callee: Expression, argument: Expression) -> Expression:
    return lambda variables: callee(variables)(argument(variables))


def _called_with(callee: Expression, constants: Sequence[object]) -> Expression:
    return lambda variables: callee(variables)(*constants)


def _body(statements: Sequence[nodes.Node]) -> Expression:
    parts = [
        _closure(node) for each in statements for node in (each.nodes if isinstance(each, nodes.Output) else [each])
    ]
    return lambda variables: "".join([str(part(variables)) for part in parts])


def _name(name: str) -> Expression:
    return lambda variables: variables[name] if name in variables else JINJA.undefined(name=name)


def _attribute(owner: Expression, name: str) -> Expression:
    def look_up(variables: Mapping[str, Any]) -> Any:
        value = owner(variables)
        return value[name] if type(value) is dict and name in value else JINJA.getattr(value, name)

    return look_up


def _either(test: Expression, then: Expression, otherwise: Expression) -> Expression:
    return lambda variables: then(variables) if test(variables) else otherwise(variables)


def _applied(function: Callable[[Any, Any], Any], left: nodes.Node, right: nodes.Node) -> Expression:
    first, second = _closure(left), _closure(right)
    return lambda variables: function(first(variables), second(variables))


def _closure(node: nodes.Node) -> Expression:
    match node:
        case nodes.Const(value=value) | nodes.TemplateData(data=value):
            return lambda _: value
        case nodes.Name(name=name) if name != "self":
            return _name(name)
        # On a dict Jinja prefers a method to a key, as in `row.items`.
        case nodes.Getattr(node=owner, attr=name) if not hasattr(dict, name):
            return _attribute(_closure(owner), name)
        case nodes.Getitem(node=owner, arg=nodes.Slice(start=start, stop=stop, step=None)):
            whole, first, last = (_closure(each or nodes.Const(None)) for each in (owner, start, stop))
            return lambda variables: whole(variables)[first(variables) : last(variables)]
        case nodes.Getitem(node=owner, arg=key):
            return _applied(JINJA.getitem, owner, key)
        case nodes.Call(dyn_args=None, dyn_kwargs=None):
            return _call(node, _closure(node.node))
        case nodes.Filter(node=nodes.Expr() as of, name=name, dyn_args=None, dyn_kwargs=None):
            if name in _OTHER_FILTERS:
                return _call(node, lambda _: partial(_filter_by_jinja, name), of)
            if name in (*_FILTERS_OF_VARIABLES, *_FILTERS_OF_A_VALUE) and not (node.args or node.kwargs):
                return _filtered(_closure(of), name)
        case nodes.BinExpr(left=left, right=right, operator=sign) if sign in _OPERATORS:
            return _applied(_OPERATORS[sign], left, right)
        case nodes.Compare(expr=left, ops=[nodes.Operand(op=sign, expr=right)]) if sign in _OPERATORS:
            return _applied(_OPERATORS[sign], left, right)
        case nodes.Or(left=left, right=right):
            first, second = _closure(left), _closure(right)
            return lambda variables: first(variables) or second(variables)
        case nodes.And(left=left, right=right):
            first, second = _closure(left), _closure(right)
            return lambda variables: first(variables) and second(variables)
        case nodes.Not(node=operand):
            denied = _closure(operand)
            return lambda variables: not denied(variables)
        case nodes.Neg(node=operand):
            negated = _closure(operand)
            return lambda variables: -negated(variables)
        case nodes.Tuple(items=items):
            members = [_closure(each) for each in items]
            return lambda variables: tuple([each(variables) for each in members])
        case nodes.Concat(nodes=items):
            # Jinja works out every part before it prints any, and either may draw from a stream.
            parts = [_closure(each) for each in items]
            return lambda variables: "".join(map(str, [each(variables) for each in parts]))
        case nodes.CondExpr(test=test, expr1=then, expr2=nodes.Expr() as otherwise):
            return _either(_closure(test), _closure(then), _closure(otherwise))
        case nodes.If(elif_=others, else_=last):
            chosen = _body(last)
            for branch in reversed([node, *others]):
                chosen = _either(_closure(branch.test), _body(branch.body), chosen)
            return chosen
    raise _NeedsJinja


def _call(node: nodes.Call | nodes.Filter, callee: Expression, *first: nodes.Expr) -> Expression:
    arguments = [_closure(each) for each in (*first, *node.args)]
    named = [(cast(nodes.Keyword, each).key, _closure(each.value)) for each in node.kwargs]
    if not named:
        return lambda variables: callee(variables)(*[each(variables) for each in arguments])
    return lambda variables: callee(variables)(
        *[each(variables) for each in arguments], **{name: each(variables) for name, each in named}
    )


def _filter_by_jinja(name: str, value: object, /, *args: object, **kwargs: object) -> Any:
    return JINJA.call_filter(name, value, args, kwargs)


def _filtered(value: Expression, name: str) -> Expression:
    function: Callable[..., Any] = JINJA.filters[name]
    if name in _FILTERS_OF_VARIABLES:
        return lambda variables: function(variables, value(variables))
    return lambda variables: function(value(variables))
