// An assignment is a link to the self-check that names its lessons and questions. The format is in docs/formats.md.
import { hash } from "../lib/ids.js";

/** @typedef {{title: string, lessons: string[], questions: string[]}} Assignment */

export const VERSION = "1";
export const MAX_TITLE = 80;

/** @param {URLSearchParams} query @returns {Assignment} */
export function assignmentIn(query) {
  /** @param {string} name */
  const list = (name) => [...new Set((query.get(name) ?? "").split(/\s+/).filter(Boolean))];
  return {
    title: (query.get("title") ?? "").slice(0, MAX_TITLE),
    lessons: list("lessons"),
    questions: list("questions"),
  };
}

/** @param {Assignment} assignment */
export const assignmentQuery = ({ title, lessons, questions }) => ({
  homework: VERSION,
  title: title || null,
  lessons: lessons.join(" ") || null,
  questions: questions.join(" "),
});

/** What its answers are kept under, and what tells its records from another's. @param {Assignment} assignment */
export const keyOf = ({ title, questions }) => `homework.${hash(JSON.stringify([title, questions])).toString(36)}`;

export const PRACTICE =
  "Answers are scored in the browser, where a student can find or change them. That suits practice, not exams.";
