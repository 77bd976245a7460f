// The style sheets, and following Streamlit between light and dark.

/** @type {Promise<unknown> | undefined} */
let loading;

/** @param {URL[]} sheets */
export function loadStyles(sheets) {
  const load = (/** @type {URL} */ { href }) =>
    new Promise((resolve) => {
      document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload: resolve }));
    });
  return (loading ??= Promise.all(sheets.map(load)));
}

/**
 * Streamlit does not name its theme, but light text means a dark one.
 * @param {HTMLElement} root
 * @returns {boolean} whether the theme changed
 */
export function matchTheme(root) {
  const [red] = getComputedStyle(root.parentElement ?? root).color.match(/\d+/) ?? [0];
  const dark = Number(red) > 128;
  return root.classList.contains("dark") !== root.classList.toggle("dark", dark);
}
