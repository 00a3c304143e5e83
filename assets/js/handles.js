// Rings on a plot that move controls when dragged by mouse or touch, or nudged by the arrow keys.
import { clamp, el } from "./dom.js";
import { positionOf, stopAt, valueAt } from "./values.js";

/**
 * @typedef {{control: string, by: "value" | "position" | "stop" | "slope", gain: number, index: ?number}} Drive
 * @typedef {{at: [number, number], label: string, role: string, drives: (?Drive)[], orbit?: boolean}} Handle
 * @typedef {import("./values.js").Values} Values
 */

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * The change of state when a handle has moved by `delta` along the panel's axes.
 * @param {Handle} handle as it was at the start
 * @param {number[]} delta
 * @param {Record<string, any>} start the values at the start
 * @param {Values} values
 */
function moved({ at, drives }, delta, start, values) {
  const change = {};
  for (const [axis, drive] of drives.entries()) {
    if (!drive) continue;
    const control = values.controls.get(drive.control);
    const [before, shift] = [start[control.name], drive.gain * delta[axis]];
    if (control.kind === "Points") {
      change[control.name] ??= [...before];
      change[control.name][drive.index] = inBox(control, axis, before[drive.index] + shift);
    } else if (drive.by === "position" || drive.by === "stop") {
      change[control.name] = (drive.by === "stop" ? stopAt : valueAt)(control, positionOf(control, before) + shift);
    } else {
      const value = drive.by === "slope" ? (at[1] + delta[1]) / Math.max(at[0] + delta[0], 1e-3) : before + shift;
      change[control.name] = clamp(
        Number(value.toFixed(control.whole ? 0 : 3)),
        control.stops[0],
        control.stops.at(-1),
      );
    }
  }
  return change;
}

/** @param {import("./values.js").Control} points @param {number} axis @param {number} value */
export const inBox = (points, axis, value) => clamp(Number(value.toFixed(2)), ...points.box[axis]);

/**
 * Let a drag that begins on `surface` move a handle.
 * @param {HTMLElement} surface
 * @param {(event: PointerEvent) => Handle | undefined} pick the handle that this press takes hold of
 * @param {import("./panel.js").Panel} panel
 */
export function draggable(surface, pick, panel) {
  const { values } = panel;
  let grip;
  surface.addEventListener("pointerdown", (event) => {
    const handle = event.button === 0 && !grip && pick(event);
    if (!handle) return;
    values.set({});
    grip = { handle, from: panel.pointer(event), start: values.all, id: event.pointerId };
    surface.setPointerCapture(event.pointerId);
  });
  surface.addEventListener("pointermove", (event) => {
    if (grip?.id !== event.pointerId) return;
    const delta = panel.pointer(event).map((now, axis) => now - grip.from[axis]);
    values.set(moved(grip.handle, delta, grip.start, values));
  });
  surface.addEventListener("lostpointercapture", (event) => {
    if (grip?.id !== event.pointerId) return;
    grip = undefined;
    values.settle();
  });
}

/**
 * @param {() => Handle} current
 * @param {import("./panel.js").Panel} panel
 * @returns {HTMLButtonElement}
 */
export function handleButton(current, panel) {
  const { values } = panel;

  function remove() {
    const drive = current().drives[0];
    const points = values.all[drive?.control];
    if (drive?.control !== panel.layout.adds || points.length <= 2) return;
    if (!node.nextElementSibling) node.previousElementSibling?.focus();
    values.commit({ [drive.control]: points.toSpliced(drive.index, 2) });
  }

  function onkeydown(event) {
    if (event.key === "Delete" || event.key === "Backspace") remove();
    if (!(event.key in ARROWS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const handle = current();
    const [dx, dy] = ARROWS[event.key];
    const way = handle.drives.every(Boolean) ? [dx, dy] : handle.drives.map((drive) => (drive ? dx + dy : 0));
    const { x, y } = panel.layout;
    const delta = [x, y].map(({ low, high }, axis) => (way[axis] * (high - low)) / (event.shiftKey ? 20 : 100));
    // The picture may lag behind the keys, so a slope steps from its value and not from where its ring is drawn.
    const drives = handle.drives.map((drive) => (drive?.by === "slope" ? { ...drive, by: "value" } : drive));
    values.commit(moved({ ...handle, drives }, delta, values.all, values));
  }

  const node = el("button", {
    type: "button",
    "aria-roledescription": "handle",
    "aria-description": "Drag it, or use the arrow keys. Shift takes bigger steps.",
    onkeydown,
    ondblclick: remove,
  });
  draggable(node, current, panel);
  return node;
}
