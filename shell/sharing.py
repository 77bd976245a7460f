"""Taking a moment elsewhere: a QR code, an embed snippet, and files."""

import html
import ipaddress
from typing import Literal
from urllib.parse import urlsplit

import segno

from core.refusal import Refusal
from drawing.markup import Element, Node, svg, tag
from drawing.worked import as_latex, as_markdown
from scenarios.base import Scenario
from scenarios.links import to_link
from scenarios.tables.writing import write_rows
from shell.catalog import CATALOG, demo_named
from shell.controls import button, row, section
from shell.demo import Edited, Moment
from shell.lessons.model import Lesson
from shell.offline import offline_page

# A QR code holds twice this, but its modules would be too fine to scan from a seat.
MAX_QR_LINK = 1500
TOO_LONG = "This link is too long for a QR code. Post the link or the saved file on the course page."
LOCALHOST = (
    "This link points at localhost, which on a phone means the phone itself. Open Chalkstep at an address "
    "that the room can reach, such as this computer’s own after “chalkstep --host 0.0.0.0”."
)


def on_screen(document: Scenario, moment: Moment) -> Scenario:
    if isinstance(document, Lesson) and not document.stops:
        raise Refusal("This lesson has no stops. Add one before you share it.")
    return document.shown_at(moment.stop) if isinstance(document, Lesson) else document


def is_local(base: str) -> bool:
    host = urlsplit(base).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rsplit(".")[-1] == "localhost"
    return address.is_loopback or address.is_unspecified


def qr_code(link: str) -> Element:
    rows = [list(row) for row in segno.make(link, error="l", micro=False, mask=0).matrix_iter(border=4)]
    dark = "".join(f"M{x} {y}h1v1h-1z" for y, cells in enumerate(rows) for x, cell in enumerate(cells) if cell)
    return svg("svg.qr", len(rows), len(rows), "QR code of the link", tag("path", d=dark))


def link_or_none(scenario: Scenario, base: str, step: int) -> str | None:
    try:
        return to_link(scenario, base, step)
    except Refusal:
        return None


def qr_panel(document: Scenario, moment: Moment) -> Element:
    whole = link_or_none(document, moment.base, moment.step)
    this_demo = link_or_none(on_screen(document, moment), moment.base, moment.frame)
    link = next((link for link in (whole, this_demo) if link and len(link) <= MAX_QR_LINK), None)
    warnings = [LOCALHOST] * is_local(moment.base)
    if not link:
        warnings.append(document.private or TOO_LONG)
    elif link != whole:
        warnings.append("The lesson’s link is too long for a QR code, so this one opens the current stop’s demo.")
    return tag("div.qr-panel", *(tag("p.warning", text) for text in warnings), qr_code(link) if link else None)


def embed_snippet(scenario: Scenario, moment: Moment) -> Node:
    link = link_or_none(scenario, moment.base, moment.frame)
    if not link:
        return tag("p", scenario.private or "This scenario is too large for a link. Embed its offline page instead.")
    source, title = html.escape(link.replace("#", "?embed=true#", 1)), CATALOG[scenario.demo].title
    snippet = f'<iframe src="{source}" title="{title}" width="100%" height="720" allowfullscreen></iframe>'
    return tag("textarea", value=snippet, rows=3, readonly=True, aria_label="Embed snippet")


def show_qr(document: Scenario, moment: Moment) -> Edited:
    return Edited(document, panel=[qr_panel(document, moment)])


def share(document: Scenario, moment: Moment) -> Edited:
    def download(text: str, kind: str) -> Element:
        return button(text, ("export", kind), data_with="moment")

    whole = "lesson" if isinstance(document, Lesson) else "demo"
    options = tag(
        "div",
        section(f"The whole {whole}", row(download("Offline page (HTML)", "html"))),
        section("This figure", row(*(tag("button", kind.upper(), data_snapshot=kind) for kind in ("svg", "png")))),
        section("This run", row(download("CSV", "csv"), download("Markdown", "md"), download("LaTeX", "tex"))),
        section("Embed this demo in a course page", embed_snippet(on_screen(document, moment), moment)),
    )
    return Edited(document, panel=[tag("div.sharing", options, qr_panel(document, moment))])


def export(document: Scenario, kind: Literal["html", "csv", "md", "tex"], moment: Moment) -> Edited:
    if kind == "html":
        return Edited(document, download=(f"{document.demo}.html", offline_page(document, moment.step)))
    scenario = on_screen(document, moment)
    if kind == "csv":
        text = write_rows(scenario.solve().records())
    else:
        show = demo_named(scenario.demo).solved(scenario)
        text = (as_markdown if kind == "md" else as_latex)(CATALOG[scenario.demo].title, show)
    return Edited(document, download=(f"{scenario.demo}.{kind}", text))
