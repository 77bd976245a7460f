import csv
import html
import io
import re
import shutil
import subprocess

import numpy as np
import pytest
import zxingcpp
from markdown_it import MarkdownIt

from scenarios.hmm import HmmScenario
from scenarios.links import to_link
from scenarios.wumpus import WumpusScenario
from shell.catalog import CATALOG, presets_of
from shell.lessons.model import built_in
from tests.conftest import require
from tests.support import HOSTILE, PRESETS, elements, exchange, hostile_tree

MOMENT = {"base": "https://example.edu/ai/", "step": 3, "stop": 0, "frame": 3}


def exported(scenario, kind):
    return exchange(scenario, ["export", kind, MOMENT])[0]["effects"]["download"][1]


def typeset(source, folder):
    require(shutil.which("pdflatex") and shutil.which("pdftotext"), "pdflatex or pdftotext was not found")
    (folder / "worked.tex").write_text(source, encoding="utf-8")
    done = subprocess.run(["pdflatex", "-halt-on-error", "worked.tex"], cwd=folder, capture_output=True, input=b"")
    assert done.returncode == 0, done.stdout[-1500:]
    return subprocess.check_output(["pdftotext", "worked.pdf", "-"], cwd=folder, text=True)


@pytest.mark.parametrize("slug", CATALOG)
def test_the_latex_of_every_preset_compiles_with_all_its_signs(slug, tmp_path):
    sources = [exported(scenario, "tex") for scenario in presets_of(slug).values()]
    assert not re.findall(r"\\standin\{(.)\}", "".join(sources))
    # One run of LaTeX for all of them, since it is slow to start.
    bodies = [source.split(r"\begin{document}")[1].split(r"\end{document}")[0] for source in sources[1:]]
    text = typeset(sources[0].replace(r"\end{document}", "".join(bodies) + r"\end{document}"), tmp_path)
    assert len(text) > 100 * len(sources)


def test_cells_stay_text_in_latex(tmp_path):
    text = " ".join(typeset(exported(hostile_tree(), "tex"), tmp_path).split())
    assert all(piece in text for piece in ("<img src=", "![x](//", "\\input{x} 5%", "=1+1"))


def test_latex_compiles_with_names_in_any_script(tmp_path):
    assert "U+96E8" in typeset(exported(HmmScenario(states=("雨", "Été 🙂")), "tex"), tmp_path)


def test_cells_stay_text_in_markdown():
    page = MarkdownIt().enable("table").render(exported(hostile_tree(), "md"))
    assert set(re.findall(r"<(\w+)", page)) <= {"h1", "p", "strong", "ul", "li", "sub", "sup"}
    assert all(value[:15] in html.unescape(page) for value in HOSTILE)


@pytest.mark.parametrize("scenario", [hostile_tree(), *PRESETS])
def test_a_run_is_a_table_with_no_formula(scenario):
    head, *rows = csv.reader(io.StringIO(exported(scenario, "csv").removeprefix("\ufeff")))
    assert rows and {len(row) for row in rows} == {len(head)}
    assert not [cell for row in rows for cell in row if re.match(r"[=@+].", cell)]


def qr_panel(document, **changes):
    panel = exchange(document, ["show_qr", MOMENT | changes])[0]["effects"]["panel"]
    words = " ".join(children[0] for name, _, children in elements(panel) if name == "p.warning")
    squares = [attributes["d"] for name, attributes, _ in elements(panel) if name == "path"]
    if not squares:
        return None, words
    x, y = np.array(re.findall(r"M(\d+) (\d+)", squares[0]), dtype=int).T
    picture = np.full((y.max() + 5, x.max() + 5), 255, dtype=np.uint8)
    picture[y, x] = 0
    return zxingcpp.read_barcode(picture.repeat(4, 0).repeat(4, 1)).text, words


def test_the_qr_code_scans_as_the_link():
    assert qr_panel(WumpusScenario()) == (to_link(WumpusScenario(), MOMENT["base"], 3), "")


@pytest.mark.parametrize("base", ["http://localhost:8501/", "http://127.0.0.1/", "http://[::1]:80/", "http://0.0.0.0/"])
def test_a_qr_code_of_localhost_says_so(base):
    assert "localhost" in qr_panel(WumpusScenario(), base=base)[1]


def test_a_link_too_long_for_a_qr_code_says_so():
    link, words = qr_panel(HmmScenario(evidence=np.random.RandomState(0).choice(HmmScenario().symbols, 9000).tolist()))
    assert (link, "too long" in words) == (None, True)
    lesson = built_in("learning")
    link, words = qr_panel(lesson)
    assert (link, "current stop" in words) == (to_link(lesson.stops[0].scenario, MOMENT["base"], 3), True)
