// The moments that the scrubber runs through, and finding one's place among them again after an edit.

/**
 * @typedef {{stop: number, name?: string, frame?: number, asking?: boolean, atEnd?: boolean}} Place
 */

/**
 * @param {BlobPart} bytes
 * @param {CompressionFormat} format
 */
export const inflate = (bytes, format) =>
  new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream(format)));

/**
 * Frames arrive holding only what changed; here each is given all that is current.
 * @param {Uint8Array} bytes
 * @returns {Promise<Show>}
 */
export async function unpackShow(bytes) {
  /** @type {Show} */
  const show = await inflate(bytes.slice(), "deflate").json();
  let [slots, traces] = [{}, {}];
  for (const frame of show.frames) {
    frame.slots = slots = { ...slots, ...frame.slots };
    frame.traces = traces = { ...traces, ...frame.traces };
  }
  return show;
}

export class Script {
  /**
   * @param {Part[]} parts
   * @param {Map<string, Show>} shows
   */
  constructor(parts, shows) {
    this.parts = parts;
    this.shows = shows;
    /** @type {Moment[]} */
    this.moments = parts.flatMap((part, stop) => {
      const { length } = this.showAt(stop).frames;
      const index = (/** @type {number} */ step) =>
        Math.min(Math.max(step < 0 ? length + step : step - 1, 0), length - 1);
      const [first, last] = [index(part.first), index(part.last)];
      const steps = Array.from({ length: Math.max(last - first, 0) + 1 }, (_, n) => ({
        stop,
        frame: first + n,
        asking: false,
      }));
      // A question is put with the step before on screen; or the very first, if the stop shows only the outcome.
      return part.question
        ? [{ stop, frame: first === length - 1 ? 0 : Math.max(first - 1, 0), asking: true }, ...steps]
        : steps;
    });
  }

  /** @param {number} stop */
  showAt(stop) {
    return /** @type {Show} */ (this.shows.get(this.parts[stop].show));
  }

  get needsPlotly() {
    return [...this.shows.values()].some((show) => Object.keys(show.figures).length);
  }

  /**
   * @param {number} step
   * @returns {Place}
   */
  placeOf(step) {
    const { stop, frame, asking } = this.moments[step];
    const { frames } = this.showAt(stop);
    return { stop, frame, asking, name: frames[frame].name, atEnd: !asking && frame === frames.length - 1 };
  }

  /**
   * The step that is most like a place in an earlier script: the end, the frame of that name, or the nearest.
   * @param {Place} place
   */
  stepOf({ stop, name, frame = 0, asking, atEnd }) {
    stop = Math.min(stop, this.parts.length - 1);
    const start = this.moments.findIndex((moment) => moment.stop === stop);
    const own = this.moments.filter((moment) => moment.stop === stop);
    if (atEnd) return start + own.length - 1;
    if (!name || (asking && own[0].asking)) return start;
    const { frames } = this.showAt(stop);
    const same = own.findIndex((moment) => !moment.asking && frames[moment.frame].name === name);
    const nearest = own.findLastIndex((moment) => !moment.asking && moment.frame <= frame);
    return start + (same >= 0 ? same : Math.max(nearest, 0));
  }
}
