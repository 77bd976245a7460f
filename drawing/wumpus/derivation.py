"""The slides' derivation, a line at a time, with each term in the colour of its squares."""

import re
from typing import NamedTuple

from core.wumpus.world import Square
from drawing.markup import Element, Node, tag
from drawing.maths import sub, term
from drawing.wumpus.board import COLOURS


class Move(NamedTuple):
    formula: str
    reason: str
    line: int  # of the pseudocode


# Σx sums over x, Q is the query's variable, and [ ] marks what this line changed.
MOVES = [
    Move(
        "α [Σunknown P(Q, unknown, known, b)]",
        "Plain enumeration adds up the joint probability over every way to place pits on the unknown squares.",
        1,
    ),
    Move(
        "α Σunknown [P(b | Q, known, unknown)] P(Q, known, unknown)",
        "The product rule parts the breezes from the pits that cause them.",
        1,
    ),
    Move(
        "α [Σfringe Σother] P(b | known, Q, fringe, other) P(Q, known, fringe, other)",
        "Every unknown square is either fringe or other, so the one sum becomes two.",
        1,
    ),
    Move(
        "α Σfringe Σother [P(b | known, Q, fringe)] P(Q, known, fringe, other)",
        "A breeze depends only on the squares beside it, so “other” drops out of the breeze term.",
        2,
    ),
    Move(
        "α Σfringe P(b | known, Q, fringe) [Σother] P(Q, known, fringe, other)",
        "The breeze term no longer mentions “other”, so that sum moves inwards.",
        2,
    ),
    Move(
        "α Σfringe P(b | known, Q, fringe) Σother [P(Q) P(known) P(fringe) P(other)]",
        "Pits are placed independently, so their joint probability is a product.",
        2,
    ),
    Move(
        "α P(known) P(Q) Σfringe P(b | known, Q, fringe) P(fringe) [Σother P(other)]",
        "With each factor outside the sums that it ignores, what is left over “other” is a whole "
        "distribution, and that sums to 1.",
        2,
    ),
    Move(
        "[α′] P(Q) Σfringe P(b | known, Q, fringe) P(fringe)",
        "The sum over “other” is gone, and the constant P(known) joins α.",
        2,
    ),
]


def formula(text: str, query: Square) -> list[Node]:
    def word(piece: str) -> Node:
        if piece == "Q":
            return term(COLOURS["query"], "P", sub(f"{query[0]},{query[1]}"))
        if piece.startswith("Σ"):
            return tag("span.wumpus-sum", "Σ", sub(word(piece[1:])))
        return term(COLOURS[piece], piece) if piece in COLOURS else piece

    def words(run: str) -> list[Node]:
        return [word(piece) for piece in re.split(r"(Σ\w+|Q|\b(?:known|fringe|other)\b)", run) if piece]

    before, *rest = re.split(r"[][]", text)
    return [*words(before), tag("span.new", *words(rest[0])), *words(rest[1])] if rest else words(before)


def derivation(query: Square, first_frame: int) -> list[Element]:
    moves = [
        tag(
            "div.line.move",
            "= ",
            *formula(move.formula, query),
            data_shown=(frame, None),
            data_lit=(frame, frame + 1),
            data_follow=True,
        )
        for frame, move in enumerate(MOVES, start=first_frame)
    ]
    return [tag("div.line.question", *formula("P(Q | known, b)", query)), *moves]
