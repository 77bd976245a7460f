// The style sheet, and following Streamlit between light and dark.

/** @type {Promise<unknown> | undefined} */
let loading;

/** @param {URL} sheet */
export function loadStyles({ href }) {
  return (loading ??= new Promise((resolve) => {
    const link = { rel: "stylesheet", href, onload: resolve, onerror: resolve };
    document.head.append(Object.assign(document.createElement("link"), link));
  }));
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
