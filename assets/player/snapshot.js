// The figure on screen as a file. Boxes and text become plain SVG shapes, which any drawing program opens.

const SVG = "http://www.w3.org/2000/svg";
const LEFT_OUT = ".editing, .screen-only, [data-slot=quick], title";
const FONT = ["font-family", "font-size", "font-weight"];
const PAINT = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-width",
  "stroke-opacity",
  "stroke-dasharray",
  "stroke-linejoin",
];
const DRAWN = [...PAINT, "opacity", "paint-order", "text-anchor", "dominant-baseline", ...FONT];
const MARGIN = 8;
const PNG_SCALE = 2;
const PNG_SIDE = 16_000;

/**
 * @param {Element} parent
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
function add(parent, name, attributes) {
  const shape = parent.appendChild(document.createElementNS(SVG, name));
  for (const [key, value] of Object.entries(attributes)) shape.setAttribute(key, String(value));
  return shape;
}

/**
 * Mixed colours are computed in a notation that drawing programs do not read.
 * @param {CSSStyleDeclaration} style
 * @param {string} name
 */
const portable = (style, name) =>
  style
    .getPropertyValue(name)
    .replace(
      /color\(srgb (.+)\)/,
      (_, parts) => `rgb(${parts.split(" ").map((/** @type {string} */ part) => Math.round(255 * Number(part)))})`,
    );

/**
 * @param {CSSStyleDeclaration} style
 * @param {string[]} names
 */
const pick = (style, names) => Object.fromEntries(names.map((name) => [name, portable(style, name)]));

/** @param {Element} element */
function isLeftOut(element) {
  const { display, visibility } = getComputedStyle(element);
  return element.matches(LEFT_OUT) || display === "none" || visibility === "hidden";
}

/**
 * @param {Element} shape
 * @param {Element} parent
 */
function copyShape(shape, parent) {
  const kept = [...shape.attributes].filter(
    ({ name }) => !/^(data-|aria-|xmlns|class$|style$|role$|tabindex$)/.test(name),
  );
  const copy = add(parent, shape.localName, Object.fromEntries(kept.map(({ name, value }) => [name, value])));
  for (const [name, value] of Object.entries(pick(getComputedStyle(shape), DRAWN))) copy.setAttribute(name, value);
  // Plotly points at its clipping paths through the page's address.
  const clip = /#[\w-]+/.exec(
    copy.getAttribute("clip-path")?.slice(copy.getAttribute("clip-path")?.lastIndexOf("#")) ?? "",
  );
  if (clip) copy.setAttribute("clip-path", `url(${clip[0]})`);
  for (const child of shape.childNodes) {
    if (!(child instanceof Element)) copy.append(child.textContent ?? "");
    else if (!isLeftOut(child)) copyShape(child, copy);
  }
  return copy;
}

/**
 * @param {Text} text
 * @param {CSSStyleDeclaration} style
 * @param {Element} picture
 */
function copyText(text, style, picture) {
  const range = new Range();
  // A word at a time, since a line may have wrapped anywhere.
  for (const word of text.data.matchAll(/\S+/g)) {
    range.setStart(text, word.index);
    range.setEnd(text, word.index + word[0].length);
    const { x, y, height } = range.getClientRects()[0] ?? range.getBoundingClientRect();
    add(picture, "text", { x, y: y + 0.72 * height, fill: portable(style, "color"), ...pick(style, FONT) }).append(
      word[0],
    );
  }
}

/**
 * @param {Element} element
 * @param {Element} picture
 */
function copy(element, picture) {
  if (isLeftOut(element)) return;
  const { x, y, width, height } = element.getBoundingClientRect();
  const style = getComputedStyle(element);
  if (element instanceof SVGSVGElement) {
    const drawing = copyShape(element, picture);
    return Object.entries({ x, y, width, height }).forEach(([name, value]) =>
      drawing.setAttribute(name, String(value)),
    );
  }
  const [border, filled] = [parseFloat(style.borderLeftWidth), style.backgroundColor !== "rgba(0, 0, 0, 0)"];
  if (border || filled) {
    const look = {
      fill: filled ? portable(style, "background-color") : "none",
      stroke: style.borderLeftColor,
      "stroke-width": border,
    };
    const dashes = style.borderLeftStyle === "dashed" ? "5 3" : "none";
    add(picture, "rect", {
      x,
      y,
      width,
      height,
      rx: parseFloat(style.borderRadius) || 0,
      ...look,
      "stroke-dasharray": dashes,
    });
  }
  for (const child of element.childNodes) {
    if (child instanceof Element) copy(child, picture);
    else if (child instanceof Text) copyText(child, style, picture);
  }
}

/** The page's own font, so that text keeps its width wherever the file is opened. */
async function fontFace() {
  const faces = [...document.styleSheets]
    .flatMap((sheet) => [...sheet.cssRules])
    .filter((rule) => rule instanceof CSSFontFaceRule);
  const face = faces.find((rule) => rule.cssText.includes("SourceSansVF-Upright"));
  const path = /url\("?([^")]+)/.exec(face?.cssText ?? "")?.[1];
  if (!face || !path) return "";
  const font = await (await fetch(new URL(path, face.parentStyleSheet?.href ?? location.href))).blob();
  return face.cssText.replace(path, await asDataUrl(font));
}

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
export function asDataUrl(blob) {
  const reader = new FileReader();
  return new Promise((resolve) =>
    Object.assign(reader, { onloadend: () => resolve(String(reader.result ?? "")) }).readAsDataURL(blob),
  );
}

/**
 * Whole, even where the screen shows only a part of it.
 * @param {Element} stage
 * @param {"svg" | "png"} kind
 * @returns {Promise<Blob>}
 */
export async function snapshot(stage, kind) {
  const picture = document.createElementNS(SVG, "svg");
  add(picture, "style", {}).append(await fontFace());
  const paper = add(picture, "rect", { fill: getComputedStyle(stage).getPropertyValue("--paper") });
  const content = /** @type {SVGGElement} */ (add(picture, "g", {}));
  // Scrolled panels are copied from their start, or their content would run over what stands before them.
  const panels = [...stage.querySelectorAll(".scrolls")].map((panel) => ({
    panel,
    left: panel.scrollLeft,
    top: panel.scrollTop,
  }));
  panels.forEach(({ panel }) => panel.scrollTo(0, 0));
  copy(stage.querySelector("[data-picture]") ?? stage, content);
  panels.forEach(({ panel, left, top }) => panel.scrollTo(left, top));

  document.body.append(picture);
  const box = content.getBBox();
  picture.remove();
  const [x, y, width, height] = [box.x - MARGIN, box.y - MARGIN, box.width + 2 * MARGIN, box.height + 2 * MARGIN].map(
    Math.round,
  );
  for (const [name, value] of Object.entries({ x, y, width, height })) paper.setAttribute(name, String(value));
  for (const [name, value] of Object.entries({ viewBox: [x, y, width, height].join(" "), width, height }))
    picture.setAttribute(name, String(value));
  const file = new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" });
  if (kind === "svg") return file;

  const image = Object.assign(new Image(), { src: await asDataUrl(file) });
  await image.decode();
  const scale = Math.min(PNG_SCALE, PNG_SIDE / Math.max(width, height));
  const canvas = new OffscreenCanvas(width * scale, height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
