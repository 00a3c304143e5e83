// Questions in front of a class. Nothing here is scored.
import { dialog } from "../lib/dom.js";
import { buildQuestion } from "../quiz/question.js";
import { toggleDialog } from "./keys.js";

/**
 * @param {HTMLElement} root
 * @param {?import("../quiz/question.js").Question} question the lesson's own
 * @param {() => ?{reveal: () => void}} prediction that the present step asks for
 */
export function buildPoll(root, question, prediction) {
  /** @type {ReturnType<typeof buildQuestion>} */
  let posed;

  function pose() {
    if (!question) return;
    posed = buildQuestion(question, {});
    dialog(root, "What do you think?", "poll", posed.node);
  }

  function answer() {
    const onShow = posed?.node.closest("dialog[open]");
    if (!onShow && prediction()) return prediction().reveal();
    if (!onShow) toggleDialog("poll", pose);
    posed?.reveal();
  }

  return { question: () => toggleDialog("poll", pose), answer };
}
