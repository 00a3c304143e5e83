// The self-check's score: the tally, a chip for each question, and a way back to the picture behind each miss.
import { button, dialog, el, fill, setText } from "../lib/dom.js";
import { pictureLink, standing } from "./question.js";

/**
 * @param {HTMLElement} root
 * @param {import("./check.js").Paper} paper
 * @param {(index: number) => void} open
 */
export function buildBoard(root, { questions, progress }, open) {
  const firsts = questions.map(([question]) => question);
  const chips = firsts.map((_, index) => button(String(index + 1), () => open(index)));
  const tally = el("p", { class: "tally", role: "status" });
  const notice = el("p", { class: "notice" });
  const misses = el("section", { class: "misses" });

  /** @param {string} current the id of the question on show */
  function show(current) {
    const saved = progress.answers;
    const given = firsts.map(({ id }) => saved[id]).filter(Boolean);
    for (const [index, { id }] of firsts.entries()) {
      const { first, latest } = saved[id] ?? {};
      const verdict = !first ? "open" : !latest.right ? "wrong" : first.right ? "right" : "mended";
      const label = `Question ${index + 1}. ${first ? standing(saved[id]) : "Open."}`;
      fill(chips[index], {
        "data-verdict": verdict,
        "aria-label": label,
        title: label,
        "aria-current": id === current,
      });
    }
    const [atFirst, now] = [given.filter(({ first }) => first.right), given.filter(({ latest }) => latest.right)];
    setText(
      tally,
      `First try: ${atFirst.length} right, ${given.length - atFirst.length} missed. ` +
        `Latest: ${now.length} right. ${firsts.length - given.length} to go.`,
    );
    setText(notice, progress.trouble);
    const rows = firsts.flatMap((question, index) => {
      const miss = [saved[question.id]?.latest, saved[question.id]?.first].find((each) => each?.right === false);
      return miss
        ? el("li", {}, `Question ${index + 1}: `, pictureLink(question, question.lesson.title, miss.query))
        : [];
    });
    misses.replaceChildren(
      ...(rows.length ? [el("h2", {}, "The picture behind each miss"), el("ul", {}, ...rows)] : []),
    );
  }

  function clear() {
    const confirm = () => {
      progress.clear();
      box.close();
      open(0);
    };
    const warning = el("p", {}, "Your answers to these questions will be forgotten.");
    const box = dialog(root, "Clear your progress?", "confirm", warning, button("Clear it", confirm));
  }

  const node = el(
    "div",
    { class: "board only-page" },
    el("div", { class: "row" }, tally, button("Clear my progress", clear, { class: "quiet" })),
    notice,
    el("div", { class: "chips", role: "group", "aria-label": "All questions" }, ...chips),
    misses,
  );
  return { node, show };
}
