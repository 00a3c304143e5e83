// The lesson's question in front of a class. Nothing here is scored.
import { dialog } from "../lib/dom.js";
import { buildQuestion } from "../quiz/question.js";
import { toggleDialog } from "./keys.js";
import { stageChanged } from "./stage.js";

/**
 * @param {HTMLElement} root
 * @param {?import("../quiz/question.js").Question} question the lesson's own
 * @param {() => ?{reveal: () => void}} prediction that the present step asks for
 */
export function buildPosing(root, question, prediction) {
  /** @type {ReturnType<typeof buildQuestion>} */
  let built;
  const posed = () => (built?.node.closest("dialog[open]") ? built : null);

  function toggle() {
    toggleDialog("poll", () => {
      if (!question) return;
      built = buildQuestion(question, {});
      dialog(root, "What do you think?", "poll", built.node).addEventListener("close", stageChanged);
    });
    stageChanged();
  }

  function answer() {
    if (!posed() && prediction()) return prediction().reveal();
    if (!posed()) toggle();
    posed()?.reveal();
  }

  return { posed, question: toggle, answer };
}
