// The player's own markup, which the page and the offline export share.

import { tag } from "./dom.js";

const STEPS_PER_SECOND = [0.5, 1, 2, 5, 15, 60];
export const PLAY = "M5 3l12 7-12 7z";
export const PAUSE = "M4 3h4v14H4zM12 3h4v14h-4z";

/**
 * @param {string} name
 * @param {string} d an icon's outline
 */
export function iconButton(name, d) {
  const icon = tag("svg.icon", { viewBox: "0 0 20 20", "aria-hidden": "true" }, tag("path", { d }));
  return tag(`button.${name.toLowerCase()}`, { "aria-label": name, title: name }, icon);
}

export const STOPS = tag("select.stops", { "aria-label": "Stop", hidden: true });
export const PRESENT = tag("button.present", { title: "Full screen, with large type (F)" }, "Present");

const EXPLANATION = tag(
  "div.explanation",
  {},
  tag(
    "div.telling",
    { tabindex: 0 },
    tag("div.alerts"),
    tag("p", { id: "narration", role: "status" }),
    tag("div.maths.answer", { "data-slot": "maths" }),
  ),
  tag("ol.pseudocode.answer", { "aria-label": "Pseudocode" }),
);

const TRANSPORT = tag(
  "div.transport",
  {},
  iconButton("First", "M3 3h3v14H3zM17 3v14l-10-7z"),
  iconButton("Back", "M13 2l2.5 2.5L10 10l5.5 5.5L13 18l-8-8z"),
  iconButton("Play", PLAY),
  iconButton("Forward", "M7 2L4.5 4.5 10 10l-5.5 5.5L7 18l8-8z"),
  iconButton("Last", "M14 3h3v14h-3zM3 3v14l10-7z"),
  tag("input.scrubber", { type: "range", min: 1, max: 1, "aria-label": "Step" }),
  tag("span.position"),
  tag("span.pace.hint"),
  tag(
    "select.speed",
    { "aria-label": "Speed", value: "1" },
    ...STEPS_PER_SECOND.map((speed) => tag("option", { value: String(speed) }, `${speed} per second`)),
  ),
  tag("button.open-source", {}, "Source"),
  tag("button.leave", { "aria-label": "Exit presenting" }, "Exit"),
);

export const PLAYER = tag(
  "div.player",
  {},
  tag("div.stop", { "aria-live": "polite" }),
  tag("div.notices", { role: "note", tabindex: 0 }),
  tag("div.stage"),
  tag("div.console", {}, EXPLANATION, TRANSPORT),
  tag("dialog", { "aria-label": "More" }, tag("form", { method: "dialog" }, tag("button", {}, "Close")), tag("div")),
);
