// One attempt at a question of any kind, which keeps its answers and is scored.
import { currentView } from "../lib/addresses.js";
import { buildByHand } from "./by-hand.js";
import { buildQuestion, scorer } from "./question.js";
import { buildTyped } from "./typed.js";

/**
 * @typedef {object} Attempt what Back brings back
 * @property {string} q the question's id
 * @property {number} version
 * @property {number[]} picked
 * @property {import("../lib/host.js").State} changes
 * @property {string} [typed]
 */

/**
 * @param {import("./question.js").Question} question
 * @param {Attempt} attempt
 * @param {import("./progress.js").Progress} progress
 * @param {() => void} changed called when the attempt has
 * @param {AbortSignal} signal
 * @returns {{node: HTMLElement, reveal: () => void, figure?: import("../figure/figure.js").Figure}
 *   & Partial<import("../page/stage.js").Asked>}
 */
export function buildAttempt(question, attempt, progress, changed, signal) {
  const score = scorer(question, progress);
  /** @type {import("./question.js").OnAnswer} */
  function onanswer(right, given, option) {
    if (question.typed) attempt.typed = given;
    else attempt.picked.push(option);
    changed();
    return currentView() === "present" ? "" : score(right, given);
  }
  if (!question.byHand) return (question.typed ? buildTyped : buildQuestion)(question, { ...attempt, onanswer });
  const byHand = buildByHand(question, { ...attempt, onanswer }, signal);
  const onsettle = () => {
    attempt.changes = byHand.figure.values.changes;
    changed();
  };
  byHand.figure.values.addEventListener("settle", onsettle, { signal });
  return byHand;
}
