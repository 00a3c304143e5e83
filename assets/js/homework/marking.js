// A class's records, sorted and counted: which of them count, and how each student and each question fared.
import { keyOf } from "./assignment.js";

/**
 * @typedef {import("./record.js").StudentRecord} StudentRecord
 * @typedef {{filename: string, record: StudentRecord | string}} Handed the string says what is wrong with the file
 */

const COMMONEST = 3;

/** @param {string} name */
const plainName = (name) => name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();

/**
 * One assignment's records, with the latest of each student's, and a sentence on every file that needs one.
 * @param {Handed[]} files
 * @param {string} [wanted] the assignment's key; by default, that with the most records
 */
export function sortOut(files, wanted) {
  /** @type {string[]} */
  const remarks = [];
  /** @type {(StudentRecord & {filename: string})[]} */
  const sound = [];
  for (const { filename, record } of files) {
    if (typeof record === "string") remarks.push(`“${filename}” ${record}`);
    else sound.push({ ...record, filename });
  }
  const piles = [...Map.groupBy(sound, ({ assignment }) => keyOf(assignment))].sort(
    ([, a], [, b]) => b.length - a.length,
  );
  const [key, pile = []] = piles.find(([each]) => each === wanted) ?? piles[0] ?? [];
  for (const { filename, assignment } of sound.filter((each) => !pile.includes(each)))
    remarks.push(`“${filename}” is for another assignment, “${assignment.title || "Homework"}”, and is left out.`);

  const latestFirst = pile.toSorted((a, b) => Date.parse(b.saved) - Date.parse(a.saved));
  const attempts = [...Map.groupBy(latestFirst, ({ student }) => student.id).values()];
  for (const [kept, ...others] of attempts) {
    for (const { filename, student } of others) {
      const renamed = student.name === kept.student.name ? "" : `, under the name ${student.name}`;
      remarks.push(`“${filename}” repeats “${kept.filename}”${renamed}. Only the latest save counts.`);
    }
  }
  const records = attempts.map(([kept]) => kept).sort((a, b) => a.student.name.localeCompare(b.student.name));
  for (const alike of Map.groupBy(records, ({ student }) => plainName(student.name)).values()) {
    const names = alike.map(({ filename }) => `“${filename}”`).join(" and ");
    if (alike.length > 1)
      remarks.push(`${names} have the same name: two students, or one who started again. Each counts.`);
  }
  return {
    key,
    records,
    remarks,
    assignments: piles.map(([each, [{ assignment }]]) => ({ key: each, ...assignment })),
  };
}

/** @param {StudentRecord} record @param {string} id @returns {import("./record.js").Told | undefined} */
export const toldOf = ({ answers }, id) => (Object.hasOwn(answers, id) ? answers[id] : undefined);

/** @param {(import("./record.js").Told | undefined)[]} answers of one student, or to one question */
export function countOf(answers) {
  const given = answers.filter(Boolean);
  const [first, latest] = [given.filter((told) => told.first.right), given.filter((told) => told.latest.right)];
  return { given: given.length, first: first.length, latest: latest.length };
}

/**
 * At the first try. An option is the same mistake whatever its numbers, and a typed number only with the same ones.
 * @param {(import("./record.js").Told | undefined)[]} answers to one question
 * @returns {{text: string, count: number}[]}
 */
export function commonestWrong(answers) {
  const wrong = answers.filter((told) => told && !told.first.right);
  /** @param {import("./record.js").Told} told */
  const isOption = ({ first }) => first.given !== first.text;
  const groups = Map.groupBy(wrong, (told) =>
    isOption(told) ? told.first.given : `${told.first.given} ${told.numbers}`,
  );
  const varies = new Set(answers.filter(Boolean).map(({ numbers }) => numbers)).size > 1;
  return [...groups.values()]
    .sort((a, b) => b.length - a.length)
    .slice(0, COMMONEST)
    .map(([{ first, numbers }, ...more]) => ({
      text: first.text + (varies ? ` (with ${numbers.replaceAll("&", ", ").replaceAll("_", " ")})` : ""),
      count: 1 + more.length,
    }));
}

/** A row for each student. @param {StudentRecord[]} records @param {string[]} ids @returns {(string | number | boolean)[][]} */
export function gradeRows(records, ids) {
  const each = ["first right", "first answer", "latest right", "latest answer", "numbers"];
  const headings = ["student", "saved", "questions", "answered", "right at first", "right in the end"];
  const rows = records.map((record) => {
    const answers = ids.map((id) => toldOf(record, id));
    const { given, first, latest } = countOf(answers);
    const cells = answers.flatMap((told) =>
      told
        ? [told.first.right, told.first.text, told.latest.right, told.latest.text, told.numbers]
        : each.map(() => ""),
    );
    return [record.student.name, record.saved, ids.length, given, first, latest, ...cells];
  });
  return [[...headings, ...ids.flatMap((id) => each.map((what) => `${id}: ${what}`))], ...rows];
}
