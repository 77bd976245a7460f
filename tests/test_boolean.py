import random
from itertools import product

import numpy as np
import pytest
from scipy.optimize import LinearConstraint, milp

from core.boolean.network import dnf_terms, feed_forward
from core.boolean.neuron import Neuron, inputs_of, place_of, rows, tabulate
from core.boolean.separability import Contradiction, canonical_tables, catalogue, census, decide
from core.refusal import Refusal
from drawing.boolean.show import DRAWINGS, draw
from drawing.worked import as_text
from scenarios.boolean import BooleanScenario
from tests.support import exchange


def every_table(inputs):
    return map("".join, product("01", repeat=2**inputs))


def sample_tables(inputs, many):
    """Random tables are hardly ever separable, so these are neurons' tables, half of them with a row changed."""
    chance = random.Random(inputs)
    for n in range(many):
        neuron = Neuron([chance.randint(-20, 20) for _ in range(inputs)], chance.randint(-15, 15))
        outputs = list(tabulate(neuron.output, inputs))
        if n % 2:
            outputs[chance.randrange(len(outputs))] = chance.choice("01")
        yield "".join(outputs)


def assert_proved(table, verdict):
    if isinstance(verdict, Neuron):
        assert all(isinstance(weight, int) for weight in verdict.weights)
        fires = np.array(rows(inputs_of(table))) @ verdict.weights > verdict.threshold
        assert fires.tolist() == [output == "1" for output in table]
    else:
        assert [table[place_of(row)] for row in (*verdict.firing, *verdict.silent)] == list("1100")
        assert np.add(*verdict.firing).tolist() == np.add(*verdict.silent).tolist()


def least_total_weight(table):
    """By integer programming, with W as the difference of two parts that are not negative."""
    x = np.array(rows(inputs_of(table)))
    fires = np.array([output == "1" for output in table])
    one = np.ones((len(x), 1))
    demands = LinearConstraint(np.hstack([x, -x, one, -one]), np.where(fires, 1, -np.inf), np.where(fires, np.inf, 0))
    best = milp([1] * (2 * x.shape[1]) + [0, 0], constraints=demands, integrality=1)
    return round(best.fun) if best.success else None


def test_the_counts_are_the_published_ones():
    assert [census(n).threshold_functions for n in range(1, 7)] == [4, 14, 104, 1882, 94_572, 15_028_134]


@pytest.mark.parametrize("inputs", [1, 2, 3])
def test_the_separable_tables_are_those_that_brute_force_finds(inputs):
    neurons = (Neuron(weights, k) for weights in product(range(-3, 4), repeat=inputs) for k in range(-7, 7))
    reached = {tabulate(neuron.output, inputs) for neuron in neurons}
    assert {table for table in every_table(inputs) if isinstance(decide(table), Neuron)} == reached
    assert len(reached) == census(inputs).threshold_functions


def test_every_verdict_is_proved():
    tables = [*(table for n in (1, 2, 3) for table in every_table(n)), *canonical_tables(6)]
    for table in tables + [table for n in (4, 5, 6) for table in sample_tables(n, 150)]:
        assert_proved(table, decide(table))
    assert (len(canonical_tables(6)), len(catalogue(6))) == (1173, 1113)


@pytest.mark.parametrize("inputs", [3, 4, 5, 6])
def test_the_weights_are_as_small_as_integer_programming_makes_them(inputs):
    for table in sample_tables(inputs, 20):
        verdict = decide(table)
        total = None if isinstance(verdict, Contradiction) else sum(map(abs, verdict.weights))
        assert total == least_total_weight(table), table


def test_every_dnf_network_equals_its_truth_table():
    chance = random.Random(0)
    larger = ["".join(chance.choices("01", k=2**n)) for n in (4, 5, 6) for _ in range(20)]
    for table in [*(table for n in (1, 2, 3) for table in every_table(n)), *larger, "0" * 64, "1" * 64]:
        terms = dnf_terms(table)
        signals = [feed_forward(terms, row) for row in rows(inputs_of(table))]
        assert [each.output for each in signals] == [sum(each.ands) for each in signals] == list(map(int, table))


@pytest.mark.parametrize(
    ("table", "weights", "threshold"),
    [("0001", [1, 1], 1.5), ("0111", [1, 1], 0.5), ("10", [-1], -0.5), ("1101", [-1, 1], -0.5)],
)
def test_the_lectures_gates(table, weights, threshold):
    result = BooleanScenario(truth_table=table).solve().result()
    assert (result["weights"], result["threshold"], result["neuron_table"]) == (weights, threshold, table)


@pytest.mark.parametrize("inputs", range(1, 7))
def test_a_table_alone_is_solved_and_every_view_draws_it(inputs):
    parity = tabulate(lambda row: sum(row) % 2, inputs)
    for table, separable in (("0" * 2**inputs, True), ("1" * 2**inputs, True), (parity, inputs == 1)):
        scenario = BooleanScenario.checked({"truth_table": table})
        assert scenario.solve().result()["separable"] is separable
        assert ("not linearly separable" in draw(scenario).frames[-1].say) is not separable
        for view in DRAWINGS:
            assert as_text(draw(scenario.but(view=view))).startswith("1. ")


def test_a_sum_that_equals_the_threshold_by_hand_does_not_fire():
    assert BooleanScenario(weights=(0.1, 0.2), threshold=0.3).solve().neuron_table == "0000"


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"truth_table": ""}, "has 0 outputs"),
        ({"truth_table": "011"}, "has 3 outputs"),
        ({"truth_table": "01" * 64}, "1 to 6 inputs"),
        ({"truth_table": "01x0"}, "holds “x”"),
        ({"weights": [1]}, "give “weights” 2, not 1"),
        ({"switches": "101"}, "give “switches” 2, not 3"),
        ({"threshold": 1e30}, "from −100 to 100"),
        ({"weights": [1, 1e-9]}, "3 decimal places"),
    ],
)
def test_bad_input_is_refused(keys, message):
    with pytest.raises(Refusal, match=message):
        BooleanScenario.checked(keys)


def test_only_a_neuron_on_screen_keeps_its_weights_when_the_table_changes():
    assert exchange(BooleanScenario(), ["flip_output", 1])[1].neuron == ((1, 1), 1.5)
    assert exchange(BooleanScenario(view="network"), ["flip_output", 1])[1].neuron == ((0, 1), 0.5)


def test_adding_inputs_and_removing_them_loses_nothing():
    scenario = BooleanScenario(truth_table="1101")
    assert exchange(scenario, ["resize", 3])[1].truth_table == "11110011"
    assert exchange(scenario, ["resize", 6], ["resize", 2])[1] == scenario
