// On paper, each step has its own picture under its words.
import { Drawing } from "../figure/drawing.js";
import { el } from "../lib/dom.js";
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
  /** @type {Drawing[]} */
  const drawings = [];
  const prepare = async () => {
    stills = await stillsOf(id);
  };
  figure.addEventListener("painted", () => setTimeout(prepare), { once: true });

  function clear() {
    for (const drawing of drawings.splice(0)) {
      drawing.clear();
      drawing.node.remove();
    }
  }

  /** Paper has another layout, in which the browser loses the reader's place. */
  let place = 0;

  function draw() {
    if (!drawings.length) place = scrollY;
    clear();
    for (const { values, node, shown } of steps) {
      const parts = shown ?? stills(values.view, {}); // whichever the numbers in its words are of
      if (!parts || !figure.drawing.look) continue;
      const drawing = new Drawing(el("div", { class: "figure printed", role: "figure" }), () => values);
      node.querySelector(".text").after(drawing.node);
      drawings.push(drawing);
      if (drawing.measure()) drawing.paint(parts);
    }
  }
  window.addEventListener("beforeprint", draw, { signal });
  const resume = () => {
    clear();
    scrollTo(0, place);
  };
  window.addEventListener("afterprint", resume, { signal });
}
