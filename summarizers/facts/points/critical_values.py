"""Measurements so far from normal that a laboratory or a ward would telephone them.

Notes seldom give units, so each range is one that is critical in every unit in which the number is plausible.
"""

import re
from collections.abc import Iterator

_NO_LIMIT = 10**6
# The test's names, the name of the finding, and the range of values: from, and below.
_RANGES = [
    (r"K\+?|potassium", "hyperkalemia", 6.0, 12),
    (r"K\+?|potassium", "hypokalemia", 1, 2.8),
    (r"Na\+?|sodium", "hyponatremia", 90, 126),
    (r"Na\+?|sodium", "hypernatremia", 156, 200),
    (r"Hg?b|ha?emoglobin", "anemia", 2, 7.0),
    (r"Hg?b|ha?emoglobin", "anemia", 25, 70),
    (r"plts?|platelets?", "thrombocytopenia", 6, 31),
    (r"plts?|platelets?", "thrombocytopenia", 2000, 31000),
    (r"neuts?|neutrophils?|ANC", "neutropenia", 0, 0.5),
    (r"ANC", "neutropenia", 50, 500),
    (r"INR", "coagulopathy", 4.5, 30),
    (r"lactate", "lactic acidosis", 4, 25),
    (r"pH", "acidosis", 6.6, 7.2),
    (r"gluc(?:ose)?|BGL?|CBG", "hypoglycemia", 0.5, 3),
    (r"gluc(?:ose)?|BGL?|CBG", "hyperglycemia", 450, _NO_LIMIT),
    (r"ALT|AST|SGPT|SGOT", "liver injury", 500, _NO_LIMIT),
    (r"Cr|creat(?:inine)?", "kidney failure", 3.5, 25),
    (r"Cr|creat(?:inine)?", "kidney failure", 300, 3000),
    (r"Ca|calcium", "hypercalcemia", 3.2, 5),
    (r"Ca|calcium", "hypercalcemia", 13, 25),
    (r"CK|CPK", "rhabdomyolysis", 5000, _NO_LIMIT),
    (r"[EQM]BL|blood loss", "hemorrhage", 1000, 30000),
    (r"lithium level|Li", "lithium toxicity", 1.5, 8),
    (r"dig(?:oxin)? level", "digoxin toxicity", 2.5, 20),
    (r"COHb|carboxyha?emoglobin", "carbon monoxide poisoning", 15, 100),
    (r"GCS", "coma", 3, 9),
    (r"(?:LV)?EF|ejection fraction", "heart failure", 5, 30),
    (r"QTc", "prolonged QT", 500, 800),
    (r"S?BP", "hypotension", 40, 85),
    (r"S?BP", "hypertension", 200, 300),
    (r"HR|pulse", "bradycardia", 15, 40),
    (r"SpO2|sats?", "hypoxia", 40, 86),
]
_READING = re.compile(
    rf"\b(?P<test>{'|'.join(dict.fromkeys(names for names, *_ in _RANGES))})"
    r"[ :=~]{1,3}(?:(?:is|was|of|now|count|level) ){0,2}(?P<value>\d{1,3},\d{3}|\d{1,5}(?:\.\d+)?)"
    r"(?![\d,.]?\d|-\d| ?(?:mg\b(?!/)|mEq\b(?!/)))",
    re.IGNORECASE,
)


def critical_values(text: str) -> Iterator[tuple[int, str]]:
    """Where each starts, and what it shows."""
    for reading in _READING.finditer(text):
        for names, finding, least, above in _RANGES:
            if least <= float(reading["value"].replace(",", "")) < above and re.fullmatch(
                names, reading["test"], re.IGNORECASE
            ):
                yield reading.start(), finding
