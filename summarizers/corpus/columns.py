"""Which columns of a table the texts and references came from."""

from collections.abc import Mapping

ROLES = {"source": "Text", "reference": "Reference"}


class ColumnsUsed:
    def __init__(self) -> None:
        self.names: dict[str, list[str]] = {}  # by role; several files may have several

    def add(self, columns: Mapping[str, str]) -> None:
        for role, name in columns.items():
            if name not in self.names.setdefault(role, []):
                self.names[role].append(name)

    def __str__(self) -> str:
        quoted = {role: " or ".join(f"“{name}”" for name in names) for role, names in self.names.items()}
        return " ".join(f"{title} column: {quoted[role]}." for role, title in ROLES.items() if role in quoted)
