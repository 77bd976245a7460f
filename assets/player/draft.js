// The lesson that is being built. It is kept in this browser, and nowhere else.

const KEY = `chalkstep draft ${new URL(".", location.href).pathname}`;

export function readDraft() {
  try {
    return localStorage.getItem(KEY) ?? "";
  } catch {
    return ""; // Storage may be barred in an embedded page.
  }
}

/**
 * @param {string} fragment
 * @returns {string} what went wrong, if anything
 */
export function writeDraft(fragment) {
  try {
    localStorage.setItem(KEY, fragment);
    return "";
  } catch {
    return "This browser has no room to keep the lesson. Save what you need as a file, or use smaller tables.";
  }
}

/**
 * Whether this page shows the draft, rather than a lesson from a link, which must never overwrite it.
 * The mark is on the history entry, so it outlasts a reload and is in no link.
 */
export function showsDraft() {
  if (!location.pathname.endsWith("/lesson")) return false;
  if (!location.hash && !new URLSearchParams(location.search).has("name")) markDraft(history.state?.draft ?? true);
  return Boolean(history.state?.draft);
}

/** @param {boolean} draft */
export function markDraft(draft) {
  history.replaceState({ ...history.state, draft }, "");
}

/**
 * @param {() => void} listener told when another tab changes the draft
 * @param {AbortSignal} signal
 */
export function watchDraft(listener, signal) {
  addEventListener("storage", ({ key }) => key === KEY && listener(), { signal });
}
