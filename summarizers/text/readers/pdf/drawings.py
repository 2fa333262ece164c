"""What a page draws besides text, from PDFium: thin lines, small shapes and pictures."""

import ctypes
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from pypdfium2 import PdfMatrix, raw

from summarizers.text.readers.pdf.glyphs import bare

MAX_THICKNESS = 4.5  # points; PDFium's bounds make a stroked line twice as thick as it is
MAX_SHAPE = 26
MAX_SEGMENTS = 400
MAX_NESTING = 8

_page_object = bare(raw.FPDFPage_GetObject, ctypes.c_void_p)
_form_object = bare(raw.FPDFFormObj_GetObject, ctypes.c_void_p)
_kind_of = ctypes.cast(raw.FPDFPageObj_GetType, ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_void_p))
Position = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Rect:
    """Measured as spans are: along the text and down from it."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def round(cls, points: list[Position], turn: int) -> "Rect":
        """`points` are in the page's own coordinates."""
        along, down = zip(*(((x, -y), (y, x), (-x, y), (-y, -x))[turn % 4] for x, y in points), strict=True)
        return cls(min(along), min(down), max(along), max(down))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    def holds(self, x: float, y: float, slack: float = 0) -> bool:
        return self.left - slack <= x <= self.right + slack and self.top - slack <= y <= self.bottom + slack


@dataclass(frozen=True, slots=True)
class Shape:
    rect: Rect
    is_outline: bool
    is_dark: bool  # inside


@dataclass
class Drawings:
    rules: list[Rect] = field(default_factory=list)  # along the text
    uprights: list[Rect] = field(default_factory=list)  # across it
    frames: list[Shape] = field(default_factory=list)  # small squares and circles
    strokes: list[Shape] = field(default_factory=list)  # other small shapes, such as a tick
    pictures: list[Rect] = field(default_factory=list)

    def add_line(self, rect: Rect) -> bool:
        if rect.height <= MAX_THICKNESS and rect.width > 1.5 * rect.height:
            self.rules.append(rect)
        elif rect.width <= MAX_THICKNESS and rect.height > 1.5 * rect.width:
            self.uprights.append(rect)
        else:
            return False
        return True


def drawings_on(page: Any, turn: int) -> Drawings:
    found = Drawings()
    edges = [ctypes.c_float() for _ in range(4)]
    for kind, item, matrix in _objects(page.raw, PdfMatrix(), 0):
        raw.FPDFPageObj_GetBounds(item, *edges)
        left, bottom, right, top = (edge.value for edge in edges)
        rect = Rect.round([matrix.on_point(left, bottom), matrix.on_point(right, top)], turn)
        if kind == raw.FPDF_PAGEOBJ_IMAGE:
            found.pictures.append(rect)
        elif not found.add_line(rect) and max(rect.width, rect.height) > 2:
            _add_path(found, item, rect, matrix, turn)
    return found


def _objects(holder: Any, matrix: PdfMatrix, depth: int) -> Iterator[tuple[int, Any, PdfMatrix]]:
    count = raw.FPDFFormObj_CountObjects(holder) if depth else raw.FPDFPage_CountObjects(holder)
    handle, object_at = ctypes.cast(holder, ctypes.c_void_p), _form_object if depth else _page_object
    for index in range(count):
        address = object_at(handle, index)
        if (kind := _kind_of(address)) == raw.FPDF_PAGEOBJ_TEXT:
            continue
        item = ctypes.cast(address, raw.FPDF_PAGEOBJECT)
        if kind == raw.FPDF_PAGEOBJ_FORM and depth < MAX_NESTING:
            yield from _objects(item, _matrix(item).multiply(matrix), depth + 1)
        elif kind in (raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE):
            yield kind, item, matrix


def _matrix(item: Any) -> PdfMatrix:
    raw.FPDFPageObj_GetMatrix(item, matrix := raw.FS_MATRIX())
    return PdfMatrix.from_raw(matrix)


def _add_path(found: Drawings, path: Any, rect: Rect, matrix: PdfMatrix, turn: int) -> None:
    is_small = max(rect.width, rect.height) <= MAX_SHAPE
    count = raw.FPDFPath_CountSegments(path)
    if count > MAX_SEGMENTS:
        return
    filled, stroked = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, filled, stroked)
    if not is_small and not stroked.value and count <= 5:  # a background
        return
    figures, is_curved = _figures(path, count, _matrix(path).multiply(matrix))
    if is_small:
        is_frame = abs(rect.width - rect.height) < 0.12 * rect.width and all(_is_ring(f, is_curved) for f in figures)
        is_hollow = is_frame and len(figures) == 2 and not is_curved  # a curved one is a letter of a logo
        is_dark = bool(filled.value) and not is_hollow and _is_dark(path)
        (found.frames if is_frame else found.strokes).append(Shape(rect, bool(stroked.value) or is_hollow, is_dark))
    elif not is_curved:  # one path may hold many lines, or a cell's four sides
        for points in figures:
            for ends in pairwise(points) if stroked.value else [points]:
                found.add_line(Rect.round(list(ends), turn))


def _figures(path: Any, count: int, matrix: PdfMatrix) -> tuple[list[list[Position]], bool]:
    """The points of each unbroken part, and whether any is curved."""
    figures: list[list[Position]] = []
    is_curved = False
    x, y = ctypes.c_float(), ctypes.c_float()
    for index in range(count):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        kind = raw.FPDFPathSegment_GetType(segment)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        is_curved = is_curved or kind == raw.FPDF_SEGMENT_BEZIERTO
        if kind == raw.FPDF_SEGMENT_MOVETO or not figures:
            figures.append([])
        figures[-1].append(matrix.on_point(x.value, y.value))
    return [points for points in figures if len(points) > 1], is_curved


def _is_ring(points: list[Position], is_curved: bool) -> bool:
    """A box or a circle: most of the points that steer even its curves lie level with the one before, or above it."""
    level = sum(min(abs(x - x2), abs(y - y2)) < 0.1 for (x, y), (x2, y2) in pairwise(points))
    is_closed = len(points) > 3 and (math.dist(points[0], points[-1]) < 0.5 or not is_curved)
    return is_closed and level >= (len(points) - 1) * (0.3 if is_curved else 1)


def _is_dark(path: Any) -> bool:
    red, green, blue, alpha = colour = [ctypes.c_uint() for _ in range(4)]
    raw.FPDFPageObj_GetFillColor(path, *colour)
    return alpha.value > 0 and red.value + green.value + blue.value < 450
