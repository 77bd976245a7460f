// Puts one frame of a show on the screen. It knows no demo and no algorithm.

import { Chart } from "./charts.js";
import { fill, find, given, tag } from "./dom.js";
import { follow, watchViewports } from "./viewport.js";

/**
 * @param {(number | null)[]} ranges first, last + 1, first, last + 1, …; null is "to the end"
 * @param {number} step
 */
function within(ranges, step) {
  return ranges.some((first, n) => n % 2 === 0 && step >= (first ?? 0) && step < (ranges[n + 1] ?? Infinity));
}

export class Stage {
  /** @type {Show | undefined} */
  #show;
  /** @type {Markup[] | undefined} */
  #quick;
  /** @type {Map<Element, Chart>} */
  #charts = new Map();
  /** @type {Map<Element, Markup[] | undefined>} */
  #slots = new Map();
  /** @type {{element: Element, name: string, ranges: number[], inside: boolean}[]} */
  #marks = [];

  /**
   * @param {HTMLElement} root
   * @param {(chart: Chart) => void} onChart
   */
  constructor(root, onChart) {
    this.root = root;
    this.onChart = onChart;
    this.picture = find(root, ".stage");
    this.pseudocode = find(root, ".pseudocode");
    watchViewports(this.picture);
  }

  /**
   * @param {Show} show
   * @param {number} step
   * @param {Markup[]} quick the controls that stand beside the picture
   * @param {any} plotly
   */
  show(show, step, quick, plotly) {
    const fresh = show !== this.#show;
    this.#show = show;
    if (fresh) this.#build(show);
    else for (const chart of this.#charts.values()) chart.step(show.frames[step].traces);
    if (fresh || quick !== this.#quick)
      this.picture.querySelectorAll("[data-slot=quick]").forEach((holder) => fill(holder, quick));
    this.#quick = quick;
    this.#showMarkup(show.frames[step], step);
    if (fresh) this.#drawCharts(show, step, plotly);
    // Measuring now would force a layout that the coming frame makes anyway.
    requestAnimationFrame(() => this.picture.querySelectorAll(".lit[data-follow]").forEach(follow));
  }

  /** @param {Show} show */
  #build(show) {
    fill(this.picture, [show.stage]);
    fill(
      this.pseudocode,
      show.pseudocode.map((text) => tag("li", {}, text)),
    );
    const holders = [...this.root.querySelectorAll(":is(.stage, .explanation) [data-slot]:not([data-slot=quick])")];
    this.#slots = new Map(holders.map((holder) => [holder, undefined]));
    this.#findMarks();
  }

  /**
   * @param {Show} show
   * @param {number} step
   * @param {any} plotly
   */
  #drawCharts(show, step, plotly) {
    for (const [host, chart] of this.#charts) {
      if (host.isConnected) continue;
      chart.close();
      this.#charts.delete(host);
    }
    for (const host of this.picture.querySelectorAll("[data-figure]")) {
      const figure = show.figures[given(host, "data-figure")];
      let chart = this.#charts.get(host);
      if (!chart) {
        this.#charts.set(host, (chart = new Chart(plotly, /** @type {HTMLElement} */ (host), figure)));
        this.onChart(chart);
      }
      chart.draw(figure, show.frames[step].traces);
    }
  }

  #findMarks() {
    this.#marks = ["shown", "lit"].flatMap((kind) =>
      [...this.picture.querySelectorAll(`[data-${kind}]`)].map((element) => {
        const [name, inside] = kind === "lit" ? ["lit", true] : ["away", false];
        return { element, name, inside, ranges: given(element, `data-${kind}`) };
      }),
    );
  }

  /**
   * @param {Frame} frame
   * @param {number} step
   */
  #showMarkup(frame, step) {
    let newMarks = false;
    for (const [holder, shown] of this.#slots) {
      const content = frame.slots[given(holder, "data-slot")];
      if (content === shown && content) continue;
      fill(holder, content ?? []);
      this.#slots.set(holder, content);
      newMarks ||= holder.querySelector("[data-shown]") !== null;
    }
    if (newMarks) this.#findMarks();
    for (const { element, name, ranges, inside } of this.#marks) {
      element.classList.toggle(name, within(ranges, step) === inside);
    }
    [...this.pseudocode.children].forEach((line, n) => (line.ariaCurrent = n === frame.line ? "step" : null));
  }

  redraw() {
    for (const chart of this.#charts.values()) chart.draw();
  }

  close() {
    for (const chart of this.#charts.values()) chart.close();
  }
}
