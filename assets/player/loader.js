// The only script that Streamlit sends itself, on every rerun. It fetches the rest once.
// The strings in capitals are filled in by shell/component.py.

/** @type {WeakMap<Element, Promise<import("./page.js").Page>>} */
const pages = new WeakMap();

/** @param {{parentElement: HTMLElement, data: Uint8Array, setStateValue: (key: string, value: unknown) => void}} component */
export default function ({ parentElement, data, setStateValue }) {
  const assets = new URL("ASSETS_URL", location.href);
  const [sheet, plotly] = ["styles.css", "plotly.js.gz"].map((name) => new URL(`MADE_URL${name}`, location.href));
  const opening =
    pages.get(parentElement) ??
    import(new URL("player/page.js", assets).href).then(({ openPage }) => openPage(parentElement, data, sheet, plotly));
  pages.set(parentElement, opening);
  /** @type {Transmit} */
  const transmit = (request) => {
    // Repeating a request that is being worked on would start it over.
    const working = document.querySelector(
      "[data-test-connection-state=CONNECTED]:not([data-test-script-state=notRunning])",
    );
    if (!request.attempt || !working) setStateValue("request", request);
  };
  opening.then((page) => page.receive(data, transmit));
  return () => {
    pages.delete(parentElement);
    opening.then((page) => page.close());
  };
}
