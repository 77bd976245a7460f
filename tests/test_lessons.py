import json
import zlib

import pytest

from core.refusal import Refusal
from scenarios.files import read_scenario_file, write_scenario_file
from scenarios.links import from_fragment, to_fragment
from shell.catalog import CATALOG
from shell.lessons.model import BUILT_IN, Lesson, built_in, document_from
from shell.lessons.notes import filled
from shell.script import script_of
from tests.support import exchange

TWO_STOPS = document_from(
    {
        "stops": [
            {"title": "A", "note": "{posterior:2}", "scenario": {"demo": "wumpus"}},
            {"title": "B", "first": -1, "scenario": {"demo": "perceptron"}},
        ]
    }
)


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_lesson_quotes_its_runs_and_names_steps_that_exist(name):
    script = script_of(built_in(name), "")
    for part in script.parts:
        steps = len(json.loads(zlib.decompress(script.shows[part.show]))["frames"])
        first, last = (step % (steps + 1) for step in (part.first, part.last))
        assert max(abs(part.first), abs(part.last)) <= steps and first <= last, part.title
        assert not part.refusal and "{" not in part.title + part.question + part.note, part.note


def test_every_demo_is_in_a_lesson():
    assert {stop.scenario.demo for name in BUILT_IN for stop in built_in(name).stops} == set(CATALOG)


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_lesson_is_a_link_and_a_file(name):
    lesson = built_in(name)
    assert document_from(from_fragment(to_fragment(lesson))) == lesson
    assert document_from(read_scenario_file(write_scenario_file(lesson).encode())) == lesson


def test_a_note_takes_its_numbers_from_the_result():
    result = {"p": 0.31034, "rows": [[1, 2.5]], "word": "yes"}
    note = "{p} {p:2} {p:%} {rows.1.2} {word} {rows} {rows.0} {p.__class__} {a, b}"
    assert filled(note, lambda: result) == "0.31 0.31 31% 2.5 yes {rows} {rows.0} {p.__class__} {a, b}"


def test_a_detour_leaves_the_script_as_it_was():
    reply, lesson, _ = exchange(TWO_STOPS, ["ask_about", [2, 2]])
    assert (lesson.stops, lesson.shown_at(0).query) == (TWO_STOPS.stops, (2, 2))
    assert (reply["parts"][0]["detour"], reply["parts"][0]["note"]) == (True, "")
    assert exchange(lesson, ["end_detour"])[1] == TWO_STOPS
    assert exchange(lesson, ["move_stop", 0, 1])[1].shown_at(1).query == (2, 2)
    assert exchange(lesson, ["delete_stop", 0])[1] == Lesson(stops=TWO_STOPS.stops[1:])
    assert exchange(lesson, ["keep_detour"])[0]["parts"][0]["note"] == "0.86"


@pytest.mark.parametrize(
    ("stops", "message"),
    [
        ([{"scenario": {"demo": "lesson"}}], "no demo called “lesson”"),
        ([{"scenario": "file.json"}], "JSON object"),
        ([{"scenario": {"demo": "hmm"}, "notes": ""}], "“notes” is unknown"),
        ([{"scenario": {"demo": "hmm"}, "first": 0}], "no step 0"),
        ([{"scenario": {"demo": "hmm"}}] * 1000, "at most"),
        ([{}], "“scenario” is missing"),
    ],
)
def test_a_bad_lesson_is_refused(stops, message):
    with pytest.raises(Refusal, match=message):
        document_from({"stops": stops})
