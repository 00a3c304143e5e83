// Native inputs for a scene's controls.
import { button, clamp, el, setText } from "../lib/dom.js";
import { slider } from "./slider.js";
import { typeset } from "./values.js";

/**
 * @typedef {import("./values.js").Control} Control
 * @typedef {import("./values.js").Values} Values
 * @typedef {{node: HTMLElement, show: (value: any) => void}} Widget
 */

let serial = 0;

/** @param {Control} control @param {Values} values @returns {Widget} */
function toggle({ name, label }, values) {
  const box = el("input", { type: "checkbox", name, onchange: () => values.commit({ [name]: box.checked }) });
  return { node: el("label", { class: "toggle" }, box, label), show: (checked) => Object.assign(box, { checked }) };
}

/** @param {Control} control @param {Values} values @returns {Widget} */
function choice({ name, label, options }, values) {
  const group = `${name}-${++serial}`;
  const radios = options.map(([value]) =>
    el("input", { type: "radio", name: group, value, onchange: () => values.commit({ [name]: value }) }),
  );
  const labels = radios.map((radio, index) => el("label", {}, radio, options[index][1]));
  return {
    node: el("div", { class: "choice", role: "radiogroup", "aria-label": label }, ...labels),
    show: (value) =>
      Object.assign(
        radios.find((radio) => radio.value === value),
        { checked: true },
      ),
  };
}

/** @param {Control} control @param {Values} values @returns {Widget} */
function seed({ name, label, high }, values) {
  return { node: button(label, () => values.commit({ [name]: (values.all[name] + 1) % (high + 1) })), show() {} };
}

/** @param {Control} control @param {Values} values @returns {Widget} */
function cells({ name, label, columns, high }, values) {
  /** @type {HTMLInputElement[]} */
  const fields = values.all[name].map((/** @type {number} */ _, /** @type {number} */ index) =>
    el("input", {
      type: "number",
      min: -high,
      max: high,
      "aria-label": `${columns[index % columns.length]}, row ${Math.floor(index / columns.length) + 1}`,
      onfocus: () => fields[index].select(),
      oninput: () => {
        const asked = fields[index].valueAsNumber;
        if (Number.isNaN(asked)) return; // such as a lone minus, on its way to a number
        const value = clamp(Math.round(asked), -high, high);
        values.commit({ [name]: values.all[name].with(index, value) });
        setText(problem, value === asked ? "" : `A cell takes a whole number from ${typeset(-high)} to ${high}.`);
      },
      onblur: () => show(values.all[name]),
    }),
  );
  /** @param {number[]} numbers */
  function show(numbers) {
    for (const [index, field] of fields.entries()) {
      if (field.valueAsNumber !== numbers[index]) field.valueAsNumber = numbers[index];
    }
  }
  const problem = el("p", { class: "problem", role: "alert" });
  const heads = columns.map((column) => el("span", { "aria-hidden": true }, column));
  const group = { class: "cells", role: "group", "aria-label": label, style: `--columns: ${columns.length}` };
  return { node: el("div", group, ...heads, ...fields, problem), show };
}

/** @type {Record<string, (control: Control, values: Values) => Widget>} */
const KINDS = { Slider: slider, Toggle: toggle, Choice: choice, Seed: seed, Cells: cells };

/**
 * Build the widgets of the controls on offer, and keep them in step with the values.
 * @param {Values} values
 * @param {{folds?: boolean, beside?: HTMLElement}} [how] whether some go under "More controls", and what stands
 *   beside the main slider
 * @returns {{main: HTMLElement, front: HTMLElement, folded: HTMLDetailsElement}}
 */
export function buildWidgets(values, { folds = false, beside } = {}) {
  const widgets = values.offered
    .filter(({ kind }) => kind in KINDS)
    .map((control) => ({ control, value: /** @type {any} */ (undefined), ...KINDS[control.kind](control, values) }));
  const main = el("div", { class: "main-control" }, beside);
  const front = el("div", { class: "controls" });
  const more = el("div", { class: "controls" });
  const folded = el("details", { class: "more" }, el("summary", {}, "More controls"), more);

  function show() {
    const { all, main: first } = values;
    for (const widget of widgets) {
      const { control, node } = widget;
      const home = control === first ? main : folds && control.folded ? more : front;
      if (node.parentNode !== home) home.insertBefore(node, home === main ? (beside ?? null) : null);
      node.toggleAttribute("hidden", !values.shows(control));
      if (widget.value !== all[control.name]) widget.show(all[control.name]);
      widget.value = all[control.name];
    }
    main.toggleAttribute("hidden", !first);
    folded.toggleAttribute("hidden", !more.querySelector(":scope > :not([hidden])"));
  }

  values.addEventListener("input", show);
  show();
  return { main, front, folded };
}
