// Steps through a script: forward, back, scrub and play, by mouse, keyboard or clicker. No step asks the server.

import { fill, find, given, tag } from "./dom.js";
import { PAUSE, PLAY } from "./layout.js";
import { watchPresenting } from "./presenting.js";
import { Script } from "./script.js";
import { watchListening } from "./sound.js";
import { Stage } from "./stage.js";

/** @import { Chart } from "./charts.js" */

export const TYPED = "[type=text], [type=number], textarea";

export class Player {
  step = 0;
  script = new Script([], new Map());
  /** @type {string[]} what the page has to say, before the show's own notices */
  notices = [];
  /** @type {any} */
  #plotly;
  #timer = 0;
  /** @type {Part | undefined} */
  #part;

  /**
   * @param {HTMLElement} root holds PLAYER, STOPS and PRESENT
   * @param {AbortSignal} closing
   * @param {{onStep?: () => void, onChart?: (chart: Chart) => void, keys?: Record<string, () => void>}} listeners
   */
  constructor(root, closing, { onStep = () => {}, onChart = () => {}, keys = {} }) {
    this.root = root;
    this.onStep = onStep;
    this.stage = new Stage(root, onChart);
    watchListening(root, closing);
    this.scrubber = find(root, ".scrubber");
    this.dialog = /** @type {HTMLDialogElement} */ (root.querySelector("dialog"));
    const actions = {
      first: () => this.jump(0),
      back: () => this.jump(this.step - 1),
      play: () => this.togglePlay(),
      forward: () => this.jump(this.step + 1),
      last: () => this.jump(Infinity),
      present: watchPresenting(root, closing),
      "open-source": () => this.showDialog(this.script.showAt(this.moment.stop).source),
    };
    for (const [name, action] of Object.entries(actions)) find(root, `button.${name}`).onclick = action;
    this.scrubber.oninput = () => this.jump(this.scrubber.valueAsNumber - 1);
    find(root, ".stops").onchange = () => this.jump(this.script.stepOf({ stop: Number(find(root, ".stops").value) }));

    const { first, back, play, forward, last, present } = actions;
    const all = {
      Home: first,
      ArrowLeft: back,
      PageUp: back,
      " ": play,
      ArrowRight: forward,
      PageDown: forward,
      End: last,
      f: present,
      ...keys,
    };
    document.addEventListener("keydown", (event) => this.#press(event, all), { signal: closing });
    root.addEventListener("click", ({ detail, target }) => {
      const stop = given(/** @type {Element} */ (target), "data-stop");
      if (stop !== undefined) this.jump(this.script.stepOf({ stop }));
      // A control that was clicked gives the keys back, so that the next press of Right or Space steps.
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
    return this.script.moments.length - 1;
  }

  get playing() {
    return this.#timer !== 0;
  }

  get moment() {
    return this.script.moments[this.step] ?? { stop: 0, frame: 0, asking: false };
  }

  /** @param {Markup[]} content */
  showDialog(content) {
    fill(find(this.dialog, "div"), content);
    if (!this.dialog.open) this.dialog.showModal();
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Record<string, () => void>} keys
   */
  #press(event, keys) {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const target = /** @type {Element} */ (event.target);
    if (!(key in keys) || event.altKey || event.ctrlKey || event.metaKey || target.closest("[role=menu]")) return;
    if (this.dialog.open) {
      // The clicker, or the key that put it up, takes a QR code down.
      if (this.dialog.querySelector(":scope > div > .qr-panel") && key !== " ") this.dialog.close();
      return;
    }
    const users =
      key === " "
        ? "button, summary, [role=button], input"
        : key.length === 1
          ? "select"
          : "[type=radio], [type=range]:not(.scrubber)";
    // A clicker's keys step wherever the focus is.
    if (!key.startsWith("Page") && target !== this.scrubber && target.matches(`${TYPED}, ${users}`)) return;
    event.preventDefault();
    keys[key]();
  }

  /**
   * @param {Script} script
   * @param {any} plotly
   * @param {number} step
   */
  load(script, plotly, step) {
    [this.script, this.#plotly] = [script, plotly];
    this.step = Math.max(Math.min(step, this.last), 0);
    const stops = find(this.root, ".stops");
    stops.hidden = !script.parts[0].title;
    fill(
      stops,
      script.parts.map(({ title }, stop) => tag("option", { value: String(stop) }, `${stop + 1}. ${title}`)),
    );
    this.#show();
  }

  #show() {
    const { root, script, moment } = this;
    const [part, show] = [script.parts[moment.stop], script.showAt(moment.stop)];
    // What stands above the stage takes room from it, so it goes in before the charts are measured.
    if (part !== this.#part || moment.asking !== root.classList.contains("asking")) this.#showStop(part, show);
    this.#part = part;
    this.stage.show(show, moment.frame, part.quick, this.#plotly);
    fill(find(root, "#narration"), moment.asking ? [part.question] : show.frames[moment.frame].slots.say);
    const position = `${this.step + 1} of ${this.last + 1}`;
    Object.assign(this.scrubber, { max: this.last + 1, value: this.step + 1, ariaValueText: position });
    find(root, ".position").textContent = position;
  }

  /**
   * @param {Part} part
   * @param {Show} show
   */
  #showStop(part, show) {
    const { root, moment } = this;
    root.classList.toggle("asking", moment.asking);
    find(root, ".stops").value = String(moment.stop);
    const back = tag("button.editing", { "data-edit": ["end_detour"] }, "Return to the script");
    const note = part.detour
      ? "The data has been changed."
      : moment.asking
        ? "A question. The next click answers it."
        : part.note;
    const words = tag("p", { tabindex: 0 }, tag("b", {}, part.title), " ", note);
    fill(find(root, ".stop"), part.title ? [words, ...(part.detour ? [back] : [])] : []);
    fill(
      find(root, ".notices"),
      [...this.notices, ...show.notices].map((text) => tag("span", {}, `${text} `)),
    );
    find(root, ".pace").textContent = show.pace;
    // The last good picture stays up, but a click on it would edit data that it no longer shows.
    find(root, ".stage").inert = part.blank;
  }

  /** @param {number} step */
  #go(step) {
    step = Math.max(Math.min(step, this.last), 0);
    if (step === this.step) return;
    this.step = step;
    this.#show();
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
      // Playing waits at a question.
      if (this.step >= this.last || this.moment.asking) return this.pause();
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
    const button = Object.assign(find(this.root, "button.play"), { ariaLabel: name, title: name });
    find(button, "path").setAttribute("d", icon);
  }
}
