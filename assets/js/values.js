// The values of a figure's controls, and the slider arithmetic that follows from their declarations.
import { clamp } from "./dom.js";

/**
 * @typedef {import("./site.js").State} State
 * @typedef {object} Control as declared in scenes/kit/controls.py
 * @property {"Slider" | "Toggle" | "Choice" | "Seed" | "Points"} kind
 * @property {string} name
 * @property {string} label
 * @property {any} default
 * @property {string} help
 * @property {string} role
 * @property {boolean} folded
 * @property {Record<string, string[]>} when
 * @property {number[]} [stops]
 * @property {boolean} [whole]
 * @property {[string, string][]} [options]
 * @property {number} [high]
 * @property {[number, number][]} [box]
 * @property {number} [most]
 */

/** @param {Control} slider @param {number} value @returns {number} its place on the track, from 0 to 1 */
export function positionOf({ stops }, value) {
  const above = Math.max(
    1,
    stops.findIndex((stop) => stop >= Math.min(value, stops.at(-1))),
  );
  return (above - 1 + (value - stops[above - 1]) / (stops[above] - stops[above - 1])) / (stops.length - 1);
}

/** @param {Control} slider @param {number} position @returns {number} the nearest stop */
export const stopAt = ({ stops }, position) => stops[Math.round(clamp(position, 0, 1) * (stops.length - 1))];

/** @param {Control} slider @param {number} position @returns {number} a short number, which may be between stops */
export function valueAt({ stops }, position) {
  const place = clamp(position, 0, 1) * (stops.length - 1);
  const [below, above] = [stops[Math.floor(place)], stops[Math.ceil(place)]];
  return Number((below + (above - below) * (place % 1)).toPrecision(3));
}

/**
 * Fires "input" on every change and "settle" when the reader lets go. "touch" comes before a change made by
 * hand, which stops whatever was moving the controls.
 */
export class Values extends EventTarget {
  /** @param {Control[]} controls @param {State} changes */
  constructor(controls, changes) {
    super();
    this.controls = new Map(controls.map((control) => [control.name, control]));
    this.defaults = Object.fromEntries(controls.map((control) => [control.name, control.default]));
    /** Only what the reader has set. This is what goes into the URL and on to other pages. */
    this.changes = changes;
    /** Controls that have been put back to their defaults. @type {Set<string>} */
    this.restored = new Set();
  }

  /** @returns {Record<string, any>} */
  get all() {
    return { ...this.defaults, ...this.changes };
  }

  /** The first slider on show. @returns {Control | undefined} */
  get main() {
    return [...this.controls.values()].find((control) => control.kind === "Slider" && this.shows(control));
  }

  /** @param {Control} control */
  shows(control) {
    return Object.entries(control.when).every(([name, choices]) => choices.includes(this.all[name]));
  }

  /** @param {State} change made by hand */
  set(change) {
    this.dispatchEvent(new Event("touch"));
    this.replace({ ...this.changes, ...change });
  }

  /** @param {State} change made by hand, and complete */
  commit(change) {
    this.set(change);
    this.settle();
  }

  /** @param {State} changes */
  replace(changes) {
    if (JSON.stringify(changes) === JSON.stringify(this.changes)) return;
    for (const name of Object.keys(this.changes)) if (!(name in changes)) this.restored.add(name);
    this.changes = changes;
    this.dispatchEvent(new Event("input"));
  }

  /** @param {string[]} names @returns {State} the present changes, less these */
  without(names) {
    return Object.fromEntries(Object.entries(this.changes).filter(([name]) => !names.includes(name)));
  }

  settle() {
    this.dispatchEvent(new Event("settle"));
  }
}
