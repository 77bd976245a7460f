// A demo's or a lesson's page: the player, with a toolbar and an editor around it.

import { Address } from "./address.js";
import { loadPlotly } from "./charts.js";
import { dismissConnectionErrors } from "./connection.js";
import { accept, fill, find, given, tag } from "./dom.js";
import { markDraft, readDraft, showsDraft, watchDraft, writeDraft } from "./draft.js";
import { watchHandles } from "./handles.js";
import { settleControls, uploads, valueNamed, watchInputs } from "./inputs.js";
import { PLAYER } from "./layout.js";
import { watchPainting } from "./painting.js";
import { Player, TYPED } from "./player.js";
import { Script } from "./script.js";
import { Session, takeLine } from "./session.js";
import { snapshot } from "./snapshot.js";
import { watchRecording } from "./sound.js";
import { loadStyles, matchTheme } from "./theme.js";
import { download, toast, toolbar } from "./toolbar.js";

/** @import { Place } from "./script.js" */
/** @import { Task } from "./session.js" */

/**
 * @param {HTMLElement} parent
 * @param {Uint8Array} data
 * @param {URL} sheet
 * @param {URL} plotly
 */
export async function openPage(parent, data, sheet, plotly) {
  await loadStyles(sheet);
  return new Page(parent, takeLine(data)[0], plotly);
}

export class Page {
  #closing = new AbortController();
  #opened = false;
  /** @type {Place | number} where to return to after an edit; it outlasts a scenario that has no steps */
  #place = 0;
  #noLink = "";
  #isDraft = false;

  /**
   * @param {HTMLElement} parent
   * @param {string} demo
   * @param {URL} plotlyUrl
   */
  constructor(parent, demo, plotlyUrl) {
    const root = parent.appendChild(Object.assign(document.createElement("div"), { className: "chalkstep" }));
    const { signal } = this.#closing;
    root.classList.toggle("embedded", new URLSearchParams(location.search).get("embed") === "true");
    fill(root, [
      toolbar(demo === "lesson"),
      PLAYER,
      tag("aside.editor", { "data-slot": "editor", "aria-label": "Editor" }),
    ]);
    this.root = root;
    this.demo = demo;
    this.plotlyUrl = plotlyUrl;
    this.address = new Address();
    this.session = new Session(this.#show.bind(this), (busy) => (root.ariaBusy = String(busy)));
    this.player = new Player(root, signal, {
      onStep: () => this.#stepped(),
      onChart: (chart) => watchHandles(chart, (edit, name) => this.#send(edit, name)),
      keys: { q: () => this.#send(["show_qr"], "moment") },
    });
    watchInputs(root, this.session, (edit, name) => this.#send(edit, name));
    watchPainting(root, this.session, (edit, name) => this.#send(edit, name));
    watchRecording(root, signal, {
      onSound: async (edit, file) => this.#send([...edit, await uploads([file], Infinity)]),
      onFault: (sentence) => this.#alert(sentence),
    });
    root.addEventListener("click", ({ target }) => this.#click(/** @type {Element} */ (target)));
    find(root, ".undo").onclick = () => this.session.undo();
    find(root, ".redo").onclick = () => this.session.redo();
    find(root, ".copy-link").onclick = () => this.#copyLink();
    dismissConnectionErrors(signal);
    watchDraft(() => this.#isDraft && this.session.submit({ open: readDraft }), signal);
    addEventListener("hashchange", () => this.address.changed && this.#openAddress(), { signal });
    addEventListener("keydown", (event) => this.#undoKeys(event), { signal });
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
    this.address.close();
    this.session.close();
    this.#closing.abort();
    this.root.remove();
  }

  /**
   * @param {Edit} edit
   * @param {string} [name] of a control whose value goes with it, or "moment" for the player's place
   */
  async #send(edit, name) {
    if (name !== "moment") return this.session.submit({ edit: name ? [...edit, valueNamed(this.root, name)] : edit });
    await this.session.settled();
    const { step, moment } = this.player;
    const draft = edit[0] === "add_to_draft" ? readDraft() : "";
    this.session.submit({
      edit: [...edit, { base: this.address.base, step: step + 1, stop: moment.stop, frame: moment.frame + 1, draft }],
    });
  }

  #openAddress() {
    this.#isDraft = showsDraft();
    const { fragment, step } = this.address.read();
    const open = () => {
      const { session } = this;
      const wanted = this.#isDraft ? readDraft() : fragment;
      // Undo may bring back a scenario that a link replaced, but must never carry one lesson into another.
      if (this.demo === "lesson") session.past.length = session.future.length = 0;
      else if (session.fragment && session.fragment !== wanted) session.past.push(session.fragment);
      this.#place = step;
      return wanted;
    };
    this.session.submit({ open });
  }

  /**
   * @param {Reply} reply
   * @param {Task[]} tasks
   * @param {boolean} changed
   */
  async #show(reply, tasks, changed) {
    const { root, player, session } = this;
    const [{ effects }, opened] = [reply, Boolean(tasks[0].open)];
    if (reply.demo !== this.demo) return this.#leaveFor(reply, opened);
    this.#noLink = reply.no_link;
    if (changed || opened) player.notices = [...reply.notices, reply.no_link].filter(Boolean);
    if (reply.parts.length) await this.#load(reply);
    if (this.#closing.signal.aborted) return;

    settleControls(tasks, reply);
    if (opened || effects.jump === "first") root.querySelectorAll("[aria-invalid]").forEach(accept);
    for (const [name, controls] of Object.entries(reply.controls)) fill(find(root, `[data-slot=${name}]`), controls);
    find(root, ".editor").inert = false;
    const faults = [reply.unreadable, ...Object.values(reply.refused), this.#keepDraft(reply, tasks, changed)];
    find(root, ".undo").disabled = !session.past.length;
    find(root, ".redo").disabled = !session.future.length;
    if (opened && reply.parts[player.moment.stop]?.blank) this.#openPanel("data");
    if (faults.some(Boolean)) player.dialog.close();
    this.#alert(...faults);
    if (!reply.unreadable) this.#writeAddress();
    if (effects.download) download(...effects.download);
    if (effects.panel) player.showDialog(effects.panel);
    this.#followStop();
  }

  /** @param {Reply} reply */
  async #load({ parts, effects, unreadable }) {
    const { player, session } = this;
    // Where an edit leaves nothing to draw, the last good picture stays up.
    const { stop } = player.moment;
    if (parts[stop]?.blank && player.last >= 0 && effects.stop === undefined)
      parts[stop].show = player.script.parts[stop].show;
    session.keepShows(parts);
    const script = new Script(parts, session.shows);
    const plotly = script.needsPlotly && (await loadPlotly(async () => (await fetch(this.plotlyUrl)).blob()));
    if (this.#closing.signal.aborted) return;
    if (unreadable) this.#place = 0;
    if (effects.jump || "stop" in effects) this.#place = { stop: effects.stop ?? stop, atEnd: effects.jump === "last" };
    player.load(script, plotly, typeof this.#place === "number" ? this.#place : script.stepOf(this.#place));
    if (!parts[player.moment.stop].refusal) this.#place = script.placeOf(player.step);
  }

  /**
   * @param {Reply} reply
   * @param {Task[]} tasks
   * @param {boolean} changed
   * @returns {string} what went wrong, if anything
   */
  #keepDraft({ effects, fragment, unreadable }, tasks, changed) {
    if (this.#isDraft && (unreadable || (changed && tasks.some(({ edit }) => edit?.[0] === "load")))) {
      markDraft((this.#isDraft = false));
      this.session.past.length = 0;
    }
    find(this.root, ".add").hidden = this.#isDraft;
    if (this.#isDraft) return changed ? writeDraft(fragment) : "";
    if (!effects.draft) return "";
    const fault = writeDraft(effects.draft);
    if (!fault) toast(this.root, "Added. ", tag("a", { href: "lesson" }, "Open my lesson"));
    return fault;
  }

  /**
   * A link or file that is for another page opens there.
   * @param {Reply} reply
   * @param {boolean} fromLink
   */
  #leaveFor(reply, fromLink) {
    if (fromLink) return location.replace(`${reply.demo}${location.hash}`);
    this.session.fragment = this.session.past.pop() ?? "";
    if (reply.no_link) this.#alert(`This file is for the ${reply.demo} page. Load it there.`);
    else location.assign(`${reply.demo}#${reply.fragment}&step=1`);
  }

  #stepped() {
    this.#place = this.player.script.placeOf(this.player.step);
    this.#alert();
    this.#writeAddress();
    this.#followStop();
  }

  /** Edits go to the stop on screen, and an open editor is fetched again for it. */
  #followStop() {
    const { view } = this.session;
    if (view.stop === this.player.moment.stop) return;
    this.session.view = { ...view, stop: this.player.moment.stop, first_row: 0 };
    if (view.panel === "data" && this.root.classList.contains("editor-open")) this.#fetchEditor();
  }

  #fetchEditor() {
    find(this.root, ".editor").inert = true;
    this.session.submit({});
  }

  #writeAddress() {
    this.address.write(this.session.fragment, this.player.step, !this.#noLink, this.player.playing);
  }

  /** @param {string[]} passing messages that go away at the next step, unlike the scenario's own refusal */
  #alert(...passing) {
    const { script, moment } = this.player;
    const text = [...new Set([...passing, script.parts[moment.stop]?.refusal])].filter(Boolean).join(" ");
    fill(find(this.root, ".alerts"), text ? [tag("p.alert", { role: "alert" }, text)] : []);
  }

  /** @param {string | null} panel */
  #openPanel(panel) {
    this.root.classList.toggle("editor-open", panel !== null);
    this.root
      .querySelectorAll(".toggle")
      .forEach((toggle) => (toggle.ariaExpanded = String(given(toggle, "data-panel") === panel)));
    if (panel === null) return;
    this.session.view = { ...this.session.view, panel };
    if (this.demo === "lesson") this.#fetchEditor();
    find(this.root, ".editor").scrollIntoView({ block: "nearest" });
  }

  /** @param {Element} button */
  async #click(button) {
    const [panel, kind] = [given(button, "data-panel"), given(button, "data-snapshot")];
    if (panel) this.#openPanel(button.ariaExpanded === "true" ? null : panel);
    if (kind)
      download(`${this.demo}-step-${this.player.step + 1}.${kind}`, await snapshot(find(this.root, ".stage"), kind));
  }

  /** @param {KeyboardEvent} event */
  #undoKeys(event) {
    const typing = /** @type {Element} */ (event.target).matches(TYPED);
    if (typing || event.key.toLowerCase() !== "z" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (event.shiftKey) this.session.redo();
    else this.session.undo();
  }

  async #copyLink() {
    await this.session.settled();
    if (this.#noLink) return this.#alert(this.#noLink);
    this.#writeAddress();
    try {
      await navigator.clipboard.writeText(this.address.link);
      toast(this.root, "The link is copied.");
    } catch {
      // There is no clipboard on a page served over plain HTTP from another machine.
      const label = { "aria-label": "Link", readonly: true, rows: 6, value: this.address.link };
      this.player.showDialog([tag("h2", {}, "Copy this link"), tag("textarea", label)]);
      find(this.player.dialog, "textarea").select();
    }
  }
}
