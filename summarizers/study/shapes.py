"""Plain data from a file or a browser -> dataclasses, checked against their annotations."""

import math
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from summarizers.errors import InputError
from summarizers.text.intake import MOST_WORDS, within_limit

Shape = TypeVar("Shape")
_hints = cache(get_type_hints)


def shaped(kind: type[Shape], data: object, place: str) -> Shape:
    """`place` names the data in the error."""
    return _convert(kind, data, place)


def _convert(kind: Any, data: Any, place: str) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if is_dataclass(kind) and isinstance(data, dict):
        return _instance(kind, data, place)
    if origin is tuple and isinstance(data, list):
        return tuple(_convert(parts[0], item, f"{place}[{number}]") for number, item in enumerate(data))
    if origin is dict and isinstance(data, dict):
        return {_convert(str, name, place): _convert(parts[1], value, place) for name, value in data.items()}
    if origin is Literal and data in parts:
        return data
    for plain in parts if origin is UnionType else (kind,):
        if plain is str and isinstance(data, str):
            return within_limit(data, MOST_WORDS, place)
        if plain is float and type(data) in (int, float) and abs(data) < math.inf:
            return data
        if plain is not float and type(data) is plain:
            return data
    raise InputError(f"{place} has a value of the wrong kind.")


def _instance(kind: Any, data: dict[str, Any], place: str) -> Any:
    hints = _hints(kind)
    if unknown := data.keys() - hints.keys():
        raise InputError(f"{place} has the unknown field {min(unknown)[:40]!r}.")
    for field in fields(kind):
        if field.name not in data and field.default is MISSING and field.default_factory is MISSING:
            raise InputError(f"{place} lacks the field {field.name!r}.")
    return kind(**{name: _convert(hints[name], value, f"{place}.{name}") for name, value in data.items()})
