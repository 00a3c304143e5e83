// The reader's answers. They stay in this browser. The format is in docs/formats.md.
import { isTable, Stored } from "../lib/storage.js";

/**
 * @typedef {object} Try
 * @property {boolean} right
 * @property {string} query the state behind the question as it was asked
 * @property {string} given the option's key, the number that was typed, or the controls as a query
 * @typedef {{first: Try, latest: Try}} Answer
 * @typedef {{id: string, name: string}} Student
 */

/** @param {Stored} store @returns {?Record<string, any>} null unless it is empty, or progress of our version */
function progressIn(store) {
  const saved = store.read();
  const ours = saved && (!Object.keys(saved).length || (saved.version === 1 && isTable(saved.answers)));
  return ours ? { version: 1, answers: {}, ...saved } : null;
}

/** @param {any} value */
const textIn = (value) => (typeof value === "string" ? value : "");

/** @param {any} entry @returns {?Try} */
const tryIn = (entry) =>
  typeof entry?.right === "boolean"
    ? { right: entry.right, query: textIn(entry.query), given: textIn(entry.given) }
    : null;

/** @param {Record<string, any>} entries as stored @returns {Record<string, Answer>} those that are sound, by question */
export function answersIn(entries) {
  const sound = Object.entries(entries).filter(([, entry]) => tryIn(entry));
  return Object.fromEntries(sound.map(([id, e]) => [id, { first: tryIn(e), latest: tryIn(e.latest) ?? tryIn(e) }]));
}

/** The answers to the self-check, or to one assignment. */
export class Progress {
  /** @param {string} key */
  constructor(key) {
    this.lasting = new Stored("localStorage", key);
    /** Takes the answers that `lasting` cannot: it is full, or holds something that we must not write over. */
    this.spare = new Stored("sessionStorage", key);
  }

  /** @returns {Record<string, any>} as stored, with whatever we do not understand in it */
  get entries() {
    return { ...progressIn(this.lasting)?.answers, ...progressIn(this.spare)?.answers };
  }

  get answers() {
    return answersIn(this.entries);
  }

  /** Of an assignment. @returns {Student | undefined} */
  get student() {
    const student = progressIn(this.spare)?.student ?? progressIn(this.lasting)?.student;
    return textIn(student?.id) ? { id: student.id, name: textIn(student.name) } : undefined;
  }

  /** @param {string} id @param {Try} attempt */
  record(id, attempt) {
    const before = this.entries[id];
    this.keep({ [id]: tryIn(before) ? { ...before, latest: attempt } : attempt });
  }

  /** @param {Record<string, any>} entries @param {Student} [student] */
  keep(entries, student = this.student) {
    const [fresh, saved] = [{ ...progressIn(this.spare)?.answers, ...entries }, progressIn(this.lasting)];
    const kept = saved && this.lasting.write({ ...saved, student, answers: { ...saved.answers, ...fresh } });
    this.lasting.unsaved = null; // so that other tabs' answers are still seen
    this.spare.write(kept ? {} : { version: 1, student, answers: fresh });
    window.dispatchEvent(new Event("progress"));
  }

  /** @returns {string} why answers will not outlast this tab, if that is so */
  get trouble() {
    const only = "so new answers last only until this tab is closed";
    if (!progressIn(this.lasting))
      return `This browser holds progress that this version cannot read. It is left untouched, ${only}.`;
    const spilt = Object.keys(progressIn(this.spare)?.answers ?? {}).length;
    return spilt ? `This browser’s storage is full or off, ${only}.` : "";
  }

  clear() {
    for (const store of [this.lasting, this.spare]) store.write({});
    window.dispatchEvent(new Event("progress"));
  }
}

export const selfCheck = new Progress("progress");

/**
 * Call `show` now, and whenever this tab or another changes any answers.
 * @param {() => void} show
 * @param {AbortSignal} signal
 */
export function followProgress(show, signal) {
  for (const name of ["progress", "storage"]) window.addEventListener(name, show, { signal });
  show();
}
