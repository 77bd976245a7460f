// The bar above the player, and the small things that its buttons do by themselves.

import { fill, find, tag } from "./dom.js";
import { PRESENT, STOPS, iconButton } from "./layout.js";

const TOAST_MS = 6000;

/** @param {boolean} lesson */
export function toolbar(lesson) {
  const adding = lesson ? "Add to my lesson" : "Add this moment to a lesson";
  /** @param {string} edit */
  const sends = (edit) => ({ "data-edit": [edit], "data-with": "moment" });
  return tag(
    "div.toolbar",
    {},
    tag("div.heading", {}, tag("div", { "data-slot": "heading" }), STOPS),
    tag("button.toggle", { "data-panel": "data", "aria-expanded": "false" }, "Edit data"),
    ...(lesson
      ? [tag("button.toggle.authoring", { "data-panel": "lesson", "aria-expanded": "false" }, "Edit lesson")]
      : []),
    iconButton("Undo", "M8 3v4h4a6 6 0 0 1 0 12H7v-2.5h5a3.5 3.5 0 0 0 0-7H8V13L1.5 8z"),
    iconButton("Redo", "M12 3v4H8a6 6 0 0 0 0 12h5v-2.5H8a3.5 3.5 0 0 1 0-7h4V13l6.5-5z"),
    tag("div.files.authoring", { "data-slot": "files" }),
    tag("button.add.authoring", sends("add_to_draft"), adding),
    tag("button.copy-link", {}, "Copy link"),
    tag("button.authoring", { ...sends("share"), title: "QR code, embedding and downloads" }, "Share"),
    PRESENT,
    tag("div.toast", { "aria-live": "polite" }),
  );
}

let toastTimer = 0;

/**
 * @param {HTMLElement} root
 * @param {Markup[]} content
 */
export function toast(root, ...content) {
  fill(find(root, ".toast"), content);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(find(root, ".toast"), []), TOAST_MS);
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
