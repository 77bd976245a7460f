"""What must hold for every demo in the catalog."""

import json
import random

import plotly.graph_objects as go
import pytest

from benchmarks.demos import jobs_of
from benchmarks.harness import ROOT
from scenarios.files import read_scenario_file, write_scenario_file
from scenarios.links import from_fragment, to_fragment
from scenarios.presets import ASSETS
from shell.catalog import CATALOG, demo_named, presets_of, scenario_from
from shell.edits import edits_of
from tests.support import PRESETS, assert_sound, elements, exchange

SHARED_KEYS = (ROOT / "docs" / "formats.md").read_text(encoding="utf-8")
TYPED = ["", "0", "1", "0.5", "-3", "1/3", "1e-9", "1e30", "2,5", "Yes", "U N", "?", "<b>x</b>", "é" * 150, "3"]


@pytest.mark.parametrize("scenario", PRESETS)
def test_a_preset_is_drawn_soundly(scenario):
    reply, _, show = exchange(scenario)
    assert reply["parts"][0]["refusal"] == ""
    assert_sound(show)
    for figure in show["figures"].values():
        go.Figure(figure["data"], figure["layout"])  # checks it against Plotly's schema
    uids = {trace["uid"] for figure in show["figures"].values() for trace in figure["data"]}
    assert {uid for frame in show["frames"] for uid in frame["traces"]} <= uids
    for frame in demo_named(scenario.demo).draw(scenario).frames:
        assert frame.say[-1] in ".?" and frame.maths


@pytest.mark.parametrize("scenario", PRESETS)
def test_links_and_files_hold_every_key(scenario):
    for stored in (from_fragment(to_fragment(scenario)), read_scenario_file(write_scenario_file(scenario).encode())):
        assert stored.keys() == type(scenario).model_fields.keys()
        assert scenario_from(stored) == scenario


@pytest.mark.parametrize("slug", CATALOG)
def test_a_demo_opens_on_its_defaults_and_has_a_picture(slug):
    assert scenario_from({"demo": slug}) == next(iter(presets_of(slug).values()))
    assert (ASSETS / "gallery" / f"{slug}.png").exists()


@pytest.mark.parametrize("slug", CATALOG)
def test_a_demo_has_a_manual_page_and_a_larger_job(slug):
    manual = (ROOT / "docs" / "demos" / f"{slug}.md").read_text(encoding="utf-8")
    assert [key for key in demo_named(slug).scenario.model_fields if f"`{key}`" not in manual + SHARED_KEYS] == []
    assert_sound(exchange(jobs_of(slug).larger())[2])


def random_edit(chance, page):
    """What a user's click or typing on a random control would send. Each kind of edit is as likely as any."""
    controls = {}
    for element in elements(page):
        for edit in filter(None, map(element[1].get, ("data-edit", "data-other-edit"))):
            if element[1].get("type") != "file":
                controls.setdefault(str(edit[:2]) if edit[0] == "set" else edit[0], []).append((element, edit))
    (name, attributes, children), edit = chance.choice(chance.choice(list(controls.values())))
    if name == "select":
        return [*edit, json.loads(chance.choice(children)[1]["value"])] if children else ["save"]
    if attributes.get("type") == "checkbox":
        return [*edit, not attributes["checked"]]
    return (
        [*edit, chance.choice(TYPED)] if name.startswith(("input", "textarea")) or "data-with" in attributes else edit
    )


@pytest.mark.parametrize("scenario", PRESETS)
def test_any_sequence_of_edits_gives_a_picture_or_a_sentence(scenario, request):
    chance = random.Random(request.node.name)
    reply, scenario, show = exchange(scenario)
    for _ in range(25):
        edit = random_edit(chance, [reply["controls"]["editor"], reply["parts"][0]["quick"], show])
        assert edit[0] in edits_of(scenario.demo)
        before = scenario
        reply, scenario, show = exchange(scenario, edit)
        if scenario.demo != before.demo:  # the browser goes to that page
            reply, scenario, show = exchange(scenario)
        assert show or reply["parts"][0]["refusal"].endswith(".")
        if show:
            assert_sound(show)
        for message in reply["refused"].values():
            assert scenario == before
            assert message.endswith(".") and "no longer fits" not in message, edit
