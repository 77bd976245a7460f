// Turns markup from Python into elements, changing only what differs. Strings only ever become text.

const SVG = "http://www.w3.org/2000/svg";
const PROPERTIES = ["value", "checked"];

/** @type {WeakMap<Node, Markup>} */
const drawnFrom = new WeakMap();

/** Controls whose value the server has not accepted yet, and so must not overwrite. */
export const unsaved = new WeakSet();

/**
 * @param {string} name a tag, then its classes: "p.note"
 * @param {Record<string, any>} attributes
 * @param {Markup[]} children
 * @returns {Tag}
 */
export const tag = (name, attributes = {}, ...children) => [name, attributes, children];

/**
 * An attribute as Python sent it, not as a string.
 * @param {Element} element
 * @param {string} name
 */
export function given(element, name) {
  const markup = drawnFrom.get(element);
  return Array.isArray(markup) ? markup[1][name] : undefined;
}

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
export const find = (root, selector) => /** @type {HTMLInputElement} */ (root.querySelector(selector));

/**
 * @param {Element} parent
 * @param {Markup[]} children
 */
export function fill(parent, children) {
  let node = parent.firstChild;
  for (const child of children) {
    const next = node?.nextSibling ?? null;
    if (!node) parent.append(create(child, parent));
    else if (!update(node, child)) node.replaceWith(create(child, parent));
    node = next;
  }
  while (node) {
    const next = node.nextSibling;
    node.remove();
    node = next;
  }
}

/** @param {string} name */
const kindOf = (name) => name.split(".", 1)[0];

/**
 * @param {Markup} markup
 * @param {Element} parent
 */
function create(markup, parent) {
  if (typeof markup === "string") return document.createTextNode(markup);
  const kind = kindOf(markup[0]);
  const drawing = kind === "svg" || parent.namespaceURI === SVG;
  const element = drawing ? document.createElementNS(SVG, kind) : document.createElement(kind);
  dress(element, tag(""), markup);
  const initial = markup[1]["data-initial"];
  if (initial) Object.assign(element, initial === true ? { checked: true } : { value: initial });
  return element;
}

/**
 * @param {ChildNode} node
 * @param {Markup} markup
 * @returns {boolean} whether the node could be kept
 */
function update(node, markup) {
  if (typeof markup === "string") {
    if (node instanceof Text && node.data !== markup) node.data = markup;
    return node instanceof Text;
  }
  const old = drawnFrom.get(node);
  if (!Array.isArray(old) || kindOf(old[0]) !== kindOf(markup[0])) return false;
  if (["data-slot", "data-figure", "type", "name"].some((name) => old[1][name] !== markup[1][name])) return false;
  dress(/** @type {Element} */ (node), old, markup);
  return true;
}

/**
 * @param {Element} element
 * @param {Tag} old
 * @param {Tag} markup
 */
function dress(element, old, markup) {
  const [name, attributes, children] = markup;
  drawnFrom.set(element, markup);
  if (name !== old[0] && (old[0] || name.includes(".")))
    element.setAttribute("class", name.split(".").slice(1).join(" "));
  for (const key in old[1]) {
    if (key in attributes) continue;
    element.removeAttribute(key);
    if (key === "data-lit") element.classList.toggle("lit", name.includes(".lit"));
    if (key === "data-shown") element.classList.remove("away");
  }
  for (const [key, value] of Object.entries(attributes)) {
    if (value === old[1][key] || key === "checked") continue;
    if (value === false) element.removeAttribute(key);
    else element.setAttribute(key, typeof value === "object" || value === true ? "" : value);
  }
  if (!attributes["data-slot"] && !attributes["data-figure"]) fill(element, children);
  for (const key of PROPERTIES) {
    if (key in attributes && element.matches("input, select, textarea")) syncValue(element, key, old, markup);
  }
}

/**
 * @param {Element} element
 * @param {string} key
 * @param {Tag} old
 * @param {Tag} markup
 */
function syncValue(element, key, old, markup) {
  // Refused text stays for its author to correct, until the value under it changes.
  if (element.ariaInvalid && old[1][key] !== markup[1][key]) accept(element);
  if (!unsaved.has(element) && Reflect.get(element, key) !== markup[1][key]) Reflect.set(element, key, markup[1][key]);
}

/** @param {Element} control */
export function accept(control) {
  unsaved.delete(control);
  control.removeAttribute("aria-invalid");
}
