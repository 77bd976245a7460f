"""A scene as blocks, and the controls that change it on the picture."""

from collections.abc import Sequence

from core.winston.blocks import Block
from drawing.markup import Element, Node, svg, tag
from scenarios.winston import COLUMNS, MAX_BLOCKS, ROWS

CELL = 30
WIDTH, HEIGHT = COLUMNS * CELL, ROWS * CELL
TONES = {"red": "c6", "blue": "c0", "green": "c2"}
GRID = "".join(
    [*(f"M{x} 0V{HEIGHT}" for x in range(0, WIDTH + 1, CELL)), *(f"M0 {y}H{WIDTH}" for y in range(0, HEIGHT, CELL))]
)
ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}


def box(block: Block) -> tuple[int, int, int, int]:
    return block.x * CELL, HEIGHT - (block.y + block.height) * CELL, block.width * CELL, block.height * CELL


def outline(block: Block) -> Element:
    x, y, w, h = box(block)
    rim = f"a{w / 2} 6 0 0 0"
    paths = {
        "brick": f"M{x} {y}h{w}v{h}h{-w}z",
        "wedge": f"M{x} {y + h}h{w}L{x + w / 2} {y}z",
        "cylinder": f"M{x} {y + 6}v{h - 12}{rim} {w} 0v{12 - h}{rim} {-w} 0{rim} {w} 0",
        "ball": f"M{x} {y + h / 2}a{w / 2} {h / 2} 0 0 0 {w} 0a{w / 2} {h / 2} 0 0 0 {-w} 0",
    }
    return tag(f"path.solid.{TONES[block.colour]}", d=paths[block.shape])


def thumbnail(blocks: Sequence[Block], label: str) -> Element:
    return svg("svg", WIDTH, HEIGHT, label, *map(outline, blocks))


def picture(blocks: Sequence[Block], names: str) -> Element:
    """The block to edit is chosen by a radio button that lies over it, so choosing changes no scenario."""
    labels, handles = [], []
    for name, block in zip(names, blocks, strict=True):
        x, y, w, h = box(block)
        labels.append(tag("text", name, x=x + w / 2, y=y + h * (0.64 if block.shape == "wedge" else 0.5)))
    # There are always as many buttons, so that the choice outlasts a step to a scene with fewer blocks.
    for place in range(MAX_BLOCKS):
        x, y, w, h = box(blocks[place]) if place < len(blocks) else (0, 0, 0, 0)
        handles.append(
            tag(
                "input.editing",
                type="radio",
                name="block",
                value=str(place),
                aria_label=f"Block {place + 1}",
                hidden=not w,
                data_initial=place == 0 or None,
                style=f"left:{x / WIDTH:.2%};top:{y / HEIGHT:.2%};width:{w / WIDTH:.2%};height:{h / HEIGHT:.2%}",
            )
        )
    words = ", ".join(f"{name}: {block.colour} {block.shape}" for name, block in zip(names, blocks, strict=True))
    drawn = svg("svg", WIDTH, HEIGHT, words, tag("path.squares", d=GRID), *map(outline, blocks), *labels)
    return tag("div.table-top", drawn, *handles)


def tools(scene: int) -> list[Node]:
    def tool(text: str, label: str, *edit: object) -> Element:
        return tag("button", text, data_edit=edit, data_with="block", aria_label=label, title=label)

    return [
        *(tool(arrow, f"Move the block {way}", "nudge", scene, way) for way, arrow in ARROWS.items()),
        tool("Shape", "Next shape", "cycle", scene, "shape"),
        tool("Colour", "Next colour", "cycle", scene, "colour"),
        tool("W−", "W−: narrower", "stretch", scene, "width", -1),
        tool("W+", "W+: wider", "stretch", scene, "width", 1),
        tool("H−", "H−: shorter", "stretch", scene, "height", -1),
        tool("H+", "H+: taller", "stretch", scene, "height", 1),
        tag("button", "Add", data_edit=("add_block", scene), aria_label="Add a block", title="Add a block"),
        tool("Delete", "Delete the block", "delete_chosen", scene),
    ]
