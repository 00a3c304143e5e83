// Paper has its own size and palette, so figures are drawn afresh for it.
import { el } from "../lib/dom.js";
import { Drawing } from "./drawing.js";

/**
 * @typedef {object} Print
 * @property {Element} under what it is to follow
 * @property {import("../controls/values.js").Values} values
 * @property {?Record<string, any>} [parts] of its frame, if that has come
 */

const MISSING = "This picture had not loaded. Check your connection, and print again.";

/** @param {() => Print[]} prints asked for just before printing @param {AbortSignal} signal */
export function drawForPaper(prints, signal) {
  /** @type {Drawing[]} */
  let drawings = [];
  /** Paper has another layout, in which the browser loses the reader's place. */
  let place = 0;

  function clear() {
    for (const drawing of drawings) {
      drawing.clear();
      drawing.node.remove();
    }
    drawings = [];
  }

  function draw() {
    if (!drawings.length) place = scrollY;
    clear();
    drawings = prints().map(({ under, values, parts }) => {
      const drawing = new Drawing(el("div", { class: "figure printed", role: "figure" }), () => values);
      under.closest(".rw").append(drawing.node); // a step that is not on show has no size to draw at
      if (parts && "Plotly" in window && drawing.measure()) drawing.paint(parts);
      else drawing.node.append(el("p", { class: "notice" }, MISSING));
      under.after(drawing.node);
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
