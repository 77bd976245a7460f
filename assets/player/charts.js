// Draws a show's Plotly figures, and repaints their changed traces at each step.

import { inflate } from "./script.js";

const CONFIG = { staticPlot: true };
const AT_ONCE = { mode: "immediate", transition: { duration: 0 }, frame: { duration: 0, redraw: false } };

/** @type {Promise<any> | undefined} */
let loading;

/**
 * Pages without a figure never pay for Plotly.
 * @param {() => Promise<BlobPart>} packed gets its source, gzipped
 */
export function loadPlotly(packed) {
  async function load() {
    const source = new Blob([await inflate(await packed(), "gzip").blob()], { type: "text/javascript;charset=utf-8" });
    const src = URL.createObjectURL(source);
    await new Promise((onload, onerror) =>
      document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror })),
    );
    URL.revokeObjectURL(src);
    return window.Plotly;
  }
  return (loading ??= load().catch(() => {
    loading = undefined;
    throw new Error("The charts could not be loaded. Check the connection, and reload the page.");
  }));
}

/**
 * A copy for Plotly to keep, with the style sheet's colours filled in.
 * @param {any} value
 * @param {CSSStyleDeclaration} style
 * @param {string} key
 * @returns {any}
 */
function themed(value, style, key = "") {
  if (typeof value === "string" && key.endsWith("color") && value.startsWith("var(")) {
    return style.getPropertyValue(value.slice(4, -1)).trim();
  }
  if (Array.isArray(value)) return value.map((item) => themed(item, style, key));
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, themed(item, style, name)]));
}

export class Chart {
  /** @type {Record<string, TraceChange>} */
  #changes = {};
  /** @type {Set<number>} */
  #unpainted = new Set();
  #painting = false;
  #size = "";

  /**
   * @param {any} plotly
   * @param {HTMLElement} host
   * @param {Figure} figure
   */
  constructor(plotly, host, figure) {
    this.plotly = plotly;
    this.host = host;
    this.figure = figure;
    this.plot = host.appendChild(document.createElement("div"));
    this.watcher = new ResizeObserver(() => this.#size === this.#measure() || this.draw());
    this.watcher.observe(host);
  }

  #measure() {
    return `${this.host.clientWidth} ${this.host.clientHeight}`;
  }

  /** @param {number} index */
  #arrays(index) {
    const trace = this.figure.data[index];
    const change = this.#changes[trace.uid] ?? {};
    const { upto, x = trace.x.slice(0, upto), y = trace.y.slice(0, upto), ...rest } = change;
    // Plotly skips a trace with no points when it repaints, and would leave the old ones standing.
    return x.length ? { x, y, ...rest } : { x: [null], y: [null] };
  }

  /**
   * The whole figure: for a new show, size or theme.
   * @param {Figure} figure
   * @param {Record<string, TraceChange>} changes
   */
  draw(figure = this.figure, changes = this.#changes) {
    [this.figure, this.#changes, this.#size] = [figure, changes, this.#measure()];
    const { clientWidth: width, clientHeight: height } = this.host;
    if (width < 100 || height < 60) return;
    const style = getComputedStyle(this.host);
    const data = figure.data.map((trace, index) => themed({ ...trace, ...this.#arrays(index) }, style));
    const layout = { ...themed(figure.layout, style), width, height };
    layout.font.family = style.fontFamily;
    this.plotly.react(this.plot, data, layout, CONFIG);
    // A repaint that is under way holds the old figure's points, so all are painted again after it.
    this.#unpainted = new Set(this.#painting ? data.keys() : []);
  }

  /** @param {Record<string, TraceChange>} changes */
  step(changes) {
    this.figure.data.forEach(({ uid }, index) => changes[uid] === this.#changes[uid] || this.#unpainted.add(index));
    this.#changes = changes;
    this.#paint();
  }

  async #paint() {
    if (this.#painting || !this.#unpainted.size || !this.plot.firstChild) return;
    // Plotly moves repainted traces next to each other, so those between them go too, to keep the stacking.
    const [first, last] = [Math.min(...this.#unpainted), Math.max(...this.#unpainted)];
    const traces = [...this.figure.data.keys()].slice(first, last + 1);
    this.#unpainted.clear();
    this.#painting = true;
    const data = traces.map((index) => this.#arrays(index));
    // Plotly rejects an animation that a redraw or a purge has cut short.
    await this.plotly.animate(this.plot, { data, traces }, AT_ONCE).catch(() => {});
    this.#painting = false;
    this.#paint();
  }

  close() {
    this.watcher.disconnect();
    this.#unpainted.clear();
    this.plotly.purge(this.plot);
  }
}
