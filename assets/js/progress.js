// The reader's answers. They stay in this browser. The format is in docs/architecture.md.
import { Stored } from "./storage.js";

/** @typedef {{right: boolean, query: string}} Answer `query` is the state behind the question as it was asked */

const stored = new Stored("localStorage", "progress");

/** @returns {Record<string, Answer>} by question id */
export function answers() {
  const saved = Object.entries(stored.read().answers ?? {});
  return Object.fromEntries(saved.filter(([, answer]) => typeof answer?.right === "boolean"));
}

/** @param {Record<string, Answer>} all */
export function saveAnswers(all) {
  stored.write({ version: 1, answers: all });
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
