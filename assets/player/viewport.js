// Keeps what is highlighted in view, and lets a large drawing be dragged and zoomed.

import { magnification } from "./presenting.js";

const MARGIN = 24;
const DRAG_AFTER = 5;

/**
 * Scrolls the panel that holds the element, and never the page.
 * @param {Element} element
 */
export function follow(element) {
  const panel = element.closest(".scrolls");
  if (!panel) return;
  const [inner, outer] = [element.getBoundingClientRect(), panel.getBoundingClientRect()];
  const aside = inner.left < outer.left || inner.right > outer.right;
  const across = aside ? (inner.left + inner.right - outer.left - outer.right) / 2 : 0;
  // In a tree, the level below is about to appear.
  const below = panel.matches(".viewport") ? Math.min(2 * inner.height, outer.height - inner.height - MARGIN) : 0;
  const down =
    inner.top < outer.top ? inner.top - outer.top - MARGIN : Math.max(inner.bottom + below - outer.bottom + 2, 0);
  panel.scrollBy(across / magnification(panel), down / magnification(panel));
}

/**
 * @param {HTMLElement} frame
 * @param {number} by a factor, or 0 to fit the whole drawing
 */
function zoom(frame, by) {
  const panel = /** @type {HTMLElement} */ (frame.querySelector(".viewport"));
  const drawing = /** @type {SVGSVGElement} */ (panel.firstElementChild);
  const { width, height } = drawing.getBoundingClientRect();
  const fit = Math.min((panel.offsetWidth - 2) / width, (panel.offsetHeight - 2) / height) * magnification(panel);
  const now = Number(frame.style.getPropertyValue("--zoom") || 1);
  const next = by ? Math.min(Math.max(now * by, now * fit * 0.8), 4) : now * fit;
  const [x, y] = [panel.scrollLeft + panel.clientWidth / 2, panel.scrollTop + panel.clientHeight / 2];
  frame.style.setProperty("--zoom", String(next));
  panel.scrollTo((x * next) / now - panel.clientWidth / 2, (y * next) / now - panel.clientHeight / 2);
}

/** @param {HTMLElement} stage */
export function watchViewports(stage) {
  /** @type {{panel: Element, x: number, y: number} | null} */
  let grip = null;
  stage.addEventListener("click", ({ target }) => {
    const button = /** @type {HTMLElement | null} */ (/** @type {Element} */ (target).closest("[data-zoom]"));
    if (button) zoom(/** @type {HTMLElement} */ (button.closest(".zooms")), Number(button.dataset.zoom));
  });
  stage.addEventListener("pointerdown", ({ target, pointerType, clientX, clientY }) => {
    const panel = /** @type {Element} */ (target).closest(".viewport > svg")?.parentElement;
    grip = panel && pointerType === "mouse" ? { panel, x: clientX, y: clientY } : null;
  });
  stage.addEventListener("pointermove", ({ buttons, pointerId, clientX, clientY }) => {
    if (!grip || buttons !== 1) return;
    const { panel, x, y } = grip;
    if (!panel.hasPointerCapture(pointerId) && Math.hypot(clientX - x, clientY - y) < DRAG_AFTER) return;
    // Capture also keeps the release from counting as a click on a node.
    panel.setPointerCapture(pointerId);
    panel.scrollBy(x - clientX, y - clientY);
    grip = { panel, x: clientX, y: clientY };
  });
}
