// A question that is answered by moving one control of a live figure. The scene says whether the goal is met.
import { Values } from "../controls/values.js";
import { buildWidgets } from "../controls/widgets.js";
import { Figure } from "../figure/figure.js";
import { button, el, written } from "../lib/dom.js";
import { showReply } from "./question.js";

/**
 * @param {import("./question.js").Question} question
 * @param {{onanswer?: import("./question.js").OnAnswer, changes: import("../lib/host.js").State}} how
 * @param {AbortSignal} signal
 */
export function buildByHand({ prompt, options, byHand }, { onanswer, changes }, signal) {
  const values = new Values(byHand.opening.controls, byHand.offer, changes);
  const figure = new Figure(byHand.opening, values, signal);
  const reply = el("p", { class: "reply", "aria-live": "polite" });
  /** @param {boolean} right */
  const option = (right) => options.find((each) => each.right === right);

  function judge() {
    if (!figure.requests.idle) figure.addEventListener("painted", judge, { once: true });
    else showReply(reply, option(figure.parts.done), onanswer?.(figure.parts.done));
  }
  values.addEventListener("input", () => reply.replaceChildren());

  const node = el(
    "div",
    { class: "asked" },
    written("p", { class: "prompt" }, prompt),
    figure.node,
    figure.announcer,
    buildWidgets(values).main,
    el("p", {}, button("That is my answer", judge)),
    reply,
  );
  return { node, values, reveal: () => reply.replaceChildren(written("span", {}, option(true).reply)) };
}
