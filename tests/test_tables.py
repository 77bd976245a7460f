import csv
import io
import random

import openpyxl
import pytest

from core.refusal import Refusal
from drawing.perceptron.show import draw as draw_perceptron
from drawing.trees.show import draw as draw_tree
from scenarios.id3 import Id3Scenario
from scenarios.perceptron import PerceptronScenario
from scenarios.tables.numbers import to_number
from scenarios.tables.reading import MAX_FILE_BYTES, read_table
from scenarios.tables.table import Table
from scenarios.tables.writing import write_csv
from tests.support import exchange, table_of, tree_of

CLEAN = """céu,temp,wind,play
sun,30.5,weak,não
sun,27.25,strong,não
cloud,28.5,weak,sim
rain,21.5,weak,sim
rain,18.5,strong,não
cloud,17.5,strong,sim
sun,20.5,weak,sim
"""
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")
FORMS = {
    "semicolons and decimal commas": SEMICOLONS,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "spaces": " " + CLEAN.replace(",", "   ").replace("\n", " \n "),
    "spaces and decimal commas": SEMICOLONS.replace(";", " "),
    "padded": CLEAN.replace(",", " ,\t"),
    "quoted": "\n".join(",".join(f'"{cell}"' for cell in line.split(",")) for line in CLEAN.splitlines()),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "a title": "Tennis, as played\n\n" + CLEAN,
    "a padded title": "Tennis,,,\nSaved:,today,,\n,,,\n" + CLEAN,
    "a long title": "Days, skies, winds, games, and, more\n" + CLEAN,
    "Excel's separator line": "sep=;\n" + SEMICOLONS,
    "empty rows": CLEAN.replace("\n", "\n\n,,,\n"),
    "trailing columns": CLEAN.replace("\n", ",,\n"),
    "a leading empty column": "," + CLEAN.replace("\n", "\n,"),
    "a footnote": CLEAN + "From a notebook\n",
    "letter case": CLEAN.replace("sun,20.5,weak,sim", "SUN,20.5,Weak,Sim"),
    "a full stop and wide letters": CLEAN.replace("sun,20.5,weak", "sun.,20.5,ｗｅａｋ"),
    "a row of units": CLEAN.replace("play\n", "play\n,°C,,\n"),
    "UTF-8 with a mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows text": CLEAN.encode("cp1252"),
    "ARFF": "% note\n@RELATION t\n@attribute céu {sun,cloud, rain}\n@attribute temp INTEGER\n"
    "@attribute wind {weak,strong}\n@attribute play {sim,não}\n@data\n" + CLEAN.split("\n", 1)[1],
}


def workbook(*sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_result(form):
    content = FORMS[form]
    table, _ = read_table(content if isinstance(content, bytes) else content.encode())
    assert tree_of(table).result() == tree_of(CLEAN).result()


def test_a_workbook_with_a_title_and_a_cover_sheet():
    rows = [[to_number(cell) or cell for cell in line.split(",")] for line in CLEAN.splitlines()]
    table, notices = read_table(workbook([["Read me"]], [["Tennis"], [], *rows]))
    assert table == table_of(CLEAN)
    assert "fullest of 2" in notices[0]
    assert "line 1 (“Tennis”)" in notices[1]


def test_without_a_header_the_first_row_is_kept():
    table, notices = read_table(CLEAN.split("\n", 1)[1].encode())
    assert (table.columns, len(table.rows)) == (("c1", "c2", "c3", "c4"), 7)
    assert "c1 to c4" in notices[0]


def test_a_gap_in_the_first_row_does_not_make_it_a_title():
    assert len(table_of("a,,y / a,p,y / b,q,n / b,p,n / a,q,y").rows) == 5


def test_an_unnamed_index_column_is_an_id():
    table = table_of(",x,y / 0,a,p / 1,a,p / 2,b,q / 3,b,q / 4,a,q")
    assert (table.columns, table.id_columns("y")) == (("c1", "x", "y"), ("c1",))


def test_a_row_without_a_class_is_left_out_aloud():
    run = tree_of(CLEAN + "sun,1.5,weak,\n")
    assert (run.result()["rows"], run.notices) == (7, ["Row 8 is left out: the class is missing."])


def test_a_stray_word_among_numbers_is_pointed_out():
    assert "row 3 holds “28.5C”" in tree_of(CLEAN.replace("28.5", "28.5C"), ignore=[]).notices[0]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1,5", 1.5),
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1 234", 1234),
        ("−3", -3),
        ("–3", -3),
        ("(2.5)", -2.5),
        ("2.5-", -2.5),
        ("2e-3", 0.002),
        (".5", 0.5),
    ]
    + [(text, None) for text in ("0-10", "inf", "nan", "1_0", "1,2,3", "1e999", "", "$5", "1.2.3")],
)
def test_numbers(text, value):
    assert to_number(text) == value


@pytest.mark.parametrize(
    ("text", "first", "noticed"),
    [
        ("x;y\n1,234;a\n2,5;b", 1.234, False),
        ('x,y\n"1,234",a\n2.5,b', 1234, False),
        ("x\ty\n1,234\ta\n2,345\tb", 1234, True),
        ("x;y\n1,234;a\n2,345;b", 1.234, True),
    ],
)
def test_a_doubtful_comma_is_settled_by_other_cells_or_named(text, first, noticed):
    table, notices = read_table(text.encode())
    assert (table.column("x").numbers[0], any("“1,234”" in notice for notice in notices)) == (first, noticed)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"a,b,c\n", "header and no rows"),
        (b"one\ntwo\nthree", "one column"),
        (b"a,b,c\n1,2,x\n1,2\n3,4,y", "Line 3 has 2 cells"),
        (b"a,b,c\n1,2,x\n1,2,3,4\n3,4,y\n5,6,x", "Line 3 has 4 cells"),
        (b'a,b\n1,x\n2,"y\n3,x\n4,y', "quotation mark on line 3"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "not a table"),
        (b"PK\x03\x04 cut short", "workbook"),
        (b"@relation r\n@attribute a {x,y}\n@data\n5%\n", "ARFF"),
        (b"a,b\n" + b"1,x\n" * 100_001, "100,000 rows"),
        (b"x," * 400 + b"\n" + b"1," * 400, "300 columns"),
        (b" " * (MAX_FILE_BYTES + 1), "50 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_are_refused_with_the_cause(content, message):
    with pytest.raises(Refusal, match=message):
        read_table(content)


@pytest.mark.parametrize("form", ["a title", "quoted", "ARFF", "UTF-16", "workbook"])
def test_a_mangled_file_gives_a_tree_or_a_refusal(form):
    whole = FORMS.get(form) or workbook([line.split(",") for line in CLEAN.splitlines()])
    whole, chance, outcomes = whole if isinstance(whole, bytes) else whole.encode(), random.Random(form), set()
    for _ in range(150):
        content = bytearray(whole)
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(content))
            content[at : at + chance.choice([0, 1, 1, 9])] = chance.choice(
                [b"", *b", ; \" ' { } % ? \0 \xff".split(), b"\n"]
            )
        try:
            outcomes.add(type(draw_tree(Id3Scenario.checked({"table": read_table(bytes(content))[0]}))).__name__)
        except Refusal:
            outcomes.add("Refusal")
    assert outcomes == {"Show", "Refusal"}


def test_every_public_table_opens_in_both_demos(data):
    files = [path for folder in ("aima", "other", "tennis", "uci", "weka") for path in (data / folder).iterdir()]
    assert len(files) == 17
    for path in files:
        table, _ = read_table(path.read_bytes())
        assert len(draw_tree(Id3Scenario(table=table)).frames) > 3
        assert not draw_perceptron(PerceptronScenario(table=table, max_fixes=200)).refusal


def test_na_is_missing_in_penguins(data):
    table, _ = read_table((data / "other/penguins.csv").read_bytes())
    assert [int(table.column(name).gaps.sum()) for name in ("sex", "body_mass_g")] == [11, 2]
    assert table.is_numeric("body_mass_g")


def test_a_download_runs_no_formula_and_reads_back():
    table = Table(columns=["=a", "b"], rows=[["=1+1", "-3"], ["@SUM(A1)", "+x;=y"], ["-", 'a,"b']])
    rows = list(csv.reader(io.StringIO(write_csv(table).removeprefix("\ufeff"))))
    assert rows == [["'=a", "b"], ["'=1+1", "-3"], ["'@SUM(A1)", "'+x;=y"], ["-", 'a,"b']]
    for text in (CLEAN, SEMICOLONS, "1,a / 2,b / 1,a / 2,b"):
        assert read_table(write_csv(table_of(text)).encode())[0] == table_of(text)


def test_one_edit_corrects_each_guess():
    scenario = Id3Scenario(table=table_of("id,region,n,y / r1,NA,1,a / r2,EU,2,b / r3,NA,3,a / r4,EU,3,b / r5,EU,-,b"))
    assert exchange(scenario, ["use_column", "id", True])[1].ignore == ()
    assert exchange(scenario, ["set_target", "region"])[1].target == "region"
    assert not exchange(scenario, ["set_missing", "NA", False])[1].table.column("region").gaps.any()
    _, numeric, show = exchange(scenario, ["add_missing_mark", "-"], ["set_numeric", 2, True])
    assert numeric.table.numeric == ("n",) and show
    headless = exchange(scenario, ["set_header", False])[1]
    assert (len(headless.table.rows), headless.target, headless.ignore) == (6, "c4", ("c1",))
    assert exchange(headless, ["set_header", True])[1] == scenario


@pytest.mark.parametrize("cell", ["−3.75", "±1", "°C", "½", "≥5", "€"])
def test_a_lone_sign_in_utf8_is_not_read_as_windows_text(cell):
    assert read_table(f"x,c\n1.5,a\n{cell},b\n".encode())[0].rows[1][0] == cell
