// Stepping needs no server, so a lost connection must not cover the picture. styles/streamlit.css shows a small sign.

/** @param {AbortSignal} closing */
export function dismissConnectionErrors(closing) {
  const watcher = new MutationObserver(() => {
    if (document.querySelector("[data-test-connection-state=CONNECTED]")) return;
    /** @type {HTMLElement | null} */
    const close = document.querySelector("[data-testid=stDialog] [aria-label=Close]");
    close?.click();
  });
  watcher.observe(document.body, { childList: true });
  closing.addEventListener("abort", () => watcher.disconnect());
}
