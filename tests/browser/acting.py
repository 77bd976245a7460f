"""What a user does on a page, and what they see."""

from benchmarks.harness import settle
from scenarios.links import from_fragment
from shell.lessons.model import document_from


def narration(page):
    return page.locator("#narration").inner_text()


def scrubber(page):
    return page.get_by_role("slider", name="Step", exact=True)


def step(page):
    return int(scrubber(page).input_value())


def steps(page):
    return int(scrubber(page).get_attribute("max"))


def scrub_to(page, number):
    scrubber(page).fill(str(number))
    settle(page)


def click(page, name, **options):
    page.get_by_role("button", name=name, exact=not name.startswith(("Square", "Day"))).click(**options)
    settle(page)


def type_in(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Enter")
    settle(page)


def choose(page, label, option):
    page.get_by_label(label, exact=True).select_option(label=option)
    settle(page)


def upload(page, label, content):
    file = {
        "name": "file",
        "mimeType": "text/plain",
        "buffer": content.encode() if isinstance(content, str) else content,
    }
    page.get_by_label(label, exact=True).set_input_files(file)
    settle(page)


def downloaded(page, name):
    with page.expect_download() as download:
        click(page, name)
    return download.value.path().read_bytes()


def address(page):
    return page.evaluate("location.href")


def scenario(page):
    """What the address bar holds."""
    settle(page)
    return document_from(from_fragment(address(page).split("#")[1]))


def drawing(page):
    """Everything visible on the stage, with its place, in the order that it is painted."""
    page.wait_for_timeout(150)
    return page.evaluate("""() => [...document.querySelectorAll(".stage :is(path, text, rect, td, .square, .line)")]
        .filter((part) => part.checkVisibility() && !/^M0,0Z?$/.test(part.getAttribute("d")) && !part.closest("defs"))
        .map((part) => [part.getAttribute("d"), part.getAttribute("transform"), part.textContent,
            getComputedStyle(part).fill, getComputedStyle(part).stroke].join(" "))""")
