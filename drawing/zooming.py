"""A drawing that may be larger than its place: it can be dragged and zoomed, and follows what is highlighted."""

from drawing.markup import Element, Node, scroller, svg, tag


def zoom_buttons(what: str) -> Element:
    """They act on the viewport inside the nearest element of class "zooms"."""
    buttons = (("−", "Zoom out", 0.8), ("+", "Zoom in", 1.25), ("Fit", f"Fit the whole {what}", 0))
    return tag(
        "div.zoom.screen-only", *(tag("button", text, aria_label=name, data_zoom=by) for text, name, by in buttons)
    )


def viewport(name: str, width: float, height: float, label: str, *shapes: Node) -> Element:
    """Text of 15 units in it is never smaller than 14 px."""
    drawing = svg(name, width, height, label, *shapes, style=f"--width:{width:.0f};--height:{height:.0f}", role="group")
    return scroller("div.viewport", f"{label}; drag or scroll to move it", drawing)
