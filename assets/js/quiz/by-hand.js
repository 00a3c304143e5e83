// A question that is answered by moving one control of a live figure. The scene says whether the goal is met.
import { Values } from "../controls/values.js";
import { buildWidgets } from "../controls/widgets.js";
import { Figure } from "../figure/figure.js";
import { drawForPaper } from "../figure/printing.js";
import { toQuery } from "../lib/addresses.js";
import { button, el, written } from "../lib/dom.js";
import { unclaimed } from "../page/stage.js";
import { optionThatIs, showReply } from "./question.js";

const WAITING = "Not counted yet. Stay on this question: your answer is checked as soon as the picture has loaded.";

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

  let presses = 0;
  /** It is of the values at the press. Changing them before the verdict takes the answer back. */
  async function judge() {
    const [press, given] = [++presses, values.changes];
    const stands = () => press === presses && given === values.changes;
    await figure.caughtUp(() => stands() && reply.replaceChildren(WAITING));
    if (!stands()) return;
    const { error, parts } = figure;
    if (error) reply.replaceChildren(`Not counted, because ${error}.`);
    else showReply(reply, optionThatIs(question, parts.done), onanswer?.(parts.done, String(toQuery(given))));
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
  drawForPaper(() => [{ under: figure.node, values, parts: figure.parts }], signal);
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
