"""Tick boxes, whether they are fields, glyphs or drawn shapes, and whatever ticks them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from summarizers.text.readers.pdf.annotations import Field, Overlay
from summarizers.text.readers.pdf.drawings import MAX_SHAPE, Drawings, Rect
from summarizers.text.readers.pdf.nearby import Nearby
from summarizers.text.readers.pdf.spans import TextRun
from summarizers.text.readers.symbols import BOXES, box

MIN_SIDE, MAX_SIDE = 6.5, 20  # points; smaller shapes are bullets
TICKS = frozenset("xX×✓✔✕✖✗✘√•●■◉")


@dataclass
class _Box:
    rect: Rect
    is_ticked: bool = False
    is_solid: bool = False  # a bullet or a chart's key, unless something is drawn on it
    glyph: TextRun | None = None


class _Boxes:
    def __init__(self) -> None:
        self._by_square: dict[tuple[float, float], list[_Box]] = defaultdict(list)
        self.all: list[_Box] = []

    def add(self, new: _Box) -> None:
        rect = new.rect
        for x in {rect.left // MAX_SHAPE, rect.right // MAX_SHAPE}:
            for y in {rect.top // MAX_SHAPE, rect.bottom // MAX_SHAPE}:
                self._by_square[x, y].append(new)
        self.all.append(new)

    def round(self, rect: Rect) -> _Box | None:
        near = self._by_square.get((rect.x // MAX_SHAPE, rect.y // MAX_SHAPE), ())
        return next((found for found in near if found.rect.holds(rect.x, rect.y, slack=0.5)), None)


def find_boxes(words: list[TextRun], nearby: Nearby, drawings: Drawings, overlay: Overlay) -> list[Field]:
    """The boxes that are not yet in the text. Empties the words and fields that only tick or repeat a box."""
    boxes = _Boxes()
    for rect, is_ticked in overlay.boxes:
        boxes.add(_Box(rect, is_ticked))
    for word in words:
        if len(word.text) < 3 and (glyph := BOXES.fullmatch(word.text.lstrip())):
            if boxes.round(_rect(word)):
                word.text = ""
            else:
                boxes.add(_Box(_rect(word), bool(glyph["ticked"]), glyph=word))
    for frame in sorted(drawings.frames, key=lambda frame: -frame.rect.width):
        if not (outer := boxes.round(frame.rect)):
            if MIN_SIDE <= frame.rect.width <= MAX_SIDE and _stands_in_text(frame.rect, nearby):
                boxes.add(_Box(frame.rect, is_solid=frame.is_dark or not frame.is_outline))
        elif frame.rect.width < 0.75 * outer.rect.width:
            outer.is_ticked |= frame.is_dark and not outer.is_solid
        elif frame.is_outline and not frame.is_dark:
            outer.is_solid = False
    if boxes.all:
        for found in _ticked(boxes, words, drawings, overlay):
            found.is_ticked = True
    for found in boxes.all:
        if found.glyph:
            found.glyph.text = found.glyph.text[:-1] + box(found.is_ticked)
    drawn = (found for found in boxes.all if not found.glyph and (found.is_ticked or not found.is_solid))
    return [Field(found.rect, box(found.is_ticked)) for found in drawn]


def _ticked(boxes: _Boxes, words: list[TextRun], drawings: Drawings, overlay: Overlay) -> Iterator[_Box]:
    for stroke in drawings.strokes:
        if (found := boxes.round(stroke.rect)) and (stroke.is_outline or not found.is_solid):  # else it is an icon
            yield found
    yield from filter(None, map(boxes.round, overlay.strokes))
    for word in words:
        if word.text.strip() in TICKS and (found := boxes.round(_rect(word))):
            word.text = ""
            yield found
    others = []
    for typed in overlay.fields:
        if typed.text in TICKS and (found := boxes.round(typed.rect)):
            yield found
        else:
            others.append(typed)
    overlay.fields = others


def _rect(word: TextRun) -> Rect:
    return Rect(word.left, word.baseline - 0.8 * word.style.size, word.right, word.baseline + 0.1 * word.style.size)


def _stands_in_text(rect: Rect, nearby: Nearby) -> bool:
    """It is level with words of about its size, and is not drawn round one."""
    level = [word for word in nearby.between(rect.top, rect.bottom) if word.text.strip() not in TICKS]
    is_empty = not any(word.left < rect.x < word.right for word in level)
    return is_empty and any(0.55 < rect.width / (word.style.size or 1) < 2.2 and len(word.text) > 2 for word in level)
