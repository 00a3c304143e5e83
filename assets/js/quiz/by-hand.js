// A question that is answered by moving one control of a live figure. The scene says whether the goal is met.
import { Values } from "../controls/values.js";
import { buildWidgets } from "../controls/widgets.js";
import { Figure } from "../figure/figure.js";
import { toQuery } from "../lib/addresses.js";
import { button, el, written } from "../lib/dom.js";
import { unclaimed } from "../page/stage.js";
import { optionThatIs, showReply } from "./question.js";

/**
 * @param {import("./question.js").Question} question
 * @param {{onanswer?: import("./question.js").OnAnswer, changes: import("../lib/host.js").State}} how
 * @param {AbortSignal} signal
 */
export function buildByHand(question, { onanswer, changes }, signal) {
  const { prompt, byHand } = question;
  const values = new Values(byHand.opening.controls, byHand.offer, changes);
  const figure = new Figure(byHand.opening, values, signal);
  const reply = el("p", { class: "reply", "aria-live": "polite" });
  const answer = written("span", {}, optionThatIs(question, true).reply);

  function judge() {
    if (!figure.requests.idle) figure.addEventListener("painted", judge, { once: true });
    else
      showReply(
        reply,
        optionThatIs(question, figure.parts.done),
        onanswer?.(figure.parts.done, String(toQuery(values.changes))),
      );
  }
  values.addEventListener("input", () => reply.replaceChildren());

  const node = el(
    "div",
    { class: "asked" },
    written("p", { class: "prompt" }, prompt),
    figure.node,
    figure.announcer,
    buildWidgets(values).main,
    el(
      "p",
      {},
      button("That is my answer", () => unclaimed("answering") && judge(), { class: "verdict" }),
    ),
    reply,
  );
  return {
    node,
    prompt,
    figure,
    clear: () => reply.replaceChildren(),
    told: () => answer.isConnected,
    reveal() {
      reply.replaceChildren(answer);
      reply.scrollIntoView({ block: "nearest" });
    },
  };
}
