// The self-check as one student's homework: which questions, with which numbers, and the record to hand in.
import { address, toQuery } from "../lib/addresses.js";
import { button, el, plainText, saveAs, setText } from "../lib/dom.js";
import { host } from "../lib/host.js";
import { hash, randomKey } from "../lib/ids.js";
import { noteHomework } from "../page/memory.js";
import { followProgress, Progress } from "../quiz/progress.js";
import { assignmentIn, assignmentQuery, keyOf, PRACTICE, VERSION } from "./assignment.js";
import { MAX_NAME, writeRecord } from "./record.js";

/** @typedef {import("../quiz/question.js").Question} Question */

/**
 * @param {URLSearchParams} query of the link
 * @param {{questions: Question[][], lessons: Record<string, string>}} course with each lesson's title
 * @param {AbortSignal} signal
 * @returns {import("../quiz/check.js").Paper}
 */
export function homeworkPaper(query, course, signal) {
  const assignment = assignmentIn(query);
  const progress = new Progress(keyOf(assignment));
  const known = query.get("homework") === VERSION;
  const questions = assignment.questions.flatMap((id) =>
    course.questions.filter(([first]) => known && first.id === id),
  );
  const title = assignment.title || "Homework";

  /** Cleared progress starts a new student. */
  function student() {
    if (!progress.student) progress.keep({}, { id: randomKey().slice(0, 16), name: "" });
    return progress.student;
  }
  /** Once a question is answered, its numbers stay even if the lesson gains others. @param {Question[]} versions */
  function versionOf(versions) {
    const [{ id }] = versions;
    const asked = versions.findIndex(
      ({ lesson }) => String(toQuery(lesson.state)) === progress.answers[id]?.first.query,
    );
    return asked < 0 ? hash(`${student().id} ${id}`) % versions.length : asked;
  }

  const reading = assignment.lessons
    .filter((path) => Object.hasOwn(course.lessons, path))
    .flatMap((path) => [" · ", el("a", { href: address(path) }, course.lessons[path])]);
  const handing = handIn(assignment, progress, student, () => questions.map((each) => each[versionOf(each)]), signal);
  const note = () => questions.length && noteHomework(location.search.slice(1));
  window.addEventListener("leaving", note, { signal }); // by then the address has the present question
  note();
  return {
    title,
    questions,
    progress,
    versionOf,
    last: ["Hand it in", () => handing.querySelector("input").focus()],
    query: assignmentQuery(assignment),
    above: [
      el("p", { class: "notice" }, faultIn(known, assignment.questions.length, questions.length)),
      reading.length > 0 && el("p", { class: "only-page" }, "First read: ", ...reading.slice(1)),
    ],
    below: [handing],
  };
}

/** What is wrong with a link. @param {boolean} known its version @param {number} named questions @param {number} found */
function faultIn(known, named, found) {
  if (!known) return "This homework link was made by a newer version of these lessons, or is damaged.";
  if (found && found === named) return "";
  const fault = named
    ? `These lessons lack ${named - found} of this link’s questions.`
    : "This link names no questions.";
  return `${fault} It may have been cut short: ask for it again.`;
}

/**
 * @param {import("./assignment.js").Assignment} assignment
 * @param {Progress} progress
 * @param {() => import("../quiz/progress.js").Student} student
 * @param {() => Question[]} asked
 * @param {AbortSignal} signal
 */
function handIn(assignment, progress, student, asked, signal) {
  const status = el("p", { role: "status" });
  const oninput = () => progress.keep({}, { ...student(), name: name.value });
  const name = el("input", { type: "text", maxlength: MAX_NAME, autocomplete: "name", oninput });
  followProgress(() => {
    if (name.value !== (progress.student?.name ?? "")) name.value = progress.student?.name ?? "";
    setText(status, "");
  }, signal);

  function save() {
    if (!name.value.trim()) {
      name.focus();
      return setText(status, "Type your name first, so that your teacher knows whose record it is.");
    }
    const { answers } = progress;
    const given = asked().filter(({ id }) => Object.hasOwn(answers, id));
    const told = Object.fromEntries(given.map((question) => [question.id, inWords(question, answers[question.id])]));
    const filename = `record-${name.value.trim().replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")}.json`;
    saveAs(filename, new Blob([writeRecord(assignment, student(), told)], { type: "application/json" }));
    setText(
      status,
      `Saved as ${filename}, with ${given.length} of ${asked().length} answered. Send that file to your teacher.`,
    );
  }

  const how = host.storage
    ? "Your score goes to the course as you answer. A record is needed only if your teacher asks for one."
    : "Your answers stay in this browser until you save a record and send it. If you share this computer, clear them afterwards.";
  return el(
    "section",
    { class: "hand-in only-page" },
    el("h2", {}, "Hand it in"),
    el("p", {}, how),
    el(
      "p",
      { class: "row" },
      el("label", { class: "row" }, "Your name", name),
      button("Save my record", save, { class: "start" }),
    ),
    status,
    el("p", { class: "aside" }, PRACTICE),
  );
}

/** @param {Question} question @param {import("../quiz/progress.js").Answer} answer @returns {import("./record.js").Told} */
function inWords({ prompt, options, typed, byHand }, { first, latest }) {
  /** @param {import("../quiz/progress.js").Try} attempt */
  function told({ right, given }) {
    const option = !typed && !byHand && options.find(({ key }) => String(key) === given);
    return { right, given, text: option ? plainText(option.text) : given || "as it started" };
  }
  return { asked: plainText(prompt), numbers: first.query, first: told(first), latest: told(latest) };
}
