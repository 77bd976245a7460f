// Reports a stroke across a grid of cells as one edit, and shows it at once. See drawing/cells.py.

import { given } from "./dom.js";

/** @import { Session } from "./session.js" */
/** @typedef {[number, number]} Cell row and column */

const GRID = "[data-paint]";
/** On a cell whose new state the server has not drawn yet. */
const WET = "data-wet";
/** @type {Record<string, Cell>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {Event} event */
const gridOf = ({ target }) => /** @type {Element} */ (target).closest(GRID);

/**
 * @param {Element} element
 * @returns {Cell}
 */
const cellOf = (element) => given(element, "data-edit").at(-2)[0];

/**
 * @param {Element} grid
 * @param {Cell} cell
 */
function elementAt(grid, [row, column]) {
  const { rows, columns } = given(grid, "data-paint") ?? {};
  const inside = row >= 0 && row < rows && column >= 0 && column < columns;
  return inside ? /** @type {SVGElement} */ (grid.children[row * columns + column]) : undefined;
}

/**
 * The cell under the pointer, which may be off the grid.
 * @param {Element} grid
 * @param {PointerEvent} event
 * @returns {Cell}
 */
function cellUnder(grid, { clientX, clientY }) {
  const { rows, columns } = given(grid, "data-paint");
  const { left, top, width, height } = grid.getBoundingClientRect();
  return [Math.floor(((clientY - top) / height) * rows), Math.floor(((clientX - left) / width) * columns)];
}

class Stroke {
  /** @type {Map<Element, Cell>} */
  crossed = new Map();

  /**
   * @param {Element} grid
   * @param {Element} first
   * @param {number} [pointer] none for the keyboard
   */
  constructor(grid, first, pointer) {
    this.grid = grid;
    this.pointer = pointer;
    /** @type {Edit} */
    this.start = given(first, "data-edit").slice(0, -2);
    this.tool = given(first, "data-with");
    this.on = (first.getAttribute(WET) ?? first.getAttribute("aria-pressed")) !== "true";
    this.at = cellOf(first);
    this.#mark(this.at);
  }

  /** @param {Cell} cell */
  #mark(cell) {
    const element = elementAt(this.grid, cell);
    if (!element) return;
    this.crossed.set(element, cell);
    element.setAttribute(WET, String(this.on));
  }

  /**
   * A quick hand skips cells, so those on the way are filled in, each sharing a side with the last.
   * @param {Cell} to
   */
  reach(to) {
    const [row, column] = this.at;
    const [down, across] = [to[0] - row, to[1] - column];
    const [rows, columns] = [Math.abs(down), Math.abs(across)];
    for (let r = 0, c = 0; r + c < rows + columns;) {
      if ((r + 0.5) * columns < (c + 0.5) * rows) r++;
      else c++;
      this.#mark([row + r * Math.sign(down), column + c * Math.sign(across)]);
    }
    this.at = to;
  }

  /** @returns {Edit} */
  get edit() {
    return [...this.start, [...this.crossed.values()], this.on];
  }

  /** A clicker may take a lesson to another picture in mid-stroke. */
  get onScreen() {
    return this.grid.isConnected && this.grid.matches(GRID);
  }
}

/**
 * @param {HTMLElement} root
 * @param {Session} session
 * @param {(edit: Edit, name?: string) => void} send
 */
export function watchPainting(root, session, send) {
  /** @type {Stroke | undefined} */
  let stroke;

  /** @param {boolean} keep */
  async function finish(keep) {
    const done = stroke;
    if (!done) return;
    stroke = undefined;
    if (keep && done.onScreen) send(done.edit, done.tool);
    await session.settled();
    dry(done);
  }

  /** @param {Stroke} done */
  function dry(done) {
    for (const element of done.crossed.keys()) if (!stroke?.crossed.has(element)) element.removeAttribute(WET);
  }

  root.addEventListener("pointerdown", (event) => {
    const grid = gridOf(event);
    if (!grid || stroke || event.button !== 0) return;
    stroke = new Stroke(grid, /** @type {Element} */ (event.target), event.pointerId);
    grid.setPointerCapture(event.pointerId);
  });
  root.addEventListener("pointermove", (event) => {
    if (stroke?.pointer !== event.pointerId) return;
    if (stroke.onScreen) stroke.reach(cellUnder(stroke.grid, event));
    else finish(false);
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel", "lostpointercapture"])) {
    root.addEventListener(type, (event) => {
      // A finger's own capture passes from its cell to the grid as the stroke begins.
      if (type === "lostpointercapture" && event.target !== stroke?.grid) return;
      if (stroke?.pointer === event.pointerId) finish(type === "pointerup");
    });
  }
  // The pointer leaves the keys with the player, and its click has been reported as a stroke.
  root.addEventListener("mousedown", (event) => {
    if (!gridOf(event)) return;
    event.preventDefault();
    /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
  });
  root.addEventListener("click", (event) => event.detail && gridOf(event) && event.stopPropagation(), true);

  /** @param {KeyboardEvent} event */
  function press(event) {
    if (event.key === "Escape") finish(false);
    const [grid, target] = [gridOf(event), /** @type {Element} */ (event.target)];
    const [move, toggles] = [ARROWS[event.key], ["Enter", " "].includes(event.key)];
    if (!grid || !(move || toggles) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (toggles || event.shiftKey) stroke ??= new Stroke(grid, target);
    if (toggles) return finish(true);
    const [row, column] = cellOf(target);
    const next = elementAt(grid, [row + move[0], column + move[1]]);
    next?.focus();
    if (next) stroke?.reach(cellOf(next));
  }

  const endTyped = () => stroke?.pointer === undefined && finish(true);
  root.addEventListener("keydown", press, true);
  root.addEventListener("keyup", ({ key }) => key === "Shift" && endTyped());
  root.addEventListener("focusout", ({ relatedTarget }) => {
    if (!stroke?.grid.contains(/** @type {Node | null} */ (relatedTarget))) endTyped();
  });
}
