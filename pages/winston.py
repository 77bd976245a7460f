"""The page of Winston's procedure W. In an edit, the scene after the last is the new scene."""

from collections.abc import Sequence
from typing import Literal

from core.refusal import Refusal
from core.winston.blocks import COLOURS, SHAPES, Block, collide
from drawing.markup import Element, Node, tag
from drawing.winston.show import draw
from scenarios.winston import COLUMNS, ROWS, Piece, Scene, WinstonScenario, on_grid
from shell.controls import (
    button,
    cells,
    folded,
    grid,
    number_box,
    remove_button,
    row,
    section,
    select,
    text_box,
    typed_number,
)
from shell.demo import Demo, Index, View, replaced

Measure = Literal["x", "y", "width", "height"]
MEASURES = ("x", "y", "width", "height")
WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
OPTIONS: dict[str, Sequence[str]] = {"shape": SHAPES, "colour": COLOURS}


def with_blocks(scenario: WinstonScenario, scene: int, blocks: Sequence[Piece]) -> WinstonScenario:
    if scene == len(scenario.scenes):
        return scenario.but(query=blocks)
    return scenario.but(scenes=replaced(scenario.scenes, scene, scenario.scenes[scene].but(blocks=blocks)))


def with_piece(scenario: WinstonScenario, scene: int, place: int, **changes: object) -> WinstonScenario:
    pieces = scenario.pictures[scene]
    return with_blocks(scenario, scene, replaced(pieces, place, pieces[place].but(**changes)))


def chosen(scenario: WinstonScenario, scene: int, choice: str) -> tuple[int, Block]:
    """The block whose radio button is on, which may be one that only another scene has."""
    for place, piece in enumerate(scenario.pictures[scene]):
        if choice == str(place):
            return place, piece.block
    raise Refusal("No block of this scene is chosen. Click one first.")


def fits(block: Block, others: Sequence[Piece]) -> bool:
    return on_grid(block) and not any(collide(block, other.block) for other in others)


def nudge(
    scenario: WinstonScenario, scene: Index, way: Literal["left", "right", "up", "down"], choice: str
) -> WinstonScenario:
    """One square, or as far as it takes to pass the blocks in the way."""
    (place, block), (dx, dy) = chosen(scenario, scene, choice), WAYS[way]
    for distance in range(1, COLUMNS):
        moved = block._replace(x=block.x + dx * distance, y=block.y + dy * distance)
        if fits(moved, replaced(scenario.pictures[scene], place)):
            return with_piece(scenario, scene, place, x=moved.x, y=moved.y)
    raise Refusal(f"There is no room to move this block {way}. Move it another way.")


def stretch(
    scenario: WinstonScenario, scene: Index, measure: Literal["width", "height"], by: Literal[-1, 1], choice: str
) -> WinstonScenario:
    place, block = chosen(scenario, scene, choice)
    return with_piece(scenario, scene, place, **{measure: getattr(block, measure) + by})


def cycle(scenario: WinstonScenario, scene: Index, kind: Literal["shape", "colour"], choice: str) -> WinstonScenario:
    (place, block), options = chosen(scenario, scene, choice), OPTIONS[kind]
    following = options[(options.index(getattr(block, kind)) + 1) % len(options)]
    return with_piece(scenario, scene, place, **{kind: following})


def set_look(
    scenario: WinstonScenario, scene: Index, place: Index, kind: Literal["shape", "colour"], value: str
) -> WinstonScenario:
    return with_piece(scenario, scene, place, **{kind: value})


def set_measure(scenario: WinstonScenario, scene: Index, place: Index, measure: Measure, text: str) -> WinstonScenario:
    value = typed_number(text)
    return with_piece(scenario, scene, place, **{measure: int(value) if value.is_integer() else value})


def add_block(scenario: WinstonScenario, scene: Index) -> WinstonScenario:
    pieces = scenario.pictures[scene]
    spots = (Piece(x=x, y=y, width=size, height=size) for size in (2, 1) for y in range(ROWS) for x in range(COLUMNS))
    free = next((piece for piece in spots if fits(piece.block, pieces)), None)
    if free is None:
        raise Refusal("There is no room for another block. Make one smaller first.")
    return with_blocks(scenario, scene, (*pieces, free))


def delete_block(scenario: WinstonScenario, scene: Index, place: Index) -> WinstonScenario:
    return with_blocks(scenario, scene, replaced(scenario.pictures[scene], place))


def delete_chosen(scenario: WinstonScenario, scene: Index, choice: str) -> WinstonScenario:
    return delete_block(scenario, scene, chosen(scenario, scene, choice)[0])


def label_scene(scenario: WinstonScenario, scene: Index, example: bool) -> WinstonScenario:
    return scenario.but(scenes=replaced(scenario.scenes, scene, scenario.scenes[scene].but(example=example)))


def move_scene(scenario: WinstonScenario, scene: Index, to: Index) -> WinstonScenario:
    others = replaced(scenario.scenes, scene)
    return scenario.but(scenes=(*others[:to], scenario.scenes[scene], *others[to:]))


def add_scene(scenario: WinstonScenario, like: Index, example: bool) -> WinstonScenario:
    return scenario.but(scenes=(*scenario.scenes, Scene(example=example, blocks=scenario.pictures[like])))


def delete_scene(scenario: WinstonScenario, scene: Index) -> WinstonScenario:
    return scenario.but(scenes=replaced(scenario.scenes, scene))


def block_table(scene: int, name: str, pieces: Sequence[Piece]) -> Element:
    def block_row(place: int, piece: Piece) -> Element:
        what = f"block {place + 1} in {name}"
        looks = (
            select(f"{kind} of {what}", {o: o for o in options}, getattr(piece, kind), ("set_look", scene, place, kind))
            for kind, options in OPTIONS.items()
        )
        sizes = (number_box(f"{m} of {what}", getattr(piece, m), ("set_measure", scene, place, m)) for m in MEASURES)
        return cells(str(place + 1), *looks, *sizes, remove_button(what, ("delete_block", scene, place)))

    rows = (block_row(place, piece) for place, piece in enumerate(pieces))
    return tag("div.winston-blocks", grid([cells(None, *OPTIONS, *MEASURES, None)], rows))


def scene_section(scenario: WinstonScenario, place: int) -> Element:
    scene, name, last = scenario.scenes[place], f"scene {place + 1}", len(scenario.scenes) - 1
    moves = (("↑", "up", max(place - 1, 0)), ("↓", "down", min(place + 1, last)))
    return section(
        name.capitalize(),
        row(
            select(f"Label of {name}", {True: "example", False: "miss"}, scene.example, ("label_scene", place)),
            *(
                button(arrow, ("move_scene", place, to), aria_label=f"Move {name} {way}", disabled=to == place)
                for arrow, way, to in moves
            ),
            button("Copy", ("add_scene", place, scene.example), aria_label=f"Copy {name}"),
            button("Add block", ("add_block", place), aria_label=f"Add block to {name}"),
            remove_button(name, ("delete_scene", place)),
        ),
        block_table(place, name, scene.blocks),
    )


def editor(scenario: WinstonScenario, view: View) -> list[Node]:
    new = len(scenario.scenes)
    return [
        *(scene_section(scenario, place) for place in range(new)),
        section(
            "New scene",
            block_table(new, "the new scene", scenario.query),
            row(
                button("Add block", ("add_block", new), aria_label="Add block to the new scene"),
                button("Teach as an example", ("add_scene", new, True)),
                button("Teach as a miss", ("add_scene", new, False)),
            ),
        ),
        folded(
            "More",
            row(tag("label.control", "An example is", text_box("An example is", scenario.concept, ("name_concept",)))),
        ),
    ]


def name_concept(scenario: WinstonScenario, concept: str) -> WinstonScenario:
    return scenario.but(concept=concept)


BLOCK_EDITS = (nudge, stretch, cycle, set_look, set_measure, add_block, delete_block, delete_chosen)
SCENE_EDITS = (label_scene, move_scene, add_scene, delete_scene, name_concept)
DEMO = Demo(WinstonScenario, draw, editor, (*BLOCK_EDITS, *SCENE_EDITS))


if __name__ == "__main__":
    from shell import site

    site.run()
