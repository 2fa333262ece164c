"""What lies on top of a page, from PDFium: a form's fields, typed-on text, strike-outs and comments."""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from pypdfium2 import raw

from summarizers.text.readers.blocks import HIDDEN, PICTURE, Block
from summarizers.text.readers.pdf.drawings import MAX_SHAPE, Rect
from summarizers.text.readers.symbols import BLANK

UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
PASSWORD = 1 << 13
ORPHAN = -1  # the type of a widget whose field was lost when its page was copied


@dataclass(frozen=True)
class Field:
    rect: Rect
    text: str


@dataclass
class Overlay:
    fields: list[Field] = field(default_factory=list)
    boxes: list[tuple[Rect, bool]] = field(default_factory=list)  # and whether each is ticked
    strikes: list[Rect] = field(default_factory=list)
    strokes: list[Rect] = field(default_factory=list)  # small ones, made by hand
    unread: list[Block] = field(default_factory=list)


@contextmanager
def form_of(document: Any) -> Iterator[Any]:
    """Made for any file, since merging PDFs often keeps the fields and loses the catalogue of them."""
    settings = raw.FPDF_FORMFILLINFO(version=2)
    form = raw.FPDFDOC_InitFormFillEnvironment(document.raw, settings)
    try:
        yield form
    finally:
        raw.FPDFDOC_ExitFormFillEnvironment(form)


def overlay_on(page: Any, form: Any, number: int, turn: int) -> Overlay:
    overlay = Overlay()
    is_loaded = False
    try:
        for index in range(raw.FPDFPage_GetAnnotCount(page.raw)):
            annotation = raw.FPDFPage_GetAnnot(page.raw, index)
            try:
                kind = raw.FPDFAnnot_GetSubtype(annotation)
                if kind == raw.FPDF_ANNOT_WIDGET:
                    if not is_loaded:
                        raw.FORM_OnAfterLoadPage(page.raw, form)
                        is_loaded = True
                    _add_widget(overlay, annotation, form, _rect(annotation, turn))
                elif kind not in (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP):
                    _add_markup(overlay, annotation, kind, number, turn)
            finally:
                raw.FPDFPage_CloseAnnot(annotation)
    finally:
        if is_loaded:
            raw.FORM_OnBeforeClosePage(page.raw, form)
    return overlay


def _string(getter: Callable[..., int], *arguments: Any) -> str:
    buffer = ctypes.create_string_buffer(size := getter(*arguments, None, 0))
    getter(*arguments, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), size)
    return buffer.raw.decode("utf-16-le", "replace").replace("\0", "").strip()


def _rect(annotation: Any, turn: int) -> Rect:
    raw.FPDFAnnot_GetRect(annotation, edges := raw.FS_RECTF())
    return Rect.round([(edges.left, edges.top), (edges.right, edges.bottom)], turn)


def _add_text(overlay: Overlay, annotation: Any, rect: Rect, text: str) -> None:
    if not raw.FPDFAnnot_GetFlags(annotation) & UNSEEN and rect.width and rect.height:
        overlay.fields.append(Field(rect, text or BLANK))
    elif text:
        overlay.unread.append(Block(HIDDEN, text))


def _add_widget(overlay: Overlay, widget: Any, form: Any, rect: Rect) -> None:
    kind = raw.FPDFAnnot_GetFormFieldType(form, widget)
    value = _string(raw.FPDFAnnot_GetFormFieldValue, form, widget)
    if kind == ORPHAN:
        value = _string(raw.FPDFAnnot_GetStringValue, widget, b"V")
    state = _string(raw.FPDFAnnot_GetStringValue, widget, b"AS")
    if kind in (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON) or (kind == ORPHAN and state):
        if not state and kind == raw.FPDF_FORMFIELD_CHECKBOX:
            state = _string(raw.FPDFAnnot_GetStringValue, widget, b"V")
        if not raw.FPDFAnnot_GetFlags(widget) & UNSEEN:
            overlay.boxes.append((rect, state not in ("", "Off")))
    elif kind in (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX):
        # The value may be a code, such as "2", for the option that a person sees.
        options = range(raw.FPDFAnnot_GetOptionCount(form, widget))
        chosen = [index for index in options if raw.FPDFAnnot_IsOptionSelected(form, widget, index)]
        labels = [_string(raw.FPDFAnnot_GetOptionLabel, form, widget, index) for index in chosen]
        _add_text(overlay, widget, rect, ", ".join(labels) if labels else value)
    elif kind == raw.FPDF_FORMFIELD_TEXTFIELD or (kind == ORPHAN and value):
        is_secret = kind != ORPHAN and raw.FPDFAnnot_GetFormFieldFlags(form, widget) & PASSWORD
        _add_text(overlay, widget, rect, "" if is_secret else value)


def _add_markup(overlay: Overlay, annotation: Any, kind: int, page: int, turn: int) -> None:
    rect, text = _rect(annotation, turn), _string(raw.FPDFAnnot_GetStringValue, annotation, b"Contents")
    if kind == raw.FPDF_ANNOT_FREETEXT and text:
        _add_text(overlay, annotation, rect, text)
        return
    if text:
        overlay.unread.append(Block("comment", text))
    if raw.FPDFAnnot_GetFlags(annotation) & UNSEEN:
        return
    start, end = raw.FS_POINTF(), raw.FS_POINTF()
    if kind == raw.FPDF_ANNOT_STRIKEOUT:
        overlay.strikes += list(_marked_stretches(annotation, turn)) or [rect]
    elif kind == raw.FPDF_ANNOT_LINE and raw.FPDFAnnot_GetLine(annotation, start, end):
        line = Rect.round([(start.x, start.y), (end.x, end.y)], turn)
        overlay.strikes += [_midline(line)] if _is_flat(line) else []
    elif kind in (raw.FPDF_ANNOT_INK, raw.FPDF_ANNOT_STAMP, raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_FILEATTACHMENT):
        if max(rect.width, rect.height) <= MAX_SHAPE:
            overlay.strokes.append(rect)
        elif kind == raw.FPDF_ANNOT_INK and _is_flat(rect):
            overlay.strikes.append(_midline(rect))
        overlay.unread.append(Block(PICTURE, f"Handwriting, a stamp or an attachment on page {page} was not read."))


def _is_flat(rect: Rect) -> bool:
    return rect.height < min(12, 0.2 * rect.width)


def _midline(rect: Rect) -> Rect:
    return Rect(rect.left, rect.y, rect.right, rect.y)


def _marked_stretches(annotation: Any, turn: int) -> Iterator[Rect]:
    """The middle of each, since a selection overlaps the lines above and below."""
    for index in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
        raw.FPDFAnnot_GetAttachmentPoints(annotation, index, quad := raw.FS_QUADPOINTSF())
        rect = Rect.round([(quad.x1, quad.y1), (quad.x2, quad.y2), (quad.x3, quad.y3), (quad.x4, quad.y4)], turn)
        yield Rect(rect.left, rect.y - rect.height / 5, rect.right, rect.y + rect.height / 5)
