// A question whose every option has its own reply.
import { address, toQuery } from "../lib/addresses.js";
import { button, el, fill, written } from "../lib/dom.js";
import { unclaimed } from "../page/stage.js";

/**
 * @typedef {{text: string, reply: string, right: boolean, key: number}} Option in HTML, as is the prompt. Its key
 *   is its place in the lesson's file
 * @typedef {{prompt: string, options: Option[]}} Choices
 * @typedef {object} Behind
 * @property {string} id
 * @property {{path: string, title: string, state: import("../lib/host.js").State}} lesson
 * @property {{offer: import("../controls/values.js").Offer, opening: import("../figure/figure.js").Opening}} [byHand]
 * @property {{answer: number, within: number}} [typed]
 * @typedef {Choices & Behind} Question
 * @typedef {(right: boolean, given: string, index?: number) => string | void} OnAnswer may return a remark to go under the reply
 */

/** @param {import("./progress.js").Answer} answer @returns {string} */
export function standing({ first, latest }) {
  const [then, now] = [first, latest].map(({ right }) => (right ? "right" : "missed"));
  return `First try: ${then}.${first.right && latest.right ? "" : ` Latest: ${now}.`}`;
}

/**
 * Keeps the answers of one attempt, up to a right one. After that the reader is only reading the other replies.
 * @param {Question} question
 * @param {import("./progress.js").Progress} progress
 * @returns {OnAnswer}
 */
export function scorer({ id, lesson }, progress) {
  let solved = false;
  return (right, given) => {
    const again = id in progress.answers;
    if (!solved) progress.record(id, { right, query: String(toQuery(lesson.state)), given });
    solved ||= right;
    return `${again ? standing(progress.answers[id]) : ""} ${progress.trouble}`.trim();
  };
}

/** Of a question with no options to pick, for its two replies. @param {Choices} question @param {boolean} right */
export const optionThatIs = ({ options }, right) => options.find((each) => each.right === right);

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
    show(index, onanswer?.(options[index].right, String(options[index].key), index));
    reply.scrollIntoView({ block: "nearest" });
  }
  const buttons = options.map(({ text }, index) =>
    fill(
      button("", () => unclaimed("answering", index) && pick(index), { class: "option" }),
      {},
      [written("span", {}, text)],
    ),
  );
  for (const index of picked) if (options[index]) show(index);
  const group = { class: "asked", role: "group", "aria-label": "Question" };
  return {
    node: /** @type {HTMLElement} */ (el("div", group, written("p", { class: "prompt" }, prompt), ...buttons, reply)),
    prompt,
    choices: options,
    buttons,
    show,
    reveal: () => pick(options.findIndex(({ right }) => right)),
    told: () => buttons.some((each) => each.matches("[data-verdict=right]")),
    clear() {
      for (const each of buttons) fill(each, { "data-verdict": null });
      reply.replaceChildren();
    },
  };
}
