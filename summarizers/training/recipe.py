"""The settings of a training run."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from summarizers.errors import InputError

DEFAULTS = Path(__file__).parent / "recipes" / "pg.toml"


@dataclass(frozen=True)
class Recipe:
    seed: int
    vocabulary: int
    width: int
    hidden: int
    dropout: float
    epochs: int
    batch: int
    learning_rate: float
    coverage_weight: float
    salience_weight: float
    checkpoint_steps: int

    @classmethod
    def read(cls, changes: Path | None = None) -> "Recipe":
        """The shipped recipe, with whatever a user's file sets differently."""
        settings = tomllib.loads(DEFAULTS.read_text("utf-8"))
        try:
            changed = tomllib.loads(changes.read_text("utf-8-sig")) if changes else {}
        except ValueError as error:
            raise InputError(f"{changes} is not valid TOML: {error}") from None
        for name, value in changed.items():
            if name not in settings:
                raise InputError(f"{changes}: unknown setting {name}. Known: {', '.join(settings)}.")
            whole = isinstance(settings[name], int)
            if not isinstance(value, int if whole else int | float) or value < (whole and name != "seed"):
                raise InputError(f"{changes}: {name} must be a positive {'whole ' * whole}number.")
        return cls(**settings | changed)
