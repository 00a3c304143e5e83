// The buttons under the figure: Back and Next, a bead for each step, and the tools.
import { button, el, fill, plainText, setText } from "../lib/dom.js";
import { host } from "../lib/host.js";
import { listKeys } from "./keys.js";

export const startsClass = () =>
  host.classes && button("Start a class", host.classes.start, { class: "quiet only-present offers-class" });

/**
 * @param {HTMLElement} root
 * @param {import("./lesson.js").Lesson} lesson
 * @param {import("./keys.js").Commands} commands
 * @param {(index: number) => void} move
 * @param {() => string} link to the present state in the ordinary page
 */
export function buildBar(root, lesson, commands, move, link) {
  const beads = lesson.steps.map(({ headline }, index) => {
    const name = `Step ${index + 1}: ${plainText(headline)}`;
    return button("", () => move(index), { class: "bead", title: name, "aria-label": name });
  });
  const count = el("span", { class: "count" });
  const walk = el(
    "div",
    { class: `walk ${lesson.table ? "only-present" : "not-figure"}`, role: "group", "aria-label": "Steps" },
    button("Back", commands.back),
    !lesson.table && el("div", { class: "beads" }, ...beads, count),
    !lesson.table && button("Next", commands.next, { class: "start" }),
  );
  const onward = el("a", { class: "button only-figure", target: "_blank", rel: "noopener" }, "Open the lesson");
  const point = () => fill(onward, { href: link() });
  const tools = el(
    "div",
    { class: "tools" },
    lesson.question && button("Question", commands.question, { class: "quiet only-present poses" }),
    startsClass(),
    button("Reset", commands.reset, { class: "quiet" }),
    button("Share", commands.share, { class: "quiet not-figure", "aria-haspopup": "dialog" }),
    button("Present", commands.present, { class: "quiet only-page roomy" }),
    button("Keys", () => listKeys(root), { class: "quiet only-present roomy" }),
    button("Exit", commands.exit, { class: "quiet only-present" }),
    fill(onward, { onpointerdown: point, onfocus: point, onclick: point }),
  );

  /** @param {number} index */
  function show(index) {
    for (const [place, bead] of beads.entries()) fill(bead, { "aria-current": place === index ? "step" : null });
    setText(count, `${index + 1} of ${beads.length}`);
    point();
  }
  return { node: el("div", { class: "bar" }, walk, tools), show };
}
