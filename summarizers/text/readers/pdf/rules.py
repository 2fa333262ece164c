"""Lines drawn on the text, which strike it out, make ≥ of >, or stand between the halves of a fraction."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from itertools import groupby

from summarizers.text.readers.formulas import fraction
from summarizers.text.readers.pdf.drawings import Rect
from summarizers.text.readers.pdf.nearby import Nearby
from summarizers.text.readers.pdf.spans import TextRun
from summarizers.text.readers.symbols import underlined

REACH = 14  # points from a line to the middle of any word that it may concern
STRIKE_ZONE = 0.2  # in font sizes, above and below a word's middle
Letters = Callable[[TextRun], list[TextRun]]


def apply_rules(
    words: list[TextRun], nearby: Nearby, rules: list[Rect], strikes: list[Rect], letters: Letters
) -> tuple[list[TextRun], list[TextRun]]:
    """The words as they read, and those struck out. A struck word stays without its text, so its line holds."""
    crossing: dict[int, list[Rect]] = defaultdict(list)
    hatched: set[int] = set()
    for strike in strikes:
        for word in nearby.touching(strike, REACH):
            if strike.top - STRIKE_ZONE * word.style.size < word.middle < strike.bottom + STRIKE_ZONE * word.style.size:
                crossing[id(word)].append(strike)
    marked = set(crossing)
    for rule in rules:
        if not (near := nearby.touching(rule, REACH)):
            continue
        hatched.update(id(word) for word in near if STRIKE_ZONE + 0.05 < _above(rule, word) < 0.4)
        for word in _crossed(rule, near, nearby):
            crossing[id(word)].append(rule)
        if rule.width < 3 * REACH:
            _join_fraction(rule, near)
            _mend_sign(rule, near, letters)
    kept, struck = [], []
    for word in words:
        if id(word) not in crossing or (id(word) in hatched and id(word) not in marked):
            kept += [word] if word.text else []
            continue
        for is_struck, part in cut(word, crossing[id(word)], letters):
            struck += [part] if is_struck else []
            kept.append(replace(part, text=" " if part.text[0] == " " else "") if is_struck else part)
    return kept, struck


def cut(word: TextRun, covers: list[Rect], letters: Letters) -> list[tuple[bool, TextRun]]:
    """The word in stretches, and whether each lies under one of `covers`."""
    if any(cover.left <= word.left + 1 and word.right - 1 <= cover.right for cover in covers):
        return [(True, word)]
    stretches = []
    for is_covered, group in groupby(letters(word), key=lambda letter: _is_under(letter, covers)):
        parts = list(group)
        text = "".join(part.text for part in parts)
        stretches.append((is_covered, replace(parts[0], text=text, right=parts[-1].right)))
    return stretches


def _is_under(letter: TextRun, covers: list[Rect]) -> bool:
    return any(cover.left < (letter.left + letter.right) / 2 < cover.right for cover in covers)


def _above(rule: Rect, word: TextRun) -> float:
    """How far the line is above the word's middle, in font sizes."""
    return (word.middle - rule.y) / (word.style.size or 1)


def _crossed(rule: Rect, near: list[TextRun], nearby: Nearby) -> list[TextRun]:
    """A form's ruled line or a chart's grid may run through text too, but runs on far past it."""
    words = [word for word in near if abs(_above(rule, word)) < STRIKE_ZONE and rule.height < 0.45 * word.style.size]
    if not words or max(word.right for word in words) - min(word.left for word in words) < 0.5 * rule.width:
        return []
    size = max(word.style.size for word in words)
    # An underline runs through a subscript.
    near = nearby.touching(replace(rule, left=rule.left - 1, right=rule.right + 1), REACH)
    underlines = any(word.style.size > size and -0.6 < _above(rule, word) < -0.3 for word in near)
    return [] if underlines else words


def _mend_sign(rule: Rect, near: list[TextRun], letters: Letters) -> None:
    for word in near:
        if rule.width < 1.1 * word.style.size and -0.65 < _above(rule, word) < -0.25 and set(word.text) & set("<>+"):
            parts = cut(word, [rule], letters)
            word.text = "".join(underlined(part.text) if is_under else part.text for is_under, part in parts)


def _join_fraction(bar: Rect, near: list[TextRun]) -> None:
    """One number over the bar and one under it, with no room to spare as in a table's cells."""
    halves = [
        word for word in near if abs(_above(bar, word)) < 1 and bar.left - 1 < word.left < word.right < bar.right + 1
    ]
    if len(halves) != 2:
        return
    over, under = halves
    is_tight = bar.width < max(word.right - word.left for word in halves) + 0.5 * over.style.size
    if is_tight and over.middle < bar.y < under.middle and (over.text.strip() + under.text.strip()).isdigit():
        size = max(word.style.size for word in near)
        over.text, under.text = fraction(over.text, under.text), ""
        over.left, over.right, over.baseline = bar.left, bar.right, bar.y + 0.27 * max(size, 10)
