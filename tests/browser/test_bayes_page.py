from scenarios.bayes.bif import read_bif
from tests.browser.acting import choose, click, downloaded, narration, scenario, type_in, upload


def test_observing_asking_and_editing(visit):
    page = visit("/bayes")
    page.keyboard.press("End")
    click(page, "Take back MaryCalls = true")
    assert "0.0163 for true" in narration(page)
    click(page, "Ask about JohnCalls")
    assert "P(JohnCalls) is 0.0521" in narration(page)
    click(page, "Edit data")
    type_in(page, "P(Burglary = true)", "1")
    click(page, "Add a node")
    choose(page, "Add a parent", "Alarm")
    assert "is 0.849" in narration(page)
    assert scenario(page).nodes["Node 6"].parents == ("Alarm",)


def test_a_bif_file_loads_and_saves(visit, data):
    page, alarm = visit("/bayes"), (data / "bif" / "alarm.bif").read_bytes()
    click(page, "Edit data")
    upload(page, "Load BIF", alarm)
    for name in ("Observe BP = LOW", "Observe CVP = HIGH", "Ask about HYPOVOLEMIA"):
        click(page, name)
    page.keyboard.press("End")
    assert "0.8372 for TRUE" in narration(page)
    assert read_bif(downloaded(page, "Save BIF")) == read_bif(alarm)
