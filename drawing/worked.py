"""A show as a worked solution on paper: plain text, Markdown or LaTeX."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from drawing.latex_signs import LATEX_FOR, lacks_glyph
from drawing.markup import Node, tag
from drawing.show import Show

BLOCKS = ("div", "p", "tr", "li", "h2")


@dataclass(frozen=True)
class Notation:
    escape: Callable[[str], str]
    wrap: Callable[[str, str], str]  # a tag's name and its content, to the content in that style


def written(node: Node, notation: Notation) -> str:
    if isinstance(node, str):
        # A cell's line breaks and control characters must not act on the page or the terminal.
        return notation.escape(re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", " ", node))
    name, attributes, children = node
    kind = name.split(".")[0]
    if kind == "svg" or attributes.get("data-screen-only"):
        return ""
    parts = [written(child, notation) for child in children]
    if kind == "tr":
        return "  ".join(filter(None, parts)) + "\n"
    return "".join(parts).rstrip() + "\n" if kind in BLOCKS else notation.wrap(kind, "".join(parts))


def steps(show: Show, notation: Notation) -> Iterator[tuple[str, list[str]]]:
    """Each step's sentence, and its lines of working. A table that stays up is given once."""
    printed = ""
    for frame in show.frames:
        working = written(tag("div", *frame.slots.get("working", ())), notation)
        lines = (working * (working != printed) + written(tag("div", *frame.maths), notation)).split("\n")
        printed = working
        yield written(frame.say, notation), [line.strip() for line in lines if line.strip()]


def plain_wrap(kind: str, text: str) -> str:
    mark = {"sub": "_", "sup": "^"}.get(kind)
    return mark + (text if text.isalnum() else f"{{{text}}}") if mark else text


def as_text(show: Show) -> str:
    numbered = enumerate(steps(show, Notation(str, plain_wrap)), start=1)
    return "\n\n".join("\n     ".join([f"{number}. {say}", *lines]) for number, (say, lines) in numbered)


MARKDOWN = Notation(
    lambda text: re.sub(r"[\\`*_\[\]<>$|#!&~@]|:(?=//)|(?<=www)\.", r"\\\g<0>", text),
    lambda kind, text: f"<{kind}>{text}</{kind}>" if kind in ("sub", "sup", "strong") else text,
)


def as_markdown(title: str, show: Show) -> str:
    def inert(line: str) -> str:
        """So that a line that starts like a list or a rule does not become one."""
        return re.sub(r"^(\d*)([-+=]|(?<=\d)[.)](?= |$))", r"\1\\\2", line)

    blocks = [f"# {written(title, MARKDOWN)}", *(written(notice, MARKDOWN) for notice in caveats(show))]
    for number, (say, lines) in enumerate(steps(show, MARKDOWN), start=1):
        blocks += [f"**Step {number}.** {say}", "\n".join(f"- {inert(line)}" for line in lines)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def caveats(show: Show) -> list[str]:
    return [*show.notices, *[f"{show.pace}."] * bool(show.pace)]


STYLES = {"sub": r"\textsubscript", "sup": r"\textsuperscript", "strong": r"\textbf"}
LATEX = Notation(
    lambda text: unicodedata.normalize("NFC", text).translate(LATEX_FOR),
    lambda kind, text: f"{STYLES[kind]}{{{text}}}" if kind in STYLES else text,
)


def as_latex(title: str, show: Show) -> str:
    body = [rf"\section*{{{written(title, LATEX)}}}", *(written(notice, LATEX) + r"\par" for notice in caveats(show))]
    body.append(r"\begin{enumerate}")
    for say, lines in steps(show, LATEX):
        body += [rf"\item {say}", *(rf"  \par {line}" for line in lines)]
    text = "\n".join([*body, r"\end{enumerate}"])
    # pdfLaTeX stops at a character that it has no glyph for, so each such one is told to print its code.
    stand_ins = [rf"\standin{{{sign}}}{{{ord(sign):04X}}}" for sign in sorted(set(text)) if lacks_glyph(sign)]
    preamble = [
        r"\documentclass{article}",
        r"\usepackage[margin=2cm]{geometry}",
        r"\ifdefined\pdftexversion",
        r"\usepackage[T1]{fontenc}",
        r"\newcommand\standin[2]{\DeclareUnicodeCharacter{#2}{[U+#2]}}",
        *stand_ins,
        r"\fi",
    ]
    return "\n".join([*preamble, r"\begin{document}\raggedright", text, r"\end{document}", ""])
