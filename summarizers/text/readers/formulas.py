"""Formulas on one line, as they are typed: 1/2, 2×10^6, (a+b)/c. MathML and Word's OMML differ only in their names."""

import re
from collections.abc import Callable
from typing import Any

from summarizers.text.readers.superscripts import lowered, raised, tidy

Element = Any
SIMPLE = re.compile(r"[−+-]?[\w.,%]*|\([^()]*\)")
INVISIBLE = dict.fromkeys(range(0x2061, 0x2064)) | {0x2064: " "}  # function application, times, comma and plus
NOT_SHOWN = ("annotation", "annotation-xml", "mphantom")


def fraction(over: str, under: str) -> str:
    over, under = tidy(over), tidy(under)
    if re.fullmatch(r"\d{1,3}/\d{1,4}", f"{over}/{under}"):
        return f"{raised(over)}/{lowered(under)}"  # which keeps it apart from a whole number before it
    return f" {_grouped(over)}/{_grouped(under)} "


def _grouped(text: str) -> str:
    return text if SIMPLE.fullmatch(text) else f"({text})"


def _above(text: str) -> str:
    text = tidy(text).replace("−", "-")
    if not any(map(str.isalnum, text)):
        return text.replace("∘", "°")
    return f"^{lowered(_grouped(text))}"  # marked only so that it cannot fuse with a number after it


def _below(text: str) -> str:
    return lowered(tidy(text)) if text.strip() else ""


def _scripted(base: str, below: str, above: str) -> str:
    if not base.strip():  # a mass number, hung on nothing
        return f" {tidy(above)}{_below(below)}"
    return (f"({tidy(base)})" if "/" in base and not base.endswith(")") else base) + _below(below) + _above(above)


def _root(degree: str, radicand: str) -> str:
    radicand = _grouped(tidy(radicand))
    return f"{radicand}^(1/{tidy(degree)})" if degree.strip() not in ("", "2") else f"√{radicand}"


def mathml(element: Element) -> str:
    if not isinstance(element.tag, str) or element.tag in NOT_SHOWN:
        return ""
    parts = [mathml(child) for child in element if isinstance(child.tag, str)]
    first, second, third = (*parts, "", "", "")[:3]
    match element.tag:
        case "mfrac":
            return fraction(first, second)
        case "msup" | "mover":
            return _scripted(first, "", second)
        case "msub" | "munder":
            return _scripted(first, second, "")
        case "msubsup" | "munderover":
            return _scripted(first, second, third)
        case "mmultiscripts":
            split = next((at for at, child in enumerate(element) if child.tag == "mprescripts"), len(parts))
            after = (*parts[1:split], "", "")
            return _scripted("", "", "".join(parts[split + 2 :: 2])) + _scripted(first, after[0], after[1])
        case "msqrt":
            return _root("", "".join(parts))
        case "mroot":
            return _root(second, first)
        case "mfenced":
            separator = element.get("separators", ",")[:1]
            return element.get("open", "(") + separator.join(parts) + element.get("close", ")")
        case "mtable" | "mtr":
            return ("; " if element.tag == "mtable" else " ").join(parts)
        case "mspace":
            return " "
        case "mi" | "mn" | "mo" | "mtext" | "ms":
            return "".join(element.itertext()).replace("\n", " ").translate(INVISIBLE)
    return (element.text or "").strip() + "".join(parts)


def omml(element: Element, run_text: Callable[[Element], str]) -> str:
    """`element` has no namespaces in its tags."""
    if element.tag == "r":
        return run_text(element)

    def each(tag: str) -> list[str]:
        return [omml(child, run_text) for child in element.iterchildren(tag)]

    def part(tag: str) -> str:
        return "".join(each(tag))

    def sign(name: str, default: str) -> str:
        setting = element.find(f"{element.tag}Pr/{name}")
        return default if setting is None else "".join(setting.values())

    match element.tag:
        case "f":
            return fraction(part("num"), part("den"))
        case "sSup" | "sSub" | "sSubSup":
            return _scripted(part("e"), part("sub"), part("sup"))
        case "sPre":
            return _scripted("", part("sub"), part("sup")) + part("e")
        case "limLow" | "limUpp":
            return part("e") + (_below if element.tag == "limLow" else _above)(part("lim"))
        case "rad":
            return _root(part("deg"), part("e"))
        case "d":
            return sign("begChr", "(") + sign("sepChr", "|").join(each("e")) + sign("endChr", ")")
        case "nary":
            return f"{_scripted(sign('chr', '∫'), part('sub'), part('sup'))} {part('e')}"
        case "func":
            return f"{part('fName')} {part('e')}"
        case "m" | "eqArr":
            return "; ".join(each("mr") or each("e"))
        case "mr":
            return " ".join(each("e"))
    return part("*")
