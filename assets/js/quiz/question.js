// A question whose every option has its own reply.
import { address, toQuery } from "../lib/addresses.js";
import { button, el, fill, written } from "../lib/dom.js";
import { answers, record, trouble } from "./progress.js";

/**
 * @typedef {{text: string, reply: string, right: boolean}} Option in HTML, as is the prompt
 * @typedef {{prompt: string, options: Option[]}} Choices
 * @typedef {object} Behind
 * @property {string} id
 * @property {{path: string, title: string, state: import("../lib/host.js").State}} lesson
 * @property {{offer: import("../controls/values.js").Offer, opening: import("../figure/figure.js").Opening}} [byHand]
 * @typedef {Choices & Behind} Question
 * @typedef {(right: boolean, index?: number) => string | void} OnAnswer may return a remark to go under the reply
 */

/** @param {import("./progress.js").Answer} answer @returns {string} */
export function standing({ first, latest }) {
  const [then, now] = [first, latest].map(({ right }) => (right ? "right" : "missed"));
  return `First try: ${then}.${first.right && latest.right ? "" : ` Latest: ${now}.`}`;
}

/**
 * Keeps the answers of one attempt, up to a right one. After that the reader is only reading the other replies.
 * @param {Question} question
 * @returns {OnAnswer}
 */
export function scorer({ id, lesson }) {
  let solved = false;
  return (right) => {
    const again = id in answers();
    if (!solved) record(id, { right, query: String(toQuery(lesson.state)) });
    solved ||= right;
    return `${again ? standing(answers()[id]) : ""} ${trouble()}`.trim();
  };
}

/** @param {HTMLElement} place @param {Option} option @param {string | void} remark */
export function showReply(place, { right, reply }, remark) {
  place.replaceChildren(el("strong", {}, right ? "Right. " : "Not quite. "), written("span", {}, reply));
  if (remark) place.append(el("small", {}, remark));
}

/** A link to the state behind a question. @param {Question} question @param {string} text @param {string} [query] */
export function pictureLink({ lesson }, text, query) {
  return el("a", { href: address(lesson.path, query || toQuery(lesson.state)) }, text);
}

/** @param {Choices} question @param {{onanswer?: OnAnswer, picked?: number[]}} how `picked` shows earlier answers */
export function buildQuestion({ prompt, options }, { onanswer, picked = [] }) {
  const reply = el("p", { class: "reply", "aria-live": "polite" });
  /** @param {number} index @param {string | void} [remark] */
  function show(index, remark) {
    fill(buttons[index], { "data-verdict": options[index].right ? "right" : "wrong" });
    showReply(reply, options[index], remark);
  }
  /** @param {number} index */
  function pick(index) {
    show(index, onanswer?.(options[index].right, index));
    reply.scrollIntoView({ block: "nearest" });
  }
  const buttons = options.map(({ text }, index) =>
    fill(
      button("", () => pick(index), { class: "option" }),
      {},
      [written("span", {}, text)],
    ),
  );
  for (const index of picked) if (options[index]) show(index);
  const group = { class: "asked", role: "group", "aria-label": "Question" };
  return {
    node: /** @type {HTMLElement} */ (el("div", group, written("p", { class: "prompt" }, prompt), ...buttons, reply)),
    show,
    reveal: () => pick(options.findIndex(({ right }) => right)),
    clear() {
      for (const each of buttons) fill(each, { "data-verdict": null });
      reply.replaceChildren();
    },
  };
}
