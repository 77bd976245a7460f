// Full screen, with large type and no settings.

// The least room that every stage is laid out for. Presenting magnifies that much to fill the screen.
const WIDTH = 1140;
const HEIGHT = 630;

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} closing
 * @returns {() => void} starts or ends presenting
 */
export function watchPresenting(root, closing) {
  const magnify = () =>
    root.style.setProperty("--magnify", String(Math.max(Math.min(innerWidth / WIDTH, innerHeight / HEIGHT), 1)));

  /** @param {boolean} on */
  function present(on) {
    root.classList.toggle("presenting", on);
    magnify();
    // Where full screen is not to be had, as on some phones, the player still covers the page.
    if (on) root.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  }

  const toggle = () => present(!root.classList.contains("presenting"));
  const options = { signal: closing };
  addEventListener("resize", magnify, options);
  root.addEventListener("fullscreenchange", () => document.fullscreenElement || present(false));
  addEventListener(
    "keydown",
    ({ key }) => key !== "Escape" || root.querySelector("dialog[open]") || present(false),
    options,
  );
  root.querySelector(".leave")?.addEventListener("click", toggle);
  return toggle;
}

/**
 * How many pixels on screen one of the element's own takes up.
 * @param {Element} element
 */
export const magnification = (element) =>
  element.getBoundingClientRect().width / /** @type {HTMLElement} */ (element).offsetWidth || 1;
