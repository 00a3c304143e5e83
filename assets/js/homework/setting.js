// Where a teacher picks lessons and questions, and gets the link.
import { address, toQuery } from "../lib/addresses.js";
import { el, written } from "../lib/dom.js";
import { host } from "../lib/host.js";
import { Stored } from "../lib/storage.js";
import { copyable } from "../page/share.js";
import { assignmentIn, assignmentQuery, MAX_TITLE } from "./assignment.js";

/** @typedef {{path: string, title: string, questions: {id: string, prompt: string, kind: string}[]}} Offered */

const draft = new Stored("sessionStorage", "setting");

/** @param {Offered[]} lessons */
export function buildSetting(lessons) {
  const before = assignmentIn(new URLSearchParams(draft.read()?.query));
  /** @param {"lessons" | "questions"} name @param {string} value */
  const tick = (name, value) =>
    el("input", { type: "checkbox", name, value, checked: before[name].includes(value) ? "" : null });

  /** A lesson brings its questions with it, and any of them can then be dropped. @param {Offered} lesson */
  function entry({ path, title, questions }) {
    const [own, ticks] = [tick("lessons", path), questions.map(({ id }) => tick("questions", id))];
    const rows = questions.map(({ prompt, kind }, index) =>
      el(
        "label",
        { class: "toggle" },
        ticks[index],
        el("span", {}, written("span", {}, prompt), " ", el("small", {}, kind)),
      ),
    );
    const open = ticks.some((each) => each.checked) ? "" : null;
    const folded = el("details", { open }, el("summary", {}, `${rows.length} questions`), ...rows);
    own.addEventListener("input", () => {
      for (const each of ticks) each.checked = own.checked;
      folded.open = own.checked;
    });
    return el("li", {}, el("label", { class: "toggle" }, own, el("b", {}, title)), folded);
  }

  const title = el("input", { type: "text", maxlength: MAX_TITLE, value: before.title, placeholder: "Week 3" });
  const list = el("ul", { class: "offered" }, ...lessons.map(entry));
  const form = el("div", { oninput: show }, el("label", { class: "row" }, "Title", title), list);
  const outcome = el("div", { class: "outcome" });
  /** Where students reach this site, which may not be where the teacher does. */
  let [site, remark] = [new URL(address(""), location.href).href, ""];

  function show() {
    /** @param {string} name */
    const ticked = (name) => [...list.querySelectorAll(`[name=${name}]:checked`)].map(({ value }) => value);
    const assignment = { title: title.value.trim(), lessons: ticked("lessons"), questions: ticked("questions") };
    const query = toQuery(assignmentQuery(assignment));
    draft.write({ query: String(query) });
    const count = assignment.questions.length;
    if (!count) return outcome.replaceChildren(el("p", {}, "Tick a lesson or a question, and its link appears here."));
    const own = address("check", query);
    outcome.replaceChildren(
      el(
        "p",
        {},
        el("b", {}, `${count} question${count > 1 ? "s" : ""}. `),
        el("a", { href: own }, "See it as a student"),
        ` ${remark}`,
      ),
      copyable("link", new URL(own, site).href),
    );
  }

  host.share(site).then(([offer]) => {
    [site, remark] = offer ? [offer.link, offer.remark ?? ""] : [site, "Only this computer can open this address."];
    remark ||= site.startsWith(location.origin) ? "" : "This address works only on this network, while the app runs.";
    show();
  }, show);
  show();
  return [form, outcome];
}
