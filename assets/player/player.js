// The transport: forward, back, scrub and play, by mouse, keyboard or clicker. No step asks the server.

import { fill, find, tag } from "./dom.js";
import { Stage } from "./stage.js";

/** @import { Chart } from "./charts.js" */

const STEPS_PER_SECOND = [0.5, 1, 2, 5, 15, 60];

/**
 * @param {string} name
 * @param {string} d an icon's outline
 */
function control(name, d) {
  const icon = tag("svg.icon", { viewBox: "0 0 20 20", "aria-hidden": "true" }, tag("path", { d }));
  return tag("button", { "aria-label": name, title: name }, icon);
}

const [PLAY, PAUSE] = ["M5 3l12 7-12 7z", "M4 3h4v14H4zM12 3h4v14h-4z"];

export const PLAYER = [
  tag("div.stage"),
  tag(
    "div.console",
    {},
    tag(
      "div.explanation",
      {},
      tag(
        "div.telling",
        { tabindex: 0 },
        tag("div.alerts"),
        tag("p", { id: "narration", role: "status", "data-slot": "say" }),
        tag("div.maths", { "data-slot": "maths" }),
      ),
      tag("ol.pseudocode", { "aria-label": "Pseudocode" }),
    ),
    tag(
      "div.transport",
      {},
      control("First", "M3 3h3v14H3zM17 3v14l-10-7z"),
      control("Back", "M13 2l2.5 2.5L10 10l5.5 5.5L13 18l-8-8z"),
      control("Play", PLAY),
      control("Forward", "M7 2L4.5 4.5 10 10l-5.5 5.5L7 18l8-8z"),
      control("Last", "M14 3h3v14h-3zM3 3v14l10-7z"),
      tag("input.scrubber", { type: "range", min: 1, max: 1, "aria-label": "Step" }),
      tag("span.position"),
      tag("span.pace.hint"),
      tag(
        "select.speed",
        { "aria-label": "Speed", value: "1" },
        ...STEPS_PER_SECOND.map((speed) => tag("option", { value: String(speed) }, `${speed} per second`)),
      ),
      tag("button.open-source", {}, "Source"),
    ),
  ),
  tag(
    "dialog.source",
    { "aria-label": "Source code" },
    tag("form", { method: "dialog" }, tag("button", {}, "Close")),
    tag("div"),
  ),
];

export class Player {
  step = 0;
  #timer = 0;
  /** @type {Tag[]} */
  #source = [];

  /**
   * @param {HTMLElement} root holds PLAYER
   * @param {AbortSignal} closing
   * @param {{onStep: () => void, onChart: (chart: Chart) => void}} listeners
   */
  constructor(root, closing, { onStep, onChart }) {
    this.root = root;
    this.onStep = onStep;
    this.stage = new Stage(root, onChart);
    this.scrubber = find(root, ".scrubber");
    this.dialog = /** @type {HTMLDialogElement} */ (root.querySelector("dialog.source"));
    const actions = [
      () => this.jump(0),
      () => this.jump(this.step - 1),
      () => this.togglePlay(),
      () => this.jump(this.step + 1),
      () => this.jump(Infinity),
    ];
    const buttons = /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(".transport > button"));
    actions.forEach((action, n) => (buttons[n].onclick = action));
    this.playButton = buttons[2];
    this.scrubber.oninput = () => this.jump(this.scrubber.valueAsNumber - 1);
    find(root, ".open-source").onclick = () => {
      fill(find(this.dialog, "div"), this.#source);
      this.dialog.showModal();
    };

    const [first, back, play, forward, last] = actions;
    const keys = {
      Home: first,
      ArrowLeft: back,
      PageUp: back,
      " ": play,
      ArrowRight: forward,
      PageDown: forward,
      End: last,
    };
    document.addEventListener("keydown", (event) => this.#press(event, keys), { signal: closing });
    // A control that was clicked gives the keys back, so that the next press of Right or Space steps.
    root.addEventListener("click", ({ detail }) => {
      const focused = /** @type {HTMLElement} */ (document.activeElement);
      if (detail && focused.matches("button, summary, [role=button], [type=range], [type=radio], [type=checkbox]"))
        focused.blur();
    });
    closing.addEventListener("abort", () => {
      this.pause();
      this.stage.close();
    });
  }

  get last() {
    return this.stage.frames.length - 1;
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Record<string, () => void>} keys
   */
  #press(event, keys) {
    const { key, altKey, ctrlKey, metaKey } = event;
    const target = /** @type {Element} */ (event.target);
    if (!(key in keys) || altKey || ctrlKey || metaKey || this.dialog.open || target.closest("[role=menu]")) return;
    const typing = target.matches("textarea, [type=text], [type=number]");
    const usesArrows = target.matches("[type=radio], [type=range]:not(.scrubber)");
    const usesSpace = target.matches("button, summary, [role=button], [type=checkbox], [type=radio], [type=file]");
    // A clicker's keys step wherever the focus is.
    if (!key.startsWith("Page") && (typing || (key === " " ? usesSpace : usesArrows))) return;
    event.preventDefault();
    keys[key]();
  }

  /**
   * @param {Show} show
   * @param {any} plotly
   * @param {(frames: Frame[]) => number} choose the step to open on
   */
  load(show, plotly, choose) {
    this.#source = show.source;
    find(this.root, ".pace").textContent = show.pace;
    this.step = this.stage.load(show, plotly, (frames) => Math.min(Math.max(choose(frames), 0), frames.length - 1));
    this.#showPosition();
  }

  #showPosition() {
    const position = `${this.step + 1} of ${this.last + 1}`;
    Object.assign(this.scrubber, { max: this.last + 1, value: this.step + 1, ariaValueText: position });
    find(this.root, ".position").textContent = position;
  }

  /** @param {number} step */
  #go(step) {
    step = Math.max(Math.min(step, this.last), 0);
    if (step === this.step) return;
    this.step = step;
    this.stage.show(step);
    this.#showPosition();
    this.onStep();
  }

  /** @param {number} step */
  jump(step) {
    this.pause();
    this.#go(step);
  }

  togglePlay() {
    if (this.#timer) return this.pause();
    this.#go(this.step === this.last ? 0 : this.step + 1);
    let stepped = performance.now();
    const tick = (/** @type {number} */ now) => {
      if (this.step >= this.last) return this.pause();
      this.#timer = requestAnimationFrame(tick);
      // Half a frame's grace, or the top speed would miss every other frame.
      if (now - stepped < 1000 / Number(find(this.root, ".speed").value) - 8) return;
      stepped = now;
      this.#go(this.step + 1);
    };
    this.#timer = requestAnimationFrame(tick);
    this.#label("Pause", PAUSE);
  }

  pause() {
    if (!this.#timer) return;
    cancelAnimationFrame(this.#timer);
    this.#timer = 0;
    this.#label("Play", PLAY);
  }

  /**
   * @param {string} name
   * @param {string} icon
   */
  #label(name, icon) {
    Object.assign(this.playButton, { ariaLabel: name, title: name });
    find(this.playButton, "path").setAttribute("d", icon);
  }
}
