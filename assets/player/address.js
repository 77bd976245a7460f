// Keeps the address bar equal to the link for what is on screen, and remembers it for this tab.

// Browsers ignore or refuse more than about a hundred changes of address in ten seconds.
const BURST = 40;
const WINDOW_MS = 10_000;
const CALM_MS = 250;
const LONG_LINK = 50_000;

const page = () => location.pathname + location.search;

/** @param {string} hash */
function parse(hash) {
  const step = /(?:^|&)step=(\d*)[^&]*$/.exec(hash);
  return { fragment: hash.slice(0, step?.index), step: Math.max(Number(step?.[1] || 1) - 1, 0) };
}

export class Address {
  /** @type {number[]} */
  #writes = [];
  #timer = 0;
  #hash = "";
  #linkable = true;
  /** Whether a reload would bring back what is on screen. */
  #safe = true;
  #page = page();
  #key = `chalkstep ${page()}`;
  #closing = new AbortController();
  /** The address of the home page. Community Cloud shows the app in a frame that is served under /~/+/. */
  base = new URL(".", location.href).href.replace("/~/+/", "/");

  constructor() {
    const { signal } = this.#closing;
    addEventListener("pagehide", () => this.#flush(), { signal });
    addEventListener("beforeunload", (event) => (this.#flush(), this.#safe || event.preventDefault()), { signal });
  }

  close() {
    this.#flush();
    this.#closing.abort();
  }

  /** What the address holds; or, coming from another page, what this tab last showed here. */
  read() {
    return parse(location.hash.slice(1) || (this.#storage((storage) => storage.getItem(this.#key)) ?? ""));
  }

  /** Whether the address was changed by something else: a pasted link, or Back. */
  get changed() {
    return this.#here && location.hash.length > 1 && location.hash.slice(1) !== this.#hash && !this.#timer;
  }

  get #here() {
    return page() === this.#page;
  }

  get link() {
    return `${this.base}${location.pathname.split("/").at(-1)}#${this.#hash}`;
  }

  /**
   * @param {string} fragment
   * @param {number} step
   * @param {boolean} linkable false if the scenario must stay out of the address
   * @param {boolean} playing a change of address can take half a frame, so few are made then
   */
  write(fragment, step, linkable, playing) {
    [this.#hash, this.#linkable] = [`${fragment}&step=${step + 1}`, linkable];
    this.#writes = this.#writes.filter((time) => time > performance.now() - WINDOW_MS);
    const hurried = performance.now() - (this.#writes.at(-1) ?? -Infinity) < CALM_MS;
    const affordable = !playing && this.#writes.length < BURST && fragment.length < LONG_LINK;
    if (!hurried || affordable) this.#flush();
    else this.#timer ||= setTimeout(() => this.#flush(), CALM_MS);
  }

  #flush() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (!this.#hash) return;
    this.#writes.push(performance.now());
    this.#storage((storage) => storage.removeItem(this.#key));
    const stored = this.#storage((storage) => (storage.setItem(this.#key, this.#hash), true));
    this.#safe = this.#linkable || Boolean(stored);
    const hash = this.#linkable ? `#${this.#hash}` : "";
    if (!this.#here) return;
    history.replaceState(history.state, "", page() + hash);
    // Streamlit passes this on to a host that frames the app and owns the address bar.
    if (parent !== window) dispatchEvent(new HashChangeEvent("hashchange"));
  }

  /**
   * Storage may be full, or barred in an embedded page.
   * @template T
   * @param {(storage: Storage) => T} use
   */
  #storage(use) {
    try {
      return use(sessionStorage);
    } catch {
      return undefined;
    }
  }
}
