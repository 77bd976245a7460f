// Runs in the page. Notes when input arrives, and when each change to the picture has been painted.

/** @type {{picture: string, input: number, paints: number[]}} */
const probe = { picture: "", input: 0, paints: [] };
Object.assign(window, { probe });

for (const type of ["keydown", "pointerup"]) {
  addEventListener(type, (event) => Object.assign(probe, { input: event.timeStamp, paints: [] }), true);
}

// A resize observer is told after layout in the very frame that paints, and a message sent from there
// arrives once that frame is done. A new animation-frame request could miss the frame under way.
const afterPaint = new MessageChannel();
afterPaint.port1.onmessage = () => probe.paints.push(performance.now());
const beforePaint = new ResizeObserver(() => {
  beforePaint.disconnect();
  afterPaint.port2.postMessage(null);
});

new MutationObserver((changes) => {
  const inPicture = (/** @type {Node} */ node) =>
    (node instanceof Element ? node : node.parentElement)?.closest(probe.picture);
  if (probe.picture && changes.some(({ target }) => inPicture(target))) beforePaint.observe(document.documentElement);
}).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
