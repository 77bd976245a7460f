// Sends edits to Python in order, one request at a time, so that none is lost however quickly they come.

import { unpackShow } from "./script.js";

/**
 * A task is an edit; or a scenario to open, named only when its turn comes; or neither, for a new view.
 * @typedef {{edit?: Edit, open?: () => string | undefined, control?: Control, value?: unknown, live?: boolean, stop?: number}} Task
 * @typedef {(reply: Reply, tasks: Task[], changed: boolean) => Promise<void>} OnReply
 */

const UNDO_CHARACTERS = 50_000_000;
const RETRY_MS = 1500;
const NEWLINE = 10;

/**
 * A message is the demo's name; then, if it is a reply, the request's id, a line of JSON, and deflated shows.
 * @param {Uint8Array} bytes
 * @returns {[string, Uint8Array]} the first line, and the rest
 */
export function takeLine(bytes) {
  const end = bytes.indexOf(NEWLINE);
  return [new TextDecoder().decode(bytes.subarray(0, end)), bytes.subarray(end + 1)];
}

export class Session {
  fragment = "";
  view = { first_row: 0, item: 0, stop: 0, panel: "data" };
  /** @type {Map<string, Show>} */
  shows = new Map();
  /** @type {string[]} */
  past = [];
  /** @type {string[]} */
  future = [];
  /** @type {Task[]} */
  #waiting = [];
  /** @type {{id: string, tasks: Task[]} | null} */
  #sent = null;
  /** @type {(() => void)[]} */
  #onSettled = [];
  /** @type {Control | undefined} */
  #sliding;
  /** @type {Transmit} */
  transmit = () => {};

  /**
   * @param {OnReply} onReply
   * @param {(busy: boolean) => void} onBusy
   */
  constructor(onReply, onBusy) {
    this.onReply = onReply;
    this.onBusy = onBusy;
  }

  get busy() {
    return this.#sent !== null;
  }

  /** @param {Task} task */
  submit(task) {
    // While a slider moves, only its latest place is worth computing.
    if (task.live && this.#waiting.at(-1)?.control === task.control) this.#waiting.pop();
    this.#waiting.push({ ...task, stop: this.view.stop });
    this.#send();
  }

  /**
   * @param {string[]} from
   * @param {string[]} to
   */
  #travel(from, to) {
    this.submit({ open: () => (from.length ? (to.push(this.fragment), from.pop()) : undefined) });
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /** Resolves once every edit made so far has been answered. */
  settled() {
    return new Promise((resolve) => (this.busy ? this.#onSettled.push(() => resolve(null)) : resolve(null)));
  }

  #send() {
    if (this.#sent) return;
    this.onBusy(this.#waiting.length > 0);
    if (!this.#waiting.length) return this.#onSettled.splice(0).forEach((resolve) => resolve());
    // A request opens one scenario, or else edits one stop.
    const [first] = this.#waiting;
    const apart = this.#waiting.findIndex(
      (task) => task !== first && (first.open || task.open || task.stop !== first.stop),
    );
    const tasks = this.#waiting.splice(0, apart < 0 ? Infinity : apart);
    const opened = tasks[0].open?.();
    const edits = tasks.flatMap(({ edit }) => (edit ? [edit] : []));
    this.#sent = { id: String(Math.random()), tasks };
    this.#insist({
      id: this.#sent.id,
      fragment: opened ?? this.fragment,
      opening: opened !== undefined,
      name: new URLSearchParams(location.search).get("name") ?? "",
      have: [...this.shows.keys()],
      edits,
      view: { ...this.view, stop: first.stop },
    });
  }

  /**
   * A request made while the connection is down is dropped, so it is repeated until it is answered.
   * @param {{id: string} & Record<string, unknown>} request
   */
  #insist(request, attempt = 0) {
    if (request.id !== this.#sent?.id) return;
    this.transmit({ ...request, attempt });
    setTimeout(() => this.#insist(request, attempt + 1), RETRY_MS);
  }

  /** @param {Part[]} parts */
  keepShows(parts) {
    this.shows = new Map([...this.shows].filter(([name]) => parts.some(({ show }) => show === name)));
  }

  close() {
    this.#sent = null;
    this.#waiting = [];
  }

  /** @param {Uint8Array} bytes */
  async receive(bytes) {
    const [id, rest] = takeLine(bytes);
    if (!id || id !== this.#sent?.id) return;
    const [line, packed] = takeLine(rest);
    /** @type {Reply} */
    const reply = JSON.parse(line);
    const { tasks } = this.#sent;
    this.#sent.id = ""; // Streamlit may deliver a reply twice.
    try {
      this.shows = new Map(this.shows);
      let start = 0;
      for (const [name, size] of reply.sizes)
        this.shows.set(name, await unpackShow(packed.subarray(start, (start += size))));
      const changed = reply.fragment !== this.fragment;
      if (changed && !tasks[0].open) this.#remember(tasks);
      this.fragment = reply.fragment;
      await this.onReply(reply, tasks, changed);
    } finally {
      this.#sent = null;
      this.#send();
    }
  }

  /**
   * One drag of a slider is one step to undo.
   * @param {Task[]} tasks
   */
  #remember(tasks) {
    if (!tasks.every(({ live, control }) => live && control === this.#sliding)) this.past.push(this.fragment);
    this.#sliding = tasks.at(-1)?.control;
    this.future.length = 0;
    while (this.past.reduce((size, fragment) => size + fragment.length, 0) > UNDO_CHARACTERS) this.past.shift();
  }

  endSlide() {
    this.settled().then(() => (this.#sliding = undefined));
  }
}
