from scenarios.base import Scenario
from scenarios.winston import BOOK, MAX_SCENES, Piece, Scene, WinstonScenario


def larger() -> Scenario:
    """As many scenes and blocks as are allowed."""
    scenes = []
    for n in range(MAX_SCENES):
        scene, crown = BOOK[n % len(BOOK)], Piece(shape="ball", x=4, y=5, width=1 + n // 2, height=2)
        scenes.append(Scene(example=scene.example, blocks=(*scene.blocks, crown)))
    return WinstonScenario(scenes=tuple(scenes), query=scenes[0].blocks)


def typed(n: int) -> tuple[str, str]:
    scene, width = (1, 3, 4)[n // 8 % 3], (1, 2, 3, 4, 5, 7, 8, 9)[n % 8]
    return f"width of block 3 in scene {scene}", str(width)
