// The frames along a held slider or a glide, seen before or fetched ahead. With these the picture need not wait for a reply.

/**
 * @typedef {import("../lib/host.js").State} State
 * @typedef {import("../controls/values.js").Way} Way
 */

/** @param {number} stop @returns {number} the largest power of two that divides it */
const coarseness = (stop) => stop & -stop || 2 ** 30;

/** @param {Way} way @param {State} state @returns {number} its place on the way, or −1 */
export function stopOf(way, state) {
  const names = Object.keys(way[0]);
  return way.findIndex((change) => names.every((name) => change[name] === state[name]));
}

export class Track {
  /** @param {Way} way @param {string} key all else that its frames depend on */
  constructor(way, key) {
    this.way = way;
    this.key = key;
    /** By stop, each with all its parts. @type {Map<number, Record<string, any>>} */
    this.frames = new Map();
    /** The stop that the picture has got to. */
    this.shown = 0;
  }

  /** @param {?Track} last which is kept if it is still the one @param {Way} way @param {string} view @param {State} state */
  static through(last, way, view, state) {
    const key = JSON.stringify([view, { ...state, ...way[0] }]);
    return last?.way === way && last.key === key ? last : new Track(way, key);
  }

  /**
   * @param {number} thumb
   * @param {number} most
   * @param {number} room for their changes, in characters
   * @returns {number[]} the stops to fetch next: coarse, then near, first
   */
  missing(thumb, most, room) {
    if (!most) return [];
    let used = 0;
    return [...this.way.keys()]
      .filter((stop) => stop !== thumb && !this.frames.has(stop))
      .sort((a, b) => coarseness(b) - coarseness(a) || Math.abs(a - thumb) - Math.abs(b - thumb))
      .slice(0, most)
      .filter((stop) => {
        used += JSON.stringify(this.way[stop]).length;
        return used < room;
      });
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
