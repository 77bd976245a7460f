// Plays the WAV in a button's data-sound, and records one for the edit in a button's data-record.
// What a sound means is for Python to say.

import { given } from "./dom.js";

const NO_MICROPHONE = "No microphone was found. Plug one in, or upload a sound file instead.";
const INSECURE = "Browsers allow the microphone only on localhost or over HTTPS. Upload a sound file instead.";
const FAILED = "The microphone could not be used. Close any program that holds it, or upload a sound file instead.";
/** @type {Record<string, string>} */
const FAULTS = {
  NotFoundError: NO_MICROPHONE,
  NotAllowedError: "The microphone was refused. Allow it for this page in the browser, or upload a sound file instead.",
};
// What a browser does for calls would change a word from one take to the next.
const UNTOUCHED = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
const TAP = `registerProcessor("tap", class extends AudioWorkletProcessor {
  process([[samples]]) {
    if (samples) this.port.postMessage(samples);
    return true;
  }
});`;

/**
 * @param {HTMLElement} root
 * @param {string} attribute
 * @param {(button: Element) => void} listener
 */
function onPress(root, attribute, listener) {
  root.addEventListener("click", ({ target }) => {
    const button = /** @type {Element} */ (target).closest(`button[${attribute}]`);
    if (button) listener(button);
  });
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} closing
 */
export function watchListening(root, closing) {
  /** @type {HTMLAudioElement | undefined} */
  let playing;
  onPress(root, "data-sound", (button) => {
    playing?.pause();
    playing = new Audio(given(button, "data-sound"));
    // A second press cuts the first sound short, which is no fault.
    playing.play().catch((error) => error.name === "AbortError" || reportError(error));
  });
  closing.addEventListener("abort", () => playing?.pause());
}

/**
 * One channel of 32-bit floats.
 * @param {Float32Array<ArrayBuffer>[]} blocks
 * @param {number} rate
 */
function asWav(blocks, rate) {
  const size = blocks.reduce((total, block) => total + block.byteLength, 0);
  const [float, mono, bytes] = [3, 1, 4];
  const format = [Uint16Array.of(float, mono), Uint32Array.of(rate, rate * bytes), Uint16Array.of(bytes, 8 * bytes)];
  const head = ["RIFF", Uint32Array.of(36 + size), "WAVEfmt ", Uint32Array.of(16), ...format];
  return new File([...head, "data", Uint32Array.of(size), ...blocks], "", { type: "audio/wav" });
}

/**
 * @param {number} seconds at most
 * @param {AbortSignal} stop
 * @param {() => void} onStart told when sound begins to arrive
 */
async function record(seconds, stop, onStart) {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: UNTOUCHED });
  const context = new AudioContext();
  /** @type {Float32Array<ArrayBuffer>[]} */
  const blocks = [];
  try {
    await context.audioWorklet.addModule(`data:text/javascript,${encodeURIComponent(TAP)}`);
    const tap = new AudioWorkletNode(context, "tap", { numberOfOutputs: 0 });
    context.createMediaStreamSource(stream).connect(tap);
    await new Promise((resolve) => {
      tap.port.onmessage = ({ data }) => {
        if (blocks.push(data) === 1) onStart();
        if (blocks.length * data.length >= seconds * context.sampleRate) resolve(null);
      };
      setTimeout(resolve, 2000 * seconds); // a microphone that is unplugged sends nothing more
      stop.addEventListener("abort", resolve);
      if (stop.aborted) resolve(null);
    });
    tap.port.onmessage = null;
    return asWav(blocks, context.sampleRate);
  } finally {
    stream.getTracks().forEach((track) => track.stop());
    context.close();
  }
}

/**
 * A recording ends after the button's data-seconds, or at the next press. The microphone is open only meanwhile.
 * @param {HTMLElement} root
 * @param {AbortSignal} closing
 * @param {{onSound: (edit: Edit, file: File) => void, onFault: (sentence: string) => void}} listeners
 */
export function watchRecording(root, closing, { onSound, onFault }) {
  /** @type {AbortController | undefined} */
  let recording;
  closing.addEventListener("abort", () => recording?.abort());
  onPress(root, "data-record", async (button) => {
    if (recording) return recording.abort();
    if (!navigator.mediaDevices) return onFault(isSecureContext ? NO_MICROPHONE : INSECURE);
    const edit = given(button, "data-record");
    recording = new AbortController();
    try {
      const file = await record(given(button, "data-seconds"), recording.signal, () => (button.ariaPressed = "true"));
      if (!closing.aborted) onSound(edit, file);
    } catch (error) {
      onFault(FAULTS[/** @type {Error} */ (error).name] ?? FAILED);
    } finally {
      recording = undefined;
      button.ariaPressed = null;
    }
  });
}
