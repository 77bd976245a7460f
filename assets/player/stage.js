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
  /** @type {Frame[]} */
  frames = [];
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
   * @param {any} plotly
   * @param {(frames: Frame[]) => number} choose the step to open on
   */
  load(show, plotly, choose) {
    let [slots, traces] = [{}, {}];
    this.frames = show.frames.map((frame) => {
      [slots, traces] = [
        { ...slots, ...frame.slots },
        { ...traces, ...frame.traces },
      ];
      return { ...frame, slots, traces };
    });
    const step = choose(this.frames);
    fill(this.picture, [show.stage]);
    fill(
      this.pseudocode,
      show.pseudocode.map((text) => tag("li", {}, text)),
    );
    const holders = [...this.root.querySelectorAll(":is(.stage, .explanation) [data-slot]:not([data-slot=quick])")];
    this.#slots = new Map(holders.map((holder) => [holder, undefined]));
    this.#findMarks();
    this.#showMarkup(step);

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
      chart.draw(figure, this.frames[step].traces);
    }
    this.#follow();
    return step;
  }

  #findMarks() {
    this.#marks = ["shown", "lit"].flatMap((kind) =>
      [...this.picture.querySelectorAll(`[data-${kind}]`)].map((element) => {
        const [name, inside] = kind === "lit" ? ["lit", true] : ["away", false];
        return { element, name, inside, ranges: given(element, `data-${kind}`) };
      }),
    );
  }

  /** @param {number} step */
  #showMarkup(step) {
    const frame = this.frames[step];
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

  #follow() {
    // Measuring now would force a layout that the coming frame makes anyway.
    requestAnimationFrame(() => this.picture.querySelectorAll(".lit[data-follow]").forEach(follow));
  }

  /** @param {number} step */
  show(step) {
    for (const chart of this.#charts.values()) chart.step(this.frames[step].traces);
    this.#showMarkup(step);
    this.#follow();
  }

  redraw() {
    for (const chart of this.#charts.values()) chart.draw();
  }

  close() {
    for (const chart of this.#charts.values()) chart.close();
  }
}
