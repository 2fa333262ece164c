"""Four short lessons. Each runs the real methods on a sample, and words its findings from what they give."""

from typing import Any

from summarizers.explain.lessons import blind_spots, kinds, stock, truncation
from summarizers.explain.lessons.lesson import Lesson

LESSONS: dict[str, Lesson[Any]] = {
    "kinds": kinds.LESSON,
    "rouge": blind_spots.LESSON,
    "stock": stock.LESSON,
    "truncation": truncation.LESSON,
}
