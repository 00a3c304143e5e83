// The one renderer. A host hands it a page's data, and a place to show it.
import { showHomework } from "../homework/teaching.js";
import { showLab } from "../lab/lab.js";
import { address, toQuery } from "../lib/addresses.js";
import { el } from "../lib/dom.js";
import { host } from "../lib/host.js";
import { showCheck } from "../quiz/check.js";
import { showLesson } from "./lesson.js";
import { showMasthead } from "./masthead.js";

/**
 * @typedef {object} Life
 * @property {AbortSignal} signal aborts when the page goes
 */

const FONTS = ["400 1em Sans", "600 1em Sans", "400 1em Serif", "italic 1em Serif", "600 1em Serif", "1em Maths"];

/** A host waits for the styles and then for this before it renders, so that nothing is measured in the wrong type. */
export const fontsLoaded = () =>
  Promise.allSettled(FONTS.map((font) => document.fonts.load(font.replace(/\w+$/, '"Walkthrough $&"'))));

/** @type {Record<string, (root: HTMLElement, data: any, life: Life) => void>} */
const KINDS = {
  masthead: showMasthead,
  lesson: showLesson,
  check: showCheck,
  homework: showHomework,
  lab: showLab,
  moved: (_, { path, query }) => host.open(address(path, toQuery(query)), true),
};

/** @param {HTMLElement} parent @param {{kind: string}} data @param {Life} life */
export function render(parent, data, life) {
  const root = parent.appendChild(el("div", { class: `rw ${data.kind}` }));
  life.signal.addEventListener("abort", () => root.remove());
  KINDS[data.kind](root, data, life);
}
