// On paper, each step has its own picture under its words.
import { drawForPaper } from "../figure/printing.js";
import { stillsOf } from "../lib/stills.js";

/**
 * A browser prints without waiting, so the frames are fetched beforehand, once the live figure is up.
 * @param {string} id of the lesson
 * @param {import("./step.js").Step[]} steps
 * @param {import("../figure/figure.js").Figure} figure
 * @param {AbortSignal} signal
 */
export function offerHandout(id, steps, figure, signal) {
  /** @type {import("../lib/stills.js").Stills} */
  let stills = () => undefined;
  const prepare = async () => {
    if (steps.length > 1) stills = await stillsOf(id); // a lone step is always on show, and has none
  };
  figure.addEventListener("painted", () => setTimeout(prepare), { once: true });
  drawForPaper(() => {
    prepare(); // for the next attempt, if the frames did not come
    return steps.map(({ values, node, shown }) => ({
      under: node.querySelector(".text"),
      values,
      parts: shown ?? stills(values.view, {}), // whichever the numbers in its words are of
    }));
  }, signal);
}
