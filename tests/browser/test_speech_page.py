import io

import numpy as np
import pytest
from PIL import Image

from benchmarks.harness import CHROMIUM, QUIET, settle
from scenarios.speech.sounds import as_wav
from scenarios.speech.voice import spoken
from tests.browser.acting import address, click, downloaded, narration, scenario, type_in

SPY = "Audio = class extends Audio { constructor(url) { super(url); window.played = this; } }"


def files(*phones):
    return [{"name": "a.wav", "mimeType": "audio/wav", "buffer": as_wav(spoken(p, 9))} for p in phones]


def test_uploads_stay_out_of_links_until_they_are_allowed(visit):
    page = visit("/speech")
    click(page, "Edit data")
    page.get_by_label("Upload takes of no").set_input_files(files("n ow", "n ow"))
    page.get_by_role("button", name="2 takes").wait_for()
    click(page, "Copy link")
    assert "#" not in address(page) and "out of links" in page.get_by_role("alert").inner_text()
    page.reload()
    settle(page)
    page.get_by_label("Allow recordings in links").check()
    page.wait_for_url("**/speech#*")
    assert len(scenario(page).words[1].recordings) == 2
    page.get_by_label("Upload a word").set_input_files(files("n ow"))
    page.wait_for_function("!location.hash")
    assert "hears “no”" in narration(page) and not page.get_by_label("Allow recordings in links").is_checked()
    type_in(page, "P(no)", "0")
    assert "lower prior" in narration(page)


@pytest.mark.parametrize(
    ("flags", "outcome"),
    [
        (["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"], "hears “stop”"),
        (["--use-fake-device-for-media-stream", "--deny-permission-prompts"], "microphone was refused"),
    ],
)
def test_the_microphone(browser, site, tmp_path, flags, outcome):
    (voice := tmp_path / "voice.wav").write_bytes(as_wav(np.pad(spoken("s t aa p", 9), 8000)))
    flags = [*QUIET, *flags, f"--use-file-for-fake-audio-capture={voice}"]
    with browser.browser_type.launch(executable_path=CHROMIUM, args=flags) as listening:
        page = listening.new_page()
        page.goto(f"{site}/speech")
        click(page, "Say a word")
        page.get_by_text(outcome).wait_for()


def test_no_microphone_gets_a_sentence(visit):
    page = visit("/speech")
    page.evaluate("() => { navigator.mediaDevices.getUserMedia = () => Promise.reject({ name: 'NotFoundError' }) }")
    click(page, "Say a word")
    assert "No microphone" in page.get_by_role("alert").inner_text()


def test_exports_show_the_spectrogram_and_play_the_sound(visit, tmp_path):
    page = visit("/speech")
    page.keyboard.press("End")
    click(page, "Share")
    assert downloaded(page, "SVG").count(b"data:image/png") == 3
    pixels = np.array(Image.open(io.BytesIO(downloaded(page, "PNG"))).convert("RGB"), int)
    assert (abs(pixels - (66, 48, 122)).max(axis=2) < 25).mean() > 0.01  # a purple that only the heat maps have
    (file := tmp_path / "speech.html").write_bytes(downloaded(page, "Offline page (HTML)"))
    offline = visit(file.as_uri())
    offline.evaluate(f"() => {{ {SPY} }}")
    click(offline, "Listen")
    for _ in range(100):
        if not offline.evaluate("played.currentTime"):
            offline.wait_for_timeout(50)
    assert offline.evaluate("played.currentTime") > 0
    assert offline.evaluate("document.querySelector('.heat image').decode().then(() => true)")
