// The values of one view's controls, and the slider arithmetic that follows from their declarations.
import { clamp } from "../lib/dom.js";

/**
 * @typedef {import("../lib/host.js").State} State
 * @typedef {object} Control as declared in scenes/kit/controls.py
 * @property {"Slider" | "Toggle" | "Choice" | "Seed" | "Points" | "Trail" | "Cells" | "Answer"} kind
 * @property {string} name
 * @property {string} label
 * @property {any} default
 * @property {string} help
 * @property {string} role
 * @property {boolean} folded
 * @property {boolean} shared
 * @property {Record<string, string[]>} when
 * @property {number[]} [stops]
 * @property {Way} [way] through its stops, from when it is first held
 * @property {boolean} [whole]
 * @property {[string, string][]} [options]
 * @property {number} [high]
 * @property {[number, number][]} [box]
 * @property {number} [most]
 * @property {string} [follows]
 * @property {number} [gap]
 * @property {string[]} [columns]
 *
 * @typedef {State[]} Way changes to the same controls, one after another: a slider's stops, or those of a glide
 *
 * @typedef {object} Offer a view, as protocol.py offers it
 * @property {string} view
 * @property {State} set
 * @property {(string | Control)[]} controls a name stands for the scene's own declaration
 * @property {string[]} panels
 * @property {import("../page/readings.js").Readings} readings
 */

/** @param {number} value */
export const typeset = (value) => String(value).replace(/^-/, "−");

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
  /** @param {Control[]} controls all of the scene's @param {Offer} offer @param {State} changes */
  constructor(controls, offer, changes) {
    super();
    this.offer = offer;
    this.view = offer.view;
    this.controls = new Map(controls.map((control) => [control.name, control]));
    /** Those that the reader can change, with the labels and ranges that this view gives them. */
    this.offered = offer.controls.map((each) => (typeof each === "string" ? this.controls.get(each) : each));
    /** @type {State} */
    this.start = { ...Object.fromEntries(controls.map((control) => [control.name, control.default])), ...offer.set };
    /** Only what the reader has set. This is what goes into the URL. */
    this.changes = this.allowed(changes);
    /** What they are moving along, until they settle. @type {?Way} */
    this.way = null;
  }

  /** @returns {State} */
  get all() {
    return { ...this.start, ...this.changes };
  }

  /** The first slider on show. @returns {Control | undefined} */
  get main() {
    return this.offered.find((control) => control.kind === "Slider" && this.shows(control));
  }

  /** A control can depend on a choice that is offered beside it. @param {Control} control */
  shows(control) {
    const choices = this.offered.filter(({ name }) => name in control.when);
    return choices.every(({ name }) => control.when[name].includes(this.all[name]));
  }

  /** @param {State} changes */
  hasChanges(changes) {
    const [mine, theirs] = [this.changes, changes].map((state) => String(Object.entries(state).sort()));
    return mine === theirs;
  }

  /** @param {State} changes @returns {State} those that are on offer, with each slider kept within its range */
  allowed(changes) {
    const entries = this.offered
      .filter(({ name }) => name in changes)
      .map(({ name, stops }) => [name, stops ? clamp(changes[name], stops[0], stops.at(-1)) : changes[name]]);
    return Object.fromEntries(entries);
  }

  /** @param {State} change made by hand */
  set(change) {
    this.dispatchEvent(new Event("touch"));
    this.move(change);
  }

  /** @param {State} change made by hand, and complete */
  commit(change) {
    this.set(change);
    this.settle();
  }

  /** @param {State} change which leaves its trails behind it */
  move(change) {
    const changes = this.allowed({ ...this.changes, ...change });
    for (const { name, follows, gap } of this.offered) {
      if (!(follows in change)) continue;
      /** @type {number[]} */
      const trail = this.all[name];
      const fresh = trail.every((value) => Math.abs(value - changes[follows]) >= gap);
      if (fresh) changes[name] = [...trail, changes[follows]];
    }
    this.replace(changes);
  }

  /** @param {State} changes */
  replace(changes) {
    if (this.hasChanges(changes)) return;
    this.changes = changes;
    this.dispatchEvent(new Event("input"));
  }

  /** A slider is held, or plays. One that leaves a trail never comes to the same picture twice. @param {Control} slider */
  hold(slider) {
    const { name, stops } = slider;
    slider.way ??= stops.map((stop) => ({ [name]: stop }));
    this.way = this.offered.some(({ follows }) => follows === name) ? null : slider.way;
  }

  settle() {
    this.way = null;
    this.dispatchEvent(new Event("settle"));
  }
}
