import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal

import pytest

from summarizers.errors import InputError
from summarizers.validation import AtLeast, validate


@dataclass(frozen=True)
class Dose:
    amount: float
    unit: Literal["mg", "ml"] = "mg"


@dataclass(frozen=True)
class Order:
    doses: tuple[Dose, ...] = ()
    days: Annotated[int, AtLeast(1)] | None = None
    notes: dict[str, int | str] = field(default_factory=dict)
    urgent: bool = False
    form: Path | None = None


def test_nested_data_become_dataclasses():
    data = {"doses": [{"amount": 5}, {"amount": 2.5, "unit": "ml"}], "days": 3, "notes": {"a": 1, "b": "\ud83d"}}
    assert validate(Order, data, "order") == Order((Dose(5), Dose(2.5, "ml")), 3, {"a": 1, "b": "\ufffd"})


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "order must be a table of names and values."),
        ({"day": 1}, "order has the unknown field 'day'. Choose from doses, days, notes, urgent, form."),
        ({"doses": [{}]}, "order.doses[0] lacks the field 'amount'."),
        ({"doses": "5 mg"}, "order.doses must be a list."),
        ({"doses": [{"amount": float("nan")}]}, "order.doses[0].amount must be a number."),
        ({"doses": [{"amount": 1, "unit": "g"}]}, "order.doses[0].unit must be one of mg, ml."),
        ({"days": 0}, "order.days must be a whole number, 1 or more."),
        ({"days": True}, "order.days must be a whole number, 1 or more."),
        ({"days": 1.5}, "order.days must be a whole number, 1 or more."),
        ({"notes": {"a": 1.5}}, "order.notes must be a whole number or text."),
        ({"urgent": 1}, "order.urgent must be true or false."),
        ({"form": 1}, "order.form must be a Path."),
    ],
)
def test_an_error_names_the_field_and_what_it_takes(data, message):
    with pytest.raises(InputError, match=f"^{re.escape(message)}$"):
        validate(Order, data, "order")
