// The page that a course system opens. It holds the SCORM 1.2 session, and stands in for the browser's storage to the
// site in its frame. So progress follows the student, and a reload of the site does not end the session.
import { assignmentIn, keyOf } from "../../homework/assignment.js";
import { answersIn } from "../../quiz/progress.js";
import { pack, unpack } from "./suspend.js";

/** As hosts/static/scorm.py writes it. @type {{start: string, questions: string[]}} */
const { start, questions } = JSON.parse(document.getElementById("data").textContent);
const query = new URLSearchParams(start.split("?")[1]);
const PROGRESS = `localStorage ridge-walkthrough.${query.has("homework") ? keyOf(assignmentIn(query)) : "progress"}`;
const PLACE = "localStorage ridge-walkthrough.place";
const UNREACHED =
  "The course system has not answered, so your work is not being recorded. Open this again from your course.";

/** @param {string} words */
function warn(words) {
  Object.assign(document.querySelector("[role=alert]"), { textContent: words, hidden: !words });
}

/** The standard's search: up through the frames, and then through those of the window that opened this one. */
function findApi() {
  for (const first of [window, top.opener]) {
    for (let at = first; at; at = at === at.parent ? null : at.parent) {
      try {
        if (at.API) return at.API;
      } catch {} // a frame of another origin
    }
  }
}

const api = findApi();
const begun = String(api?.LMSInitialize("")) === "true";
const began = Date.now();
/** @param {string} name @returns {string} */
const get = (name) => (begun ? String(api.LMSGetValue(name) ?? "") : "");
const resumed = unpack(get("cmi.suspend_data"), questions);

/** @param {Record<string, string>} values */
function report(values) {
  if (!begun || !resumed) return;
  const replies = [...Object.entries(values).map(([name, value]) => api.LMSSetValue(name, value)), api.LMSCommit("")];
  warn(replies.every((reply) => String(reply) === "true") ? "" : UNREACHED);
}

/** The score is the share of all the questions that were right at the first try. @param {string} text as stored */
function reportProgress(text) {
  const stored = JSON.parse(text);
  const answers = answersIn(stored.answers ?? {});
  const given = questions.filter((id) => Object.hasOwn(answers, id));
  const score = Math.round((100 * given.filter((id) => answers[id].first.right).length) / questions.length);
  const packed = pack(stored.student?.id ?? "", answers, resumed?.foreign ?? []);
  if (packed === get("cmi.suspend_data")) return; // only the name has changed
  report({
    "cmi.suspend_data": packed,
    "cmi.core.score.raw": given.length || get("cmi.core.score.raw") ? String(score) : "",
    "cmi.core.lesson_status": given.length === questions.length ? "completed" : "incomplete",
  });
}

/** @type {Map<string, string>} */
const items = new Map();
const [path, step] = get("cmi.core.lesson_location").split("/");
if (step) items.set(PLACE, JSON.stringify({ version: 1, last: { path, step } }));
const student = resumed?.student ? { id: resumed.student, name: get("cmi.core.student_name") } : undefined;
items.set(PROGRESS, JSON.stringify({ version: 1, student, answers: resumed?.entries ?? {} }));

/** @type {import("../../lib/host.js").Host["storage"]} */
const storage = (where) => ({
  getItem: (key) => items.get(`${where} ${key}`) ?? null,
  setItem(key, text) {
    const name = `${where} ${key}`;
    if (items.get(name) === text) return;
    items.set(name, text);
    if (name === PROGRESS) reportProgress(text);
    if (name !== PLACE) return;
    const { last } = JSON.parse(text);
    if (begun) api.LMSSetValue("cmi.core.lesson_location", `${last.path}/${last.step}`); // committed with the next report
  },
});

if (!begun) warn(UNREACHED);
else if (!resumed)
  warn(
    "Your progress was saved by a newer version of this package. It is left untouched, so new work is not recorded.",
  );
const fresh = get("cmi.core.lesson_status") === "not attempted";
report({
  "cmi.core.score.min": "0",
  "cmi.core.score.max": "100",
  "cmi.core.exit": "suspend",
  ...(fresh && { "cmi.core.lesson_status": "incomplete" }),
});
window.addEventListener("pagehide", () => {
  if (!begun) return;
  api.LMSSetValue("cmi.core.session_time", new Date(Date.now() - began).toISOString().slice(11, 19));
  api.LMSFinish("");
});
Object.assign(document.querySelector("iframe"), { storage, src: start });
