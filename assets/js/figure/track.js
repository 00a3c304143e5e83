// The frames along a held slider, seen before or fetched ahead. With these the picture need not wait for a reply.

/** @typedef {import("../lib/host.js").State} State */

/** @param {number} stop @returns {number} the largest power of two that divides it */
const coarseness = (stop) => stop & -stop || 2 ** 30;

export class Track {
  /** @param {import("../controls/values.js").Control} slider @param {string} key all else that its frames depend on */
  constructor(slider, key) {
    this.slider = slider;
    this.key = key;
    /** By stop, each with all its parts. @type {Map<number, Record<string, any>>} */
    this.frames = new Map();
    /** The stop that the picture has got to. */
    this.shown = 0;
  }

  /**
   * @param {?Track} last which is kept if it is still the one
   * @param {import("../controls/values.js").Control} slider
   * @param {string} view
   * @param {State} state
   */
  static through(last, slider, view, { [slider.name]: _, ...others }) {
    const key = JSON.stringify([view, slider.name, others]);
    return last?.key === key ? last : new Track(slider, key);
  }

  /** @param {number} thumb @param {number} most @returns {number[]} the stops to fetch next: coarse, then near, first */
  missing(thumb, most) {
    if (!most) return [];
    return [...this.slider.stops.keys()]
      .filter((stop) => stop !== thumb && !this.frames.has(stop))
      .sort((a, b) => coarseness(b) - coarseness(a) || Math.abs(a - thumb) - Math.abs(b - thumb))
      .slice(0, most);
  }

  /**
   * Go as near to the thumb as the frames in hand allow, and never past it.
   * @param {number} thumb
   * @returns {Record<string, any> | undefined} the frame there
   */
  approach(thumb) {
    const back = Math.sign(this.shown - thumb);
    let stop = thumb;
    while (stop !== this.shown && !this.frames.has(stop)) stop += back;
    this.shown = stop;
    return this.frames.get(stop);
  }
}
