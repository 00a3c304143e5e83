// A question that is answered with a number. Python has worked out the answer.
import { typeset } from "../controls/values.js";
import { el, setText, written } from "../lib/dom.js";
import { optionThatIs, showReply } from "./question.js";

const NUMBER = String.raw`[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?`;
const ANSWER = new RegExp(`^(${NUMBER})(?:/(${NUMBER}))?$`, "i");

/** A comma is a decimal point, since no answer reaches a thousand. @param {string} text @returns {number} or NaN */
function readNumber(text) {
  const [, ...parts] =
    ANSWER.exec(
      text
        .normalize("NFKC")
        .replace(/[−–]/g, "-")
        .replace(/\s*([-+/])\s*/g, "$1")
        .trim(),
    ) ?? [];
  const [top, bottom] = [parts[0], parts[1] ?? "1"].map((part) => Number(part?.replace(",", ".")));
  return Number((top / bottom).toPrecision(7));
}

/** @param {import("./question.js").Question} question @param {{onanswer?: import("./question.js").OnAnswer, typed?: string}} how */
export function buildTyped(question, { onanswer, typed = "" }) {
  const { answer, within } = question.typed;
  const reply = el("p", { class: "reply", "aria-live": "polite" });
  // A phone's number pad has no minus.
  const field = el("input", {
    type: "text",
    autocomplete: "off",
    size: 9,
    value: typed,
    oninput: () => reply.replaceChildren(),
  });

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    const number = readNumber(field.value);
    if (!Number.isFinite(number)) return setText(reply, "That is not a number. Type one such as 0.5, 0,5 or −1/2.");
    const right = Math.abs(number - answer) <= within * (1 + 1e-9);
    field.value = typeset(number);
    showReply(reply, optionThatIs(question, right), onanswer?.(right, String(number)));
  }

  const label = el("label", { class: "row" }, `Your answer, to within ${within}`, field);
  const form = el("form", { class: "row", onsubmit }, label, el("button", {}, "Check it"));
  const node = el("div", { class: "asked" }, written("p", { class: "prompt" }, question.prompt), form, reply);
  return { node, reveal: () => reply.replaceChildren(written("span", {}, optionThatIs(question, true).reply)) };
}
