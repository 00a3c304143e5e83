// On paper, each step has its own picture under its words.
import { Drawing } from "../figure/drawing.js";
import { el } from "../lib/dom.js";
import { stillsOf } from "../lib/stills.js";

const MISSING = "This picture had not loaded. Check your connection, and print again.";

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
  /** @type {Drawing[]} */
  let drawings = [];
  const prepare = async () => {
    if (steps.some(({ shown }) => !shown)) stills = await stillsOf(id);
  };
  figure.addEventListener("painted", () => setTimeout(prepare), { once: true });

  function clear() {
    for (const drawing of drawings) {
      drawing.clear();
      drawing.node.remove();
    }
    drawings = [];
  }

  /** Paper has another layout, in which the browser loses the reader's place. */
  let place = 0;

  function draw() {
    if (!drawings.length) place = scrollY;
    clear();
    prepare(); // for the next attempt, if the frames did not come
    drawings = steps.map(({ values, node, shown }) => {
      const parts = shown ?? stills(values.view, {}); // whichever the numbers in its words are of
      const drawing = new Drawing(el("div", { class: "figure printed", role: "figure" }), () => values);
      node.closest(".rw").append(drawing.node); // a step that is not on show has no size to draw at
      if (parts && figure.drawing.look && drawing.measure()) drawing.paint(parts);
      else drawing.node.append(el("p", { class: "notice" }, MISSING));
      node.querySelector(".text").after(drawing.node);
      return drawing;
    });
  }
  window.addEventListener("beforeprint", draw, { signal });
  const resume = () => {
    clear();
    scrollTo(0, place);
  };
  window.addEventListener("afterprint", resume, { signal });
}
