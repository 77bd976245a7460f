"""The show for whichever view of the truth table is chosen."""

from drawing.boolean import counts, gallery, inequalities, network, neuron
from drawing.show import Show
from scenarios.boolean import BooleanScenario

DRAWINGS = {
    "neuron": neuron.draw,
    "inequalities": inequalities.draw,
    "network": network.draw,
    "gallery2": gallery.draw,
    "gallery3": gallery.draw,
    "count": counts.draw,
}


def draw(scenario: BooleanScenario) -> Show:
    return DRAWINGS[str(scenario.view)](scenario.solve())
