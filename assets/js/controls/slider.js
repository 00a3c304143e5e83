// A slider, and beside it a field for typing its value exactly.
import { clamp, el, fill, legibly, setText } from "../lib/dom.js";
import { draggable } from "./drag.js";
import { positionOf, stopAt, typeset } from "./values.js";

/**
 * @typedef {import("./values.js").Control} Control
 * @typedef {import("./values.js").Values} Values
 */

const WOBBLE = 8; // px that a finger strays on its way to a tap or a scroll

let serial = 0;

/**
 * A pointer's hold on a slider. The browser's own would lay the page out again at each report.
 * @param {HTMLInputElement} range
 * @param {PointerEvent} press
 * @param {Control} control
 * @param {Values} values
 * @returns {import("./drag.js").Grip}
 */
function gripOn(range, press, control, values) {
  const [{ left, width }, style] = [range.getBoundingClientRect(), getComputedStyle(range)];
  const thumb = Number.parseFloat(style.getPropertyValue("--thumb")) * Number.parseFloat(style.fontSize);
  const travel = width - thumb;
  const offThumb = press.clientX - left - thumb / 2 - (travel * range.valueAsNumber) / Number(range.max);
  const zero = left + thumb / 2 + (Math.abs(offThumb) <= thumb / 2 ? offThumb : 0); // a thumb that is taken stays put
  let sliding = false;
  return {
    move({ type, clientX: x, clientY: y }) {
      if (!sliding) {
        const across = Math.abs(x - press.clientX) > Math.max(WOBBLE, Math.abs(y - press.clientY));
        sliding = press.pointerType === "mouse" || type === "pointerup" || across;
        if (!sliding) return;
        range.focus({ preventScroll: true, focusVisible: false });
        values.set({});
        values.hold(control);
      }
      const value = stopAt(control, (x - zero) / travel);
      if (value !== control.stops[range.valueAsNumber]) values.set({ [control.name]: value });
    },
    end: () => sliding && values.settle(),
  };
}

/** @param {Control} control @param {Values} values @returns {import("./widgets.js").Widget} */
export function slider(control, values) {
  const { name, label, stops, help } = control;
  const id = `control-${++serial}`;
  const range = el("input", {
    id,
    name,
    type: "range",
    tabindex: 0,
    min: 0,
    max: stops.length - 1,
    "aria-description": help || null,
    oninput: () => values.set({ [name]: stops[range.valueAsNumber] }),
    onchange: () => values.settle(),
  });
  draggable(range, (press) => gripOn(range, press, control, values));
  const problem = el("p", { class: "problem", role: "alert" });
  const typed = el("input", {
    type: "text",
    inputmode: stops[0] < 0 ? "text" : "decimal", // a phone's number pad has no minus
    autocomplete: "off",
    "aria-label": `${label}, typed exactly`,
    onfocus: () => typed.select(),
    onchange: () => {
      const text = typed.value.trim().replace("−", "-");
      const asked = text
        ? Number(/^-?[1-9]\d{0,2}(,\d{3})+$/.test(text) ? text.replaceAll(",", "") : text.replace(",", "."))
        : NaN;
      const value = clamp(control.whole ? Math.round(asked) : asked, stops[0], stops.at(-1));
      if (!Number.isNaN(value)) values.commit({ [name]: value });
      showNumber(true);
      const allowed = `a ${control.whole ? "whole " : ""}number from ${typeset(stops[0])} to ${typeset(stops.at(-1))}`;
      setText(problem, value === asked ? "" : `${label} takes ${allowed}.`);
    },
  });

  const showNumber = legibly(() => {
    typed.value = typeset(values.all[name]);
    fill(range, { "aria-valuetext": `${label} = ${typed.value}` });
  });
  values.addEventListener("settle", () => showNumber(true));

  /** @param {number} value */
  function show(value) {
    const stop = Math.round(positionOf(control, value) * (stops.length - 1));
    if (range.valueAsNumber !== stop) range.value = stop;
    showNumber();
    setText(problem, "");
  }

  const caption = el("label", { for: id, title: help || null }, label);
  const boxes = [typed, range].map((input) => el("div", {}, input)); // a grid's own items are never laid out alone
  return { node: el("div", { class: `slider ${control.role}` }, caption, ...boxes, problem), show };
}
