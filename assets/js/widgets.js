// Native inputs for a scene's controls.
import { button, clamp, el, fill, setText } from "./dom.js";
import { positionOf } from "./values.js";

/**
 * @typedef {import("./values.js").Control} Control
 * @typedef {import("./values.js").Values} Values
 * @typedef {{node: HTMLElement, show: (value: any) => void}} Widget
 */

let serial = 0;

/** @param {number} value */
const written = (value) => String(value).replace(/^-/, "−");

/** @param {Control} control @param {Values} values @returns {Widget} */
function slider(control, values) {
  const { name, label, stops, help } = control;
  const id = `control-${++serial}`;
  const range = el("input", {
    id,
    name,
    type: "range",
    min: 0,
    max: stops.length - 1,
    "aria-description": help || null,
    oninput: () => values.set({ [name]: stops[range.valueAsNumber] }),
    onchange: () => values.settle(),
  });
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
      show(values.all[name]);
      const allowed = `a ${control.whole ? "whole " : ""}number from ${written(stops[0])} to ${written(stops.at(-1))}`;
      if (value !== asked) setText(problem, `${label} takes ${allowed}.`);
    },
  });

  function show(value) {
    const position = positionOf(control, value);
    range.value = Math.round(position * (stops.length - 1));
    range.style.setProperty("--filled", position);
    fill(range, { "aria-valuetext": `${label} = ${written(value)}` });
    typed.value = written(value);
    setText(problem, "");
  }

  const caption = el("label", { for: id, title: help || null }, label);
  return { node: el("div", { class: `slider ${control.role}` }, caption, typed, range, problem), show };
}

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

const KINDS = { Slider: slider, Toggle: toggle, Choice: choice, Seed: seed };

/**
 * Build the widgets, and keep them in step with the values.
 * @param {Control[]} controls
 * @param {Values} values
 * @returns {{main: HTMLElement, front: HTMLElement, folded: HTMLDetailsElement}}
 */
export function buildWidgets(controls, values) {
  const widgets = controls
    .filter(({ kind }) => kind in KINDS)
    .map((control) => ({ control, ...KINDS[control.kind](control, values) }));
  const main = el("div", { class: "main-control" });
  const front = el("div", { class: "controls" });
  const more = el("div", { class: "controls" });
  const folded = el("details", { class: "more" }, el("summary", {}, "More controls"), more);

  function show() {
    const { all, main: first } = values;
    for (const widget of widgets) {
      const { control, node } = widget;
      const home = control.folded ? more : control === first ? main : front;
      if (node.parentNode !== home) home.append(node);
      node.hidden = !values.shows(control);
      if (widget.value !== all[control.name]) widget.show(all[control.name]);
      widget.value = all[control.name];
    }
    folded.hidden = [...more.children].every((node) => node.hidden);
  }

  values.addEventListener("input", show);
  show();
  return { main, front, folded };
}
