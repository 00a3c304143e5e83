// Where a teacher drops the class's records, and the tables that come of them. Nothing leaves the browser.
import { saveCsv } from "../lib/csv.js";
import { button, el, fill, plainText } from "../lib/dom.js";
import { commonestWrong, countOf, gradeRows, sortOut, toldOf } from "./marking.js";
import { readRecord } from "./record.js";

const MAX_FILES = 2000;

/** They outlast a visit to another page. @type {import("./marking.js").Handed[]} */
let handed = [];

/** @param {string} caption @param {(string | Node)[]} headings @param {(string | Node)[][]} rows */
function table(caption, headings, rows) {
  const head = el("tr", {}, ...headings.map((each) => el("th", { scope: "col" }, each)));
  const body = rows.map(([name, ...cells]) =>
    el("tr", {}, el("th", { scope: "row" }, name), ...cells.map((cell) => el("td", {}, cell))),
  );
  const scrolling = { class: "scrolling", role: "region", "aria-label": caption, tabindex: 0 };
  return [
    el("h3", {}, caption),
    el("div", scrolling, el("table", {}, el("thead", {}, head), el("tbody", {}, ...body))),
  ];
}

/** @param {import("./record.js").Told} [told] */
function markOf(told) {
  if (!told) return el("span", { title: "Not answered" }, "·");
  const { asked, first, latest } = told;
  const mark = [first.right, latest.right].map((right) => (right ? "✓" : "✕"));
  const title = `${asked}\nFirst: ${first.text}\nLatest: ${latest.text}`;
  return el("span", { title }, first.right === latest.right ? mark[0] : mark.join(""));
}

/** @param {import("./record.js").StudentRecord[]} records @param {Map<string, string>} prompts by question */
function tables(records, prompts) {
  const ids = records[0].assignment.questions;
  const students = records.map((record) => {
    const answers = ids.map((id) => toldOf(record, id));
    const { first, latest } = countOf(answers);
    return [
      el("bdi", {}, record.student.name),
      `${first}/${ids.length}`,
      `${latest}/${ids.length}`,
      ...answers.map(markOf),
    ];
  });
  const questions = ids.map((id, index) => {
    const answers = records.map((record) => toldOf(record, id));
    const { given, first, latest } = countOf(answers);
    const wrong = commonestWrong(answers).map(({ text, count }) =>
      el("li", {}, el("b", {}, count === 1 ? "1 student: " : `${count} students: `), text),
    );
    const asked = [...new Set(answers.filter(Boolean).map((told) => told.asked))];
    const words =
      (asked[0] ?? prompts.get(id) ?? id) + (asked.length > 1 ? " (Each student has their own numbers.)" : "");
    return [`${index + 1}. ${words}`, ...[given, first, latest].map(String), el("ul", {}, ...wrong)];
  });
  const right = ["Right at first", "Right in the end"];
  return [
    ...table("By student", ["Student", ...right, ...ids.map((_, index) => String(index + 1))], students),
    el(
      "p",
      { class: "aside" },
      "✕✓ was missed at first and is right now. Point at a mark for the question and the answers.",
    ),
    ...table("By question", ["Question", "Answered", ...right, "Commonest wrong first answers"], questions),
  ];
}

/** @param {import("./setting.js").Offered[]} lessons @param {AbortSignal} signal */
export function buildCollecting(lessons, signal) {
  const prompts = new Map(
    lessons.flatMap(({ questions }) => questions.map(({ id, prompt }) => [id, plainText(prompt)])),
  );
  const [notes, results] = [el("div", { role: "status" }), el("div", { class: "marks" })];
  /** @type {string | undefined} */
  let wanted;

  /** @param {File[]} files */
  async function add(files) {
    if (handed.length + files.length > MAX_FILES)
      return show(`That would make over ${MAX_FILES} files, so none was added.`);
    const read = await Promise.all(
      files.map(async (file) => ({ filename: file.name, record: await readRecord(file) })),
    );
    handed = [...handed, ...read];
    show();
  }

  /** @param {...string} problems */
  function show(...problems) {
    const { key, records, remarks, assignments } = sortOut(handed, wanted);
    const said = [...problems, ...remarks].map((text) => el("li", {}, text));
    notes.replaceChildren(
      ...(handed.length ? [el("p", {}, el("b", {}, `${records.length} of ${handed.length} files count.`))] : []),
      ...(said.length ? [el("ul", { class: "notice" }, ...said)] : []),
    );
    const options = assignments.map((each) =>
      el(
        "option",
        { value: each.key, selected: each.key === key ? "" : null },
        `${each.title || "Homework"} (${each.questions.length} questions)`,
      ),
    );
    const picker = el("select", { "aria-label": "The assignment", onchange: choose }, ...options);
    function choose() {
      wanted = picker.value;
      show();
      results.querySelector("select").focus();
    }
    const save = () => saveCsv("homework.csv", gradeRows(records, records[0].assignment.questions));
    function forget() {
      handed = [];
      show();
    }
    const tools = [options.length > 0 && picker, records.length > 0 && button("Save as CSV", save, { class: "start" })];
    results.replaceChildren();
    if (handed.length)
      fill(results, {}, [el("p", { class: "row" }, ...tools, button("Start again", forget, { class: "quiet" }))]);
    if (records.length) results.append(...tables(records, prompts));
  }

  function onchange() {
    add([...chooser.files]);
    chooser.value = ""; // so that choosing the same file again is noticed
  }
  const chooser = el("input", { type: "file", multiple: "", onchange });
  /** @param {DragEvent} event */
  function ondrag(event) {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") add([...event.dataTransfer.files]);
  }
  window.addEventListener("dragover", ondrag, { signal });
  window.addEventListener("drop", ondrag, { signal });
  show();
  const drop = el(
    "label",
    { class: "drop" },
    "Drop the class’s records anywhere on this page, or choose them",
    chooser,
  );
  return [
    drop,
    el("p", { class: "aside" }, "They are read in this browser, and go nowhere else. A reload forgets them."),
    notes,
    results,
  ];
}
