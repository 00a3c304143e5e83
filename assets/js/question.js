// A question whose every option has its own reply. Only the first answer counts toward the score.
import { button, el, fill } from "./dom.js";
import { answers, saveAnswers } from "./progress.js";
import { address, toQuery } from "./site.js";

/**
 * @typedef {{text: string, reply: string, right: boolean}} Option
 * @typedef {object} Question
 * @property {string} id
 * @property {string} prompt
 * @property {Option[]} options for a question with a goal: the right one, then the wrong one
 * @property {{path: string, title: string, state: import("./site.js").State}} lesson
 * @property {{control: string, ranges: [number, number][], figure: import("./figure.js").Opening}} [goal]
 */

/** @param {Question} question @param {boolean} right */
export function score({ id, lesson }, right) {
  saveAnswers({ [id]: { right, query: String(toQuery(lesson.state)) }, ...answers() });
}

/** @param {HTMLElement} place @param {Option} option */
export function showReply(place, { right, reply }) {
  place.replaceChildren(el("strong", {}, right ? "Right. " : "Not quite. "), reply);
}

/** A link to the state behind a question. @param {Question} question @param {string} text @param {string} [query] */
export function pictureLink({ lesson }, text, query = toQuery(lesson.state)) {
  return el("a", { href: address(lesson.path, query), "data-exact": "" }, text);
}

/**
 * @param {Question} question
 * @param {{scored: boolean}} how
 * @returns {{node: HTMLElement, reveal: () => void}}
 */
export function buildQuestion(question, { scored }) {
  const reply = el("p", { class: "reply", "aria-live": "polite" });
  const pick = (index) => {
    const option = question.options[index];
    fill(buttons[index], { "data-verdict": option.right ? "right" : "wrong" });
    showReply(reply, option);
    if (scored) score(question, option.right);
  };
  const buttons = question.options.map(({ text }, index) => button(text, () => pick(index), { class: "option" }));
  return {
    node: el(
      "div",
      { class: "asked", role: "group", "aria-label": "Question" },
      el("p", { class: "prompt" }, question.prompt),
      ...buttons,
      reply,
    ),
    reveal: () => pick(question.options.findIndex(({ right }) => right)),
  };
}

/**
 * The question at the end of a lesson.
 * @param {HTMLElement} root
 * @param {Question} question
 */
export default function (root, question) {
  root.append(el("h2", {}, "What do you predict?"), buildQuestion(question, { scored: true }).node);
}
