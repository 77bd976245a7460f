// Sends edits to Python in order, one request at a time, so that none is lost however quickly they come.

/**
 * A task is an edit; or a scenario to open, named only when its turn comes; or neither, for a new view.
 * @typedef {{edit?: Edit, open?: () => string | undefined, control?: Control, value?: unknown, live?: boolean}} Task
 * @typedef {(reply: Reply, show: Show | null, tasks: Task[]) => Promise<void>} OnReply
 */

const UNDO_CHARACTERS = 50_000_000;
const RETRY_MS = 1500;
const NEWLINE = 10;

/**
 * A message is the demo's name, a line of JSON, and a deflated show; the later parts may be missing.
 * @param {Uint8Array} bytes
 * @returns {[string, Uint8Array]} the first line, and the rest
 */
export function takeLine(bytes) {
  const end = bytes.indexOf(NEWLINE);
  return [new TextDecoder().decode(bytes.subarray(0, end)), bytes.subarray(end + 1)];
}

/**
 * @param {Uint8Array} bytes
 * @returns {Promise<Show>}
 */
function inflate(bytes) {
  const stream = new Blob([bytes.slice()]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

export class Session {
  fragment = "";
  view = {};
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
    this.#waiting.push(task);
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
    const nextOpen = this.#waiting.findIndex((task) => task.open);
    const tasks = this.#waiting.splice(0, nextOpen < 0 ? Infinity : Math.max(nextOpen, 1));
    const opened = tasks[0].open?.();
    const edits = tasks.flatMap(({ edit }) => (edit ? [edit] : []));
    this.#sent = { id: String(Math.random()), tasks };
    this.#insist({
      id: this.#sent.id,
      fragment: opened ?? this.fragment,
      drawn: opened === undefined,
      edits,
      view: this.view,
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

  close() {
    this.#sent = null;
    this.#waiting = [];
  }

  /** @param {Uint8Array} bytes */
  async receive(bytes) {
    if (!bytes.length) return;
    const [line, packed] = takeLine(bytes);
    /** @type {Reply} */
    const reply = JSON.parse(line);
    if (reply.id !== this.#sent?.id) return;
    const { tasks } = this.#sent;
    this.#sent.id = ""; // Streamlit may deliver a reply twice.
    try {
      const show = packed.length ? await inflate(packed) : null;
      if (!tasks[0].open && reply.fragment !== this.fragment) this.#remember(tasks);
      this.fragment = reply.fragment;
      await this.onReply(reply, show, tasks);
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
