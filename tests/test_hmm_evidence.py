import pytest

from core.refusal import Refusal
from pages.hmm import DEMO
from scenarios.hmm import HmmScenario
from scenarios.hmm.evidence import read_evidence
from scenarios.hmm.maze import READING_NAMES
from shell.catalog import presets_of

DICE = presets_of("hmm")["Dishonest casino: sixes raise suspicion"]


def read(text, scenario=None):
    keys, notices = DEMO.read_data(text.replace(" / ", "\r\n").encode("utf-8-sig"))
    return (scenario or HmmScenario()).but(**keys).evidence, " ".join(notices)


@pytest.mark.parametrize(
    "text",
    [
        "No umbrella / Umbrella / - / Umbrella",
        "seen / N / U / NA / U / ",
        "Umbrella log / N / U /  / ? / U",
        "No umbrella,Umbrella,,Umbrella",
        "No umbrella Umbrella / - Umbrella",
        "NU-U",
        "```csv / day,seen / (d), / 1,N / 2,U / 3, / 4,U / ```",
        "day,1,2,3,4 / seen,N,U,,U",
        "1,N / 2,U / 3, / 4,U",
        "Day;Umbrella / 1;No umbrella / 2;Umbrella / 3; / 4;Umbrella",
        "Day Seen / 1 No umbrella / 2 Umbrella / 3 - / 4 Umbrella",
        "My diary / date,seen,note / 2024-01-01,N,cold / 2024-01-02,U, / 2024-01-03,,away / 2024-01-04,U,",
    ],
)
def test_evidence_as_people_save_it(text):
    assert read(text)[0] == ("No umbrella", "Umbrella", None, "Umbrella")


@pytest.mark.parametrize(
    "text",
    [
        "6 / 1 / 6",
        "roll / 6.0 / 1.0 / 6.0",
        "1,6 / 2,1 / 3,6",
        ",roll / 0,6 / 1,1 / 2,6",
        "6 1 6",
        "t,roll / 2,6 / 3,1 / 4,6",
    ],
)
def test_day_numbers_are_not_taken_for_rolls(text):
    assert read(text, DICE)[0] == ("6", "1", "6")


@pytest.mark.parametrize("header", ["", "day,seen / "])
def test_a_first_blank_day_is_kept_and_a_gap_is_told(header):
    evidence, notices = read(header + "1, / 2,U / 5,N")
    assert evidence == (None, "Umbrella", "No umbrella") and "day 5 after day 2" in notices


def test_a_row_may_be_wider_than_a_table():
    assert len(read(",".join("UN" * 2000))[0]) == 4000


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no evidence"),
        ("U / snow / N", "“snow” on line 2"),
        ("day,seen / 1,U / 2,snow / 3,N", "“snow” on line 3"),
        ("day,seen / 1,snow / 2,U / 3,N", "“snow” on line 2"),
        ("left,right / U,N / N,N / U,U", "Columns 1 and 2"),
        ("U" * 50_001, "limit is 50,000"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_refused(text, message):
    with pytest.raises(Refusal, match=message):
        read(text)


def test_a_misspelt_reading_is_not_taken_for_three_days():
    with pytest.raises(Refusal, match="“NWS”"):
        read_evidence("NS NWS", READING_NAMES)
