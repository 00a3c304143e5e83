// The file that a student hands in. The format is in docs/formats.md.
import { isTable } from "../lib/storage.js";

/**
 * @typedef {{right: boolean, given: string, text: string}} Said
 * @typedef {{asked: string, numbers: string, first: Said, latest: Said}} Told one answer
 * @typedef {object} StudentRecord
 * @property {import("./assignment.js").Assignment} assignment
 * @property {import("../quiz/progress.js").Student} student
 * @property {string} saved an ISO time
 * @property {Record<string, Told>} answers by question
 */

const FORMAT = "ridge-walkthrough record";
export const MAX_NAME = 80;
const MAX_BYTES = 500_000;

/**
 * It is all ASCII, so that no editor or mail program can garble a name.
 * @param {StudentRecord["assignment"]} assignment
 * @param {StudentRecord["student"]} student
 * @param {StudentRecord["answers"]} answers
 */
export function writeRecord(assignment, student, answers) {
  const record = { format: FORMAT, version: 1, assignment, student, saved: new Date().toISOString(), answers };
  /** @param {string} unit */
  const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(record, null, 1).replace(/[^\n -~]/g, escaped)}\n`;
}

/** Unlike Blob.text, this heeds the byte order mark of a file that Notepad has saved again. @param {File} file */
function textOf(file) {
  return new Promise((resolve) => {
    const reader = Object.assign(new FileReader(), { onloadend: () => resolve(reader.result) });
    reader.readAsText(file);
  });
}

/** @param {...any} values */
const areText = (...values) => values.every((value) => typeof value === "string");

/** @param {any} record */
function isWhole({ assignment, student, saved, answers }) {
  /** @param {any} said */
  const isSaid = (said) => typeof said?.right === "boolean" && areText(said.given, said.text);
  return (
    Array.isArray(assignment?.questions) &&
    areText(assignment.title, student?.id, student?.name, saved, ...assignment.questions) &&
    !Number.isNaN(Date.parse(saved)) &&
    isTable(answers) &&
    Object.values(answers).every(
      (told) => areText(told?.asked, told?.numbers) && isSaid(told.first) && isSaid(told.latest),
    )
  );
}

/** @param {File} file @returns {Promise<StudentRecord | string>} or what is wrong with it, to follow its name */
export async function readRecord(file) {
  if (/\.zip$/i.test(file.name)) return "is a zip file. Unpack it, and add the files in it.";
  if (file.size > MAX_BYTES) return "is too large to be a record.";
  /** @type {?string} */
  const text = await textOf(file);
  if (text === null) return "could not be opened. If it is a folder, add the files in it.";
  if (!text.trim()) return "is empty.";
  const damaged = "is damaged. Ask the student to save it again.";
  try {
    const record = JSON.parse(text);
    if (record?.format !== FORMAT) return "is not a homework record.";
    if (record.version > 1) return "was saved by a newer version of these lessons.";
    return record.version === 1 && isWhole(record) ? record : damaged;
  } catch {
    return text.includes(FORMAT) ? damaged : "is not a homework record.";
  }
}
