import json
import threading
from concurrent.futures import ThreadPoolExecutor

from scenarios.id3 import Id3Scenario
from scenarios.links import to_fragment
from scenarios.wumpus import WumpusScenario
from shell import answering, exchange, script
from shell.exchange import Request
from shell.lessons.model import Lesson, Stop


def test_a_fault_of_ours_keeps_the_scenario(monkeypatch):
    monkeypatch.setattr(exchange, "script_of", lambda *_: 1 / 0)
    request = Request(id="1", fragment=to_fragment(WumpusScenario()), edits=[["ask_about", [2, 2]]])
    reply = json.loads(answering.answer("wumpus", request).split(b"\n")[1])
    assert (reply["fragment"], reply["refused"]) == (request.fragment, {"0": answering.OUR_FAULT})


def test_a_link_that_a_class_opens_together_is_worked_out_once(monkeypatch):
    calls, together = [], threading.Barrier(20)
    monkeypatch.setattr(answering, "respond", lambda *asked: calls.append(asked) or exchange.respond(*asked))

    def student(number):
        together.wait()
        return answering.answer("wumpus", Request(id=str(number), fragment=to_fragment(WumpusScenario(prior=0.123))))

    with ThreadPoolExecutor(20) as class_:
        ids, replies = zip(*(sent.split(b"\n", 1) for sent in class_.map(student, range(20))), strict=True)
    assert (len(calls), len(set(ids)), len(set(replies))) == (1, 20, 1)


def test_a_large_scenario_in_a_small_link_is_worked_out_in_another_process(monkeypatch):
    rows = [["a" * 150, "y"], ["b" * 150, "n"]] * 8000
    request = Request(
        id="1", fragment=to_fragment(Id3Scenario.checked({"table": {"columns": ["x", "y"], "rows": rows}}))
    )
    expected = exchange.respond("id3", request).content
    monkeypatch.setattr(exchange, "script_of", None)
    assert len(request.fragment) < 30_000
    assert answering.answer("id3", request) == b"1\n" + expected


def test_a_lesson_stops_drawing_when_its_time_is_spent(monkeypatch):
    monkeypatch.setattr(script, "LESSON_SECONDS", -1)
    parts = script.script_of(Lesson(stops=[Stop(scenario=WumpusScenario(), title="A")]), "").parts
    assert [(part.title, part.blank, "too long" in part.refusal) for part in parts] == [("A", True, True)]


def test_a_reply_that_carries_a_draft_is_not_kept():
    moment = {"base": "http://127.0.0.1", "step": 1, "stop": 0, "frame": 1}
    kept = len(answering.shared_reply.cache)
    assert b'"draft":' in answering.answer("wumpus", Request(edits=[["add_to_draft", moment]]))
    assert len(answering.shared_reply.cache) == kept
