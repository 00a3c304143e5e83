// The teacher's page: set homework, and read what comes back.
import { button, el } from "../lib/dom.js";
import { PRACTICE } from "./assignment.js";
import { buildCollecting } from "./collecting.js";
import { buildSetting } from "./setting.js";

/**
 * @param {HTMLElement} root
 * @param {{title: string, lessons: import("./setting.js").Offered[]}} data
 * @param {import("../page/render.js").Life} life
 */
export function showHomework(root, { title, lessons }, { signal }) {
  const collecting = el("section", {}, el("h2", {}, "Read the records"), ...buildCollecting(lessons, signal));
  const skip = button("I have the records", () => collecting.scrollIntoView());
  window.addEventListener("drop", () => collecting.scrollIntoView(), { signal });
  root.append(
    el("h1", {}, title),
    el("p", { class: "asks" }, "Students open a link, answer, and send you a small file. No one needs an account."),
    el("p", { class: "row" }, el("span", { class: "aside" }, PRACTICE), skip),
    el("section", {}, el("h2", {}, "Set it"), ...buildSetting(lessons)),
    collecting,
  );
  scrollTo(0, 0);
}
