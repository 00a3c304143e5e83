// The bar at the top of every page: the route with the reader's progress, the glossary and the tools.
import { address, pathOf } from "../lib/addresses.js";
import { button, dialog, el, fill } from "../lib/dom.js";
import { host } from "../lib/host.js";
import { followProgress, selfCheck } from "../quiz/progress.js";
import { openGlossary } from "./glossary.js";
import { lastHomework } from "./memory.js";

/** @typedef {{path: string, title: string, part: string, aside: boolean, questions: string[]}} Stop */

export const joinsClass = () => host.classes && button("Join a class", host.classes.join, { class: "offers-class" });

/**
 * @param {HTMLElement} root
 * @param {{name: string, route: Stop[], tools: Record<string, string>}} data
 * @param {import("./render.js").Life} life
 */
export function showMasthead(root, { name, route, tools }, { signal }) {
  const questions = route.flatMap((stop) => stop.questions);
  /** @param {string} path @param {object} attributes @param {...import("../lib/dom.js").Child} children */
  const link = (path, attributes, ...children) => el("a", { href: address(path), ...attributes }, ...children);
  /** @param {string[]} ids */
  const right = (ids, saved = selfCheck.answers) => ids.filter((id) => saved[id]?.first.right).length;

  const road = route.filter(({ aside }) => !aside);
  const beads = road.map((stop, index) =>
    link(stop.path, { class: index && stop.part !== road[index - 1].part ? "bead break" : "bead", tabindex: -1 }),
  );
  /** @param {string} kind */
  const toHomework = (kind) =>
    lastHomework() && el("a", { class: kind, href: address("check", lastHomework()) }, "My homework");
  const homework = el("span");
  const score = el("span", { class: "score", title: "Right at the first try" });
  followProgress(() => {
    const saved = selfCheck.answers;
    for (const [index, stop] of road.entries()) {
      const done = stop.questions[0] in saved;
      const label = done ? `${stop.title} (question answered)` : stop.title;
      fill(beads[index], { title: label, "aria-label": label, "data-done": done });
    }
    homework.replaceChildren(toHomework("tool") ?? "");
    score.textContent = Object.keys(saved).length ? `${right(questions, saved)}/${questions.length}` : "";
  }, signal);

  function markCurrent() {
    for (const node of root.querySelectorAll("a"))
      fill(node, { "aria-current": !node.search && pathOf(node) === pathOf() ? "page" : null });
  }

  function openContents() {
    /** @param {Stop} stop */
    const entry = ({ path, title, questions: ids }) => {
      const tally = right(ids) ? `${right(ids)} of ${ids.length} right` : "";
      return el("li", {}, link(path, {}, el("span", {}, title), el("small", {}, tally)));
    };
    const parts = [...Map.groupBy(route, ({ part }) => part)].map(([part, stops]) =>
      el("section", {}, el("h3", {}, part), el(stops[0].aside ? "ul" : "ol", {}, ...stops.map(entry))),
    );
    const others = Object.entries(tools).map(([path, title]) => link(path, { class: "button" }, title));
    dialog(
      root,
      "Lessons",
      "contents",
      el("div", { class: "parts" }, ...parts),
      el("p", { class: "row" }, toHomework("button start"), ...others, joinsClass()),
    );
    markCurrent();
  }

  root.append(
    el(
      "nav",
      { "aria-label": "Site" },
      link("", { class: "wordmark" }, name),
      el("div", { class: "beads" }, ...beads),
      button("Lessons", openContents, { class: "quiet", "aria-haspopup": "dialog" }),
      button("Glossary", () => openGlossary(root), { class: "quiet", "aria-haspopup": "dialog" }),
      homework,
      link("check", { class: "tool" }, tools.check, score),
      link("lab", { class: "tool" }, tools.lab),
    ),
  );
  window.addEventListener("popstate", markCurrent, { signal });
  markCurrent();
}
