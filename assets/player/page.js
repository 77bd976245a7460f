// A demo's page: the player, with a toolbar and an editor around it.

import { Address } from "./address.js";
import { loadPlotly } from "./charts.js";
import { accept, fill, find, tag } from "./dom.js";
import { watchHandles } from "./handles.js";
import { settleControls, valuesOf, watchInputs } from "./inputs.js";
import { PLAYER, Player } from "./player.js";
import { Session, takeLine } from "./session.js";
import { loadStyles, matchTheme } from "./theme.js";

/** @import { Task } from "./session.js" */

const PAGE = [
  tag(
    "div.toolbar",
    {},
    tag("div.heading", { "data-slot": "heading" }),
    tag("button.toggle-editor", { "aria-expanded": "false" }, "Edit data"),
    tag("button.undo", {}, "Undo"),
    tag("button.redo", {}, "Redo"),
    tag("div.files", { "data-slot": "files" }),
    tag("button.copy-link", {}, "Copy link"),
  ),
  tag("div.player", {}, tag("div.notices", { role: "note" }), ...PLAYER),
  tag("aside.editor", { "data-slot": "editor", "aria-label": "Data and settings" }),
];

/**
 * @param {HTMLElement} parent
 * @param {Uint8Array} data
 * @param {URL[]} sheets
 * @param {URL} plotly
 */
export async function openPage(parent, data, sheets, plotly) {
  await loadStyles(sheets);
  return new Page(parent, takeLine(data)[0], plotly);
}

export class Page {
  #closing = new AbortController();
  #opened = false;
  /** Where to return to after an edit. It outlasts a scenario that has no steps. */
  #place = { name: "", step: 0, atEnd: false };
  #refusal = "";
  #tooLong = "";
  /** @type {string[]} */
  #notices = [];

  /**
   * @param {HTMLElement} parent
   * @param {string} demo
   * @param {URL} plotlyUrl
   */
  constructor(parent, demo, plotlyUrl) {
    const root = parent.appendChild(Object.assign(document.createElement("div"), { className: "chalkstep" }));
    const { signal } = this.#closing;
    fill(root, PAGE);
    this.root = root;
    this.demo = demo;
    this.plotlyUrl = plotlyUrl;
    this.address = new Address(demo);
    this.session = new Session(this.#show.bind(this), (busy) => (root.ariaBusy = String(busy)));
    this.player = new Player(root, signal, {
      onStep: () => this.#stepped(),
      onChart: (chart) =>
        watchHandles(chart, (edit, name) => this.session.submit({ edit: [...edit, ...valuesOf(root, name)] })),
    });
    watchInputs(root, this.session);
    find(root, ".toggle-editor").onclick = () => this.#toggleEditor();
    find(root, ".undo").onclick = () => this.session.undo();
    find(root, ".redo").onclick = () => this.session.redo();
    find(root, ".copy-link").onclick = () => this.#copyLink();
    addEventListener("hashchange", () => this.address.changed && this.#openAddress(), { signal });
    addEventListener("keydown", (event) => this.#undoKeys(event), { signal });
    addEventListener("pagehide", () => this.address.flush(), { signal });
    addEventListener("beforeunload", (event) => (this.address.flush(), this.address.safe || event.preventDefault()), {
      signal,
    });
  }

  /**
   * @param {Uint8Array} data
   * @param {Transmit} transmit
   */
  receive(data, transmit) {
    this.session.transmit = transmit;
    if (matchTheme(this.root)) this.player.stage.redraw();
    if (!this.#opened) this.#openAddress();
    this.#opened = true;
    this.session.receive(takeLine(data)[1]).catch((error) => this.#alert(error.message));
  }

  close() {
    this.address.flush();
    this.session.close();
    this.#closing.abort();
    this.root.remove();
  }

  #openAddress() {
    const { fragment, step } = this.address.read();
    const open = () => {
      if (this.session.fragment && this.session.fragment !== fragment) this.session.past.push(this.session.fragment);
      this.#place = { name: "", step, atEnd: false };
      return fragment;
    };
    this.session.submit({ open });
  }

  /**
   * @param {Reply} reply
   * @param {Show | null} show
   * @param {Task[]} tasks
   */
  async #show(reply, show, tasks) {
    const { root, player, session } = this;
    if (this.#closing.signal.aborted) return;
    if (reply.demo !== this.demo) return this.#leaveFor(reply, Boolean(tasks[0].open));
    const plotly = show && Object.keys(show.figures).length ? await loadPlotly(this.plotlyUrl) : null;
    if (reply.jump || reply.unreadable) this.#place = { name: "", step: 0, atEnd: reply.jump === "last" };
    [this.#refusal, this.#tooLong] = [reply.refusal ?? this.#refusal, reply.too_long];
    if (reply.refusal !== null) this.#notices = [...reply.notices, ...(show?.notices ?? [])];
    // Notices take room from the stage, so they go in before the charts are measured.
    fill(
      find(root, ".notices"),
      [...this.#notices, reply.too_long].filter(Boolean).map((text) => tag("span", {}, `${text} `)),
    );
    if (show) player.load(show, plotly, (frames) => this.#stepAmong(frames));
    else if (reply.jump) player.jump(reply.jump === "last" ? Infinity : 0);
    if (show && !this.#refusal) this.#markPlace();

    settleControls(tasks, reply);
    if (tasks[0].open || reply.jump === "first") root.querySelectorAll("[aria-invalid]").forEach(accept);
    for (const [name, controls] of Object.entries(reply.controls)) {
      root.querySelectorAll(`[data-slot=${name}]`).forEach((holder) => fill(holder, controls));
    }
    find(root, ".undo").disabled = !session.past.length;
    find(root, ".redo").disabled = !session.future.length;
    // The last good picture stays up, but a click on it would edit data that it no longer shows.
    if (reply.refusal !== null) find(root, ".stage").inert = !show;
    if (player.last < 0) this.#toggleEditor(true);
    const example = reply.unreadable && `${reply.unreadable} This is the lecture’s example instead.`;
    this.#alert(example, ...Object.values(reply.refused));
    if (!reply.unreadable) this.#writeAddress();
    if (reply.download) download(...reply.download);
  }

  /**
   * A link or file that is for another demo opens there.
   * @param {Reply} reply
   * @param {boolean} fromLink
   */
  #leaveFor(reply, fromLink) {
    if (fromLink) location.replace(`${reply.demo}${location.hash}`);
    else if (!reply.too_long) location.assign(`${reply.demo}#${reply.fragment}&step=1`);
    else this.#alert(`This file is for the ${reply.demo} demo. Load it there.`);
    if (!fromLink) this.session.fragment = this.session.past.pop() ?? "";
  }

  /** @param {Frame[]} frames */
  #stepAmong(frames) {
    const { name, step, atEnd } = this.#place;
    const same = frames.findIndex((frame) => frame.name === name);
    return atEnd ? Infinity : same < 0 ? step : same;
  }

  #markPlace() {
    const { step, last, stage } = this.player;
    this.#place = { name: stage.frames[step].name, step, atEnd: step === last };
  }

  #stepped() {
    this.#markPlace();
    this.#alert();
    this.#writeAddress();
  }

  #writeAddress() {
    this.address.write(this.session.fragment, this.player.step, !this.#tooLong);
  }

  /** @param {string[]} passing messages that go away at the next step, unlike the scenario's own refusal */
  #alert(...passing) {
    const text = [...new Set([...passing, this.#refusal])].filter(Boolean).join(" ");
    fill(find(this.root, ".alerts"), text ? [tag("p.alert", { role: "alert" }, text)] : []);
  }

  /** @param {boolean} [open] */
  #toggleEditor(open) {
    const shown = this.root.classList.toggle("editor-open", open);
    find(this.root, ".toggle-editor").ariaExpanded = String(shown);
    if (shown && !open) find(this.root, ".editor").scrollIntoView({ block: "nearest" });
  }

  /** @param {KeyboardEvent} event */
  #undoKeys(event) {
    const typing = /** @type {Element} */ (event.target).matches("[type=text], [type=number], textarea");
    if (typing || event.key.toLowerCase() !== "z" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (event.shiftKey) this.session.redo();
    else this.session.undo();
  }

  async #copyLink() {
    await this.session.settled();
    if (this.#tooLong) return this.#alert(`${this.#tooLong} Save gives you that file.`);
    this.#writeAddress();
    const button = find(this.root, ".copy-link");
    try {
      await navigator.clipboard.writeText(this.address.link);
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = "Copy link"), 1500);
    } catch {
      // There is no clipboard on a page served over plain HTTP from another machine.
      this.#alert("The browser will not let this page copy. The address bar holds the same link: copy it there.");
    }
  }
}

/**
 * @param {string} name
 * @param {string} text
 */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
