"""Plain data from a file, a browser or a caller -> dataclasses, checked against their annotations."""

import math
from dataclasses import MISSING, dataclass, fields, is_dataclass
from functools import cache, partial
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from summarizers.errors import InputError
from summarizers.text.intake import MOST_WORDS, within_limit

T = TypeVar("T")
_hints = cache(partial(get_type_hints, include_extras=True))
_NAMES = {str: "text", int: "a whole number", float: "a number", bool: "true or false", tuple: "a list"}


@dataclass(frozen=True)
class AtLeast:
    """A bound for a number, as in `Annotated[int, AtLeast(1)]`."""

    least: int


def validate(kind: type[T], data: object, place: str) -> T:
    """`place` names the data in an error, and a field's name is added to it: "recipe.epochs must be ..."."""
    return _convert(kind, data, place)


def _convert(kind: Any, data: Any, place: str) -> Any:
    for choice in _choices(kind):
        if _fits(choice, data):
            return _built(choice, data, place)
    wanted = " or ".join(_described(choice) for choice in _choices(kind) if choice is not NoneType)
    raise InputError(f"{place} must be {wanted}.")


def _choices(kind: Any) -> tuple[Any, ...]:
    return get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)


def _fits(kind: Any, data: Any) -> bool:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return _fits(parts[0], data) and data >= parts[1].least
    if origin is Literal:
        return data in parts
    if origin is tuple:
        return isinstance(data, list | tuple)
    if is_dataclass(kind):
        return isinstance(data, dict)
    if kind in (int, float):  # True is no number here, and neither is NaN
        return type(data) in (int, kind) and abs(data) < math.inf
    return isinstance(data, origin or kind)


def _built(kind: Any, data: Any, place: str) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is tuple:
        return tuple(_convert(parts[0], item, f"{place}[{number}]") for number, item in enumerate(data))
    if origin is dict:
        return {_convert(str, name, place): _convert(parts[1], value, place) for name, value in data.items()}
    if is_dataclass(kind):
        return _instance(kind, data, place)
    return within_limit(data, MOST_WORDS, place) if kind is str else data


def _instance(kind: Any, data: dict[str, Any], place: str) -> Any:
    hints = _hints(kind)
    if unknown := data.keys() - hints.keys():
        raise InputError(f"{place} has the unknown field {min(unknown)[:40]!r}. Choose from {', '.join(hints)}.")
    for field in fields(kind):
        if field.name not in data and field.default is MISSING and field.default_factory is MISSING:
            raise InputError(f"{place} lacks the field {field.name!r}.")
    return kind(**{name: _convert(hints[name], value, f"{place}.{name}") for name, value in data.items()})


def _described(kind: Any) -> str:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return f"{_described(parts[0])}, {parts[1].least} or more"
    if origin is Literal:
        return f"one of {', '.join(parts)}"
    if origin is dict or is_dataclass(kind):
        return "a table of names and values"
    return _NAMES.get(origin or kind) or f"a {(origin or kind).__name__}"
