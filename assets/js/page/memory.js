// What the reader has changed, for as long as the tab is open, and where they were last.
import { isTable, Stored } from "../lib/storage.js";

/** @typedef {import("../lib/host.js").State} State */

const changed = new Stored("sessionStorage", "changed");
const place = new Stored("localStorage", "place");
const homework = new Stored("sessionStorage", "homework");

/** A step's changes stay with that step. Those in Explore travel to every other Explore that shares the control. */
export class Memory {
  /** @param {string} path @param {string} step @param {import("../controls/values.js").Control[]} controls */
  constructor(path, step, controls) {
    const travels = step === "explore";
    /** Each control's name, and its key in the store. */
    this.keys = controls.map(({ name, shared }) => [name, travels && shared ? name : `${path}/${step}.${name}`]);
  }

  /** @returns {State} */
  recall() {
    const kept = changed.read() ?? {};
    return Object.fromEntries(this.keys.filter(([, key]) => key in kept).map(([name, key]) => [name, kept[key]]));
  }

  /** Keep only what differs, so that a page never overwrites what it merely shows. @param {State} before @param {State} now */
  keep(before, now) {
    const kept = changed.read() ?? {};
    for (const [name, key] of this.keys) {
      if (String(before[name]) === String(now[name])) continue;
      if (name in now) kept[key] = now[name];
      else delete kept[key];
    }
    changed.write(kept);
  }
}

/** @returns {?{path: string, step: string}} the last step that was read in this browser */
export function lastPlace() {
  const { version, last } = place.read() ?? {};
  return version === 1 && isTable(last) && typeof last.step === "string" ? last : null;
}

/** @param {string} path @param {string} step */
export function notePlace(path, step) {
  if ((place.read()?.version ?? 1) === 1) place.write({ version: 1, last: { path, step } });
}

/** @returns {string | undefined} the query of the assignment that this tab last opened */
export const lastHomework = () => homework.read()?.query;

/** @param {string} query */
export function noteHomework(query) {
  homework.write({ query });
  window.dispatchEvent(new Event("progress"));
}
