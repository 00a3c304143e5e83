// Progress as cmi.suspend_data, which holds 4,096 characters. The format is in docs/formats.md.
import { hash } from "../../lib/ids.js";

/** @typedef {import("../../quiz/progress.js").Try} Try */

const MOST = 4096;

/** @param {string} id of a question */
const short = (id) => (hash(id) % 36 ** 5).toString(36);

/** @param {Try} attempt @param {string} known a query that need not be repeated @returns {string[]} */
const fields = ({ right, given, query }, known) => [right ? "1" : "0", given, query === known ? "" : query];

/**
 * Where it cannot all fit, the numbers that were asked go, and then what was answered. The verdicts always stay.
 * @param {string} student their id, if it is an assignment
 * @param {Record<string, import("../../quiz/progress.js").Answer>} answers
 * @param {string[]} foreign entries for questions that this package does not have
 */
export function pack(student, answers, foreign) {
  const packed = [3, 2, 1].map((detail) => {
    const entries = Object.entries(answers).map(([id, { first, latest }]) => {
      const tries = [
        fields(first, ""),
        ...(JSON.stringify(first) === JSON.stringify(latest) ? [] : [fields(latest, first.query)]),
      ];
      return [short(id), ...tries.map((each) => each.slice(0, detail).join(",").replace(/,+$/, ""))].join(":");
    });
    return ["1", student, ...entries, ...foreign].join(";");
  });
  return packed.find((text) => text.length <= MOST) ?? packed.at(-1).slice(0, MOST);
}

/**
 * @param {string} text
 * @param {string[]} ids of this package's questions
 * @returns {?{student: string, entries: Record<string, any>, foreign: string[]}} null if it is of another version
 */
export function unpack(text, ids) {
  const [version, student = "", ...packed] = (text || "1").split(";");
  if (version !== "1") return null;
  const named = new Map(ids.map((id) => [short(id), id]));
  /** @param {string} attempt @param {string} known */
  function tryOf(attempt, known) {
    const [right, given = "", query = ""] = attempt.split(",");
    return { right: right === "1", given, query: query || known };
  }
  const entries = packed
    .map((entry) => entry.split(":"))
    .filter(([key, first]) => named.has(key) && first)
    .map(([key, first, latest]) => {
      const attempt = tryOf(first, "");
      return [named.get(key), latest ? { ...attempt, latest: tryOf(latest, attempt.query) } : attempt];
    });
  return {
    student,
    entries: Object.fromEntries(entries),
    foreign: packed.filter((entry) => !named.has(entry.split(":")[0])),
  };
}
