// The bar at the top of every page: the route with the reader's progress, the glossary and the tools.
import { button, dialog, el, fill } from "./dom.js";
import { openGlossary } from "./glossary.js";
import { answers, followProgress } from "./progress.js";
import { address, site } from "./site.js";

/**
 * @param {HTMLElement} root
 * @param {{current: string, name: string, route: import("./site.js").Stop[], tools: Record<string, string>}} data
 * @param {import("./slot.js").Host} host
 */
export default function (root, { current, name, route, tools }, { signal }) {
  site.route = route;
  const lessons = route.filter((stop) => stop.part);
  const questions = lessons.flatMap((stop) => stop.questions);
  const link = (path, attributes, ...children) =>
    el("a", { href: address(path), "aria-current": path === current ? "page" : null, ...attributes }, ...children);
  const right = (ids, saved = answers()) => ids.filter((id) => saved[id]?.right).length;

  const beads = lessons.map((stop, index) =>
    link(stop.path, { class: index && stop.part !== lessons[index - 1].part ? "bead break" : "bead", tabindex: -1 }),
  );
  const score = el("span", { class: "score" });
  followProgress(() => {
    const saved = answers();
    for (const [index, stop] of lessons.entries()) {
      const done = right(stop.questions.slice(0, 1), saved) > 0;
      const label = done ? `${stop.title} (question answered)` : stop.title;
      fill(beads[index], { title: label, "aria-label": label, "data-done": done });
    }
    score.textContent = Object.keys(saved).length ? `${right(questions, saved)}/${questions.length}` : "";
  }, signal);

  function openContents() {
    const entry = (stop) => {
      const tally = right(stop.questions) ? `${right(stop.questions)} of ${stop.questions.length} right` : "";
      return el("li", {}, link(stop.path, {}, el("span", {}, stop.title), el("small", {}, tally)));
    };
    const parts = [...new Set(lessons.map((stop) => stop.part))].map((part) =>
      el("section", {}, el("h3", {}, part), el("ol", {}, ...lessons.filter((stop) => stop.part === part).map(entry))),
    );
    const others = Object.entries(tools).map(([path, title]) => link(path, { class: "button" }, title));
    dialog(root, "Lessons", "contents", el("div", { class: "parts" }, ...parts), el("p", { class: "row" }, ...others));
  }

  root.append(
    el(
      "nav",
      { "aria-label": "Site" },
      link("", { class: "wordmark" }, name),
      el("div", { class: "beads" }, ...beads),
      button("Lessons", openContents, { class: "quiet", "aria-haspopup": "dialog" }),
      button("Glossary", () => openGlossary(root), { class: "quiet", "aria-haspopup": "dialog" }),
      ...Object.entries(tools).map(([path, title]) => link(path, { class: "tool" }, title, path === "check" && score)),
    ),
  );
}
