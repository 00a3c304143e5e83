// The reader's answers. They stay in this browser. The format is in docs/architecture.md.
import { isTable, Stored } from "../lib/storage.js";

/**
 * @typedef {{right: boolean, query: string}} Try `query` is the state behind the question as it was asked
 * @typedef {{first: Try, latest: Try}} Answer
 */

const lasting = new Stored("localStorage", "progress");
/** Takes the answers that `lasting` cannot: it is full, or holds something that we must not write over. */
const spare = new Stored("sessionStorage", "progress");

/** @param {Stored} store @returns {?Record<string, any>} null unless it is empty, or progress of our version */
function progressIn(store) {
  const saved = store.read();
  const ours = saved && (!Object.keys(saved).length || (saved.version === 1 && isTable(saved.answers)));
  return ours ? { version: 1, answers: {}, ...saved } : null;
}

/** @returns {Record<string, any>} as stored, with whatever we do not understand in it */
const entries = () => ({ ...progressIn(lasting)?.answers, ...progressIn(spare)?.answers });

/** @param {any} entry @returns {?Try} */
const tryIn = (entry) =>
  typeof entry?.right === "boolean"
    ? { right: entry.right, query: typeof entry.query === "string" ? entry.query : "" }
    : null;

/** @returns {Record<string, Answer>} by question id */
export function answers() {
  const sound = Object.entries(entries()).filter(([, entry]) => tryIn(entry));
  return Object.fromEntries(sound.map(([id, e]) => [id, { first: tryIn(e), latest: tryIn(e.latest) ?? tryIn(e) }]));
}

/** @param {string} id @param {Try} attempt */
export function record(id, attempt) {
  const [before, saved] = [entries()[id], progressIn(lasting)];
  const fresh = { ...progressIn(spare)?.answers, [id]: tryIn(before) ? { ...before, latest: attempt } : attempt };
  const kept = saved && lasting.write({ ...saved, answers: { ...saved.answers, ...fresh } });
  lasting.unsaved = null; // so that other tabs' answers are still seen
  spare.write(kept ? {} : { version: 1, answers: fresh });
  window.dispatchEvent(new Event("progress"));
}

/** @returns {string} why answers will not outlast this tab, if that is so */
export function trouble() {
  const only = "so new answers last only until this tab is closed";
  if (!progressIn(lasting))
    return `This browser holds progress that this version cannot read. It is left untouched, ${only}.`;
  return Object.keys(progressIn(spare)?.answers ?? {}).length ? `This browser’s storage is full or off, ${only}.` : "";
}

export function clearProgress() {
  for (const store of [lasting, spare]) store.write({});
  window.dispatchEvent(new Event("progress"));
}

/**
 * Call `show` now, and whenever this tab or another changes the answers.
 * @param {() => void} show
 * @param {AbortSignal} signal
 */
export function followProgress(show, signal) {
  for (const name of ["progress", "storage"]) window.addEventListener(name, show, { signal });
  show();
}
