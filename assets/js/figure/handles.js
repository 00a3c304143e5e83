// Rings on a plot that move controls when dragged by mouse or touch, or nudged by the arrow keys.
import { draggable } from "../controls/drag.js";
import { positionOf, stopAt, valueAt } from "../controls/values.js";
import { clamp, el, fill, mirror } from "../lib/dom.js";

/**
 * @typedef {{control: string, by: "value" | "position" | "stop" | "slope", gain: number, index: ?number}} Drive
 * @typedef {object} Handle
 * @property {number[]} at
 * @property {string} label
 * @property {string} role
 * @property {Drive[]} drives for each axis, or null
 * @property {boolean} [orbit] it turns a 3D view, and a mouse may drag the whole plot instead
 * @property {?number[]} [magnet] a place that it snaps to
 * @typedef {import("../controls/values.js").Values} Values
 * @typedef {import("../lib/host.js").State} State
 */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const SNAP = 9; // px within which a magnet holds
const ROOM = 16; // px that a new point keeps from the others

/** @param {import("../controls/values.js").Control} points @param {number} axis @param {number} value */
const inBox = (points, axis, value) => clamp(Number(value.toFixed(2)), ...points.box[axis]);

/**
 * The change of state when a handle has moved by `delta` along the panel's axes.
 * @param {Handle} handle as it was at the start
 * @param {number[]} delta
 * @param {State} start the values at the start
 * @param {Values} values
 * @param {number[]} pull how near to the magnet it snaps, along each axis
 */
function moved({ at, drives, magnet }, delta, start, values, pull) {
  /** @type {State} */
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
      change[control.name] = Number(value.toFixed(control.whole ? 0 : 3));
    }
  }
  const point = magnet && change[drives[0].control];
  const near = point && magnet.every((place, axis) => Math.abs(point[drives[axis].index] - place) < pull[axis]);
  if (near) point.splice(drives[0].index, 2, ...magnet);
  return change;
}

export class Handles {
  /** @param {import("./panel.js").Panel} panel @param {() => Values} values */
  constructor(panel, values) {
    this.panel = panel;
    this.values = values;
    /** @type {Handle[]} */
    this.list = [];
    this.node = el("div", { class: "handles", ondblclick: () => this.presses[0] === this.presses[1] && this.remove() });
    /** The handles that the last two presses took hold of. @type {number[]} */
    this.presses = [];
    draggable(this.node, (press) => this.take(this.nearest(press), press));
    // A finger on the plot itself scrolls the page; it turns a 3D view by the ring.
    const orbit = () => this.list.findIndex((handle) => handle.orbit);
    draggable(panel.plot, (press) => this.take(press.pointerType === "touch" ? -1 : orbit(), press));
    panel.plot.addEventListener("click", (/** @type {MouseEvent} */ event) => this.add(event));
  }

  /** @param {Handle[]} list */
  show(list) {
    this.list = list;
    mirror(
      this.node,
      list,
      (index) =>
        el("button", {
          type: "button",
          tabindex: 0,
          "aria-roledescription": "handle",
          "aria-description": "Drag it, or use the arrow keys. Shift takes bigger steps.",
          onkeydown: (/** @type {KeyboardEvent} */ event) => this.onkey(event, index),
        }),
      (node, { at, label, role, orbit }) => {
        const { x, y } = this.panel.pixel(at[0], at[1]);
        fill(node, { class: `handle ${role}${orbit ? " orbit" : ""}`, "aria-label": label });
        node.style.translate = `${x}px ${y}px`;
      },
    );
    this.panel.plot.style.cursor = list.some(({ orbit }) => orbit) ? "grab" : this.panel.outline.adds ? "copy" : "";
  }

  /** @param {number[]} a @param {number[]} b places on the axes @returns {number} the pixels between them */
  distance(a, b) {
    return Math.hypot(...this.panel.scales.map((scale, axis) => scale * (a[axis] - b[axis])));
  }

  /** Rings are larger than they look, and overlap: a press belongs to the nearest. @param {MouseEvent} event */
  nearest(event) {
    const distances = this.list.map(({ at }) => this.distance(at, this.panel.pointer(event)));
    return distances.lastIndexOf(Math.min(...distances));
  }

  /** @param {number} index of a handle, or −1 @param {PointerEvent} press @returns {?import("../controls/drag.js").Grip} */
  take(index, press) {
    this.presses = [this.presses.at(-1), index];
    if (index < 0) return null;
    const [values, handle] = [this.values(), this.list[index]];
    values.set({});
    this.node.children[index].focus({ preventScroll: true, focusVisible: false }); // it may not be the ring on top
    const [start, untouched, [across, up]] = [values.all, values.changes, this.panel.scales];
    return {
      move({ clientX, clientY }) {
        const delta = [(clientX - press.clientX) / across, (press.clientY - clientY) / up];
        if (delta.some(Boolean) || values.changes !== untouched)
          values.set(moved(handle, delta, start, values, [SNAP / across, SNAP / up]));
      },
      end: () => values.settle(),
    };
  }

  /** @param {KeyboardEvent} event @param {number} index */
  onkey(event, index) {
    if (event.key === "Delete" || event.key === "Backspace") this.remove(index);
    if (!Object.hasOwn(ARROWS, event.key) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [handle, values, { x, y }] = [this.list[index], this.values(), this.panel.outline];
    const [dx, dy] = ARROWS[event.key];
    const way = handle.drives.every(Boolean) ? [dx, dy] : handle.drives.map((drive) => (drive ? dx + dy : 0));
    const steps = [x, y].map(({ low, high }) => (high - low) / 100);
    const delta = steps.map((step, axis) => way[axis] * step * (event.shiftKey ? 5 : 1));
    // The picture may lag behind the keys, so a slope steps from its value and not from where its ring is drawn.
    const drives = handle.drives.map((drive) => (drive?.by === "slope" ? { ...drive, by: "value" } : drive));
    const pull = steps.map((step) => 0.7 * step); // some press must land this near, and the next one leaves
    values.commit(moved({ ...handle, drives: /** @type {Drive[]} */ (drives) }, delta, values.all, values, pull));
  }

  /** A click on an empty spot adds a point, where the panel takes them. @param {MouseEvent} event */
  add(event) {
    const [values, { adds, x, y }] = [this.values(), this.panel.outline];
    if (!adds) return;
    /** @type {number[]} */
    const points = values.all[adds];
    const [control, at] = [values.controls.get(adds), this.panel.pointer(event)];
    const point = at.map((value, axis) => inBox(control, axis, value));
    const inFrame = [x, y].every(({ low, high }, axis) => at[axis] > low && at[axis] < high);
    const taken = points.some((_, i) => i % 2 === 0 && this.distance(points.slice(i, i + 2), point) < ROOM);
    if (inFrame && !taken && points.length < 2 * control.most) values.commit({ [adds]: [...points, ...point] });
  }

  /** @param {number} [index] */
  remove(index = this.presses[1]) {
    const [values, drive] = [this.values(), this.list[index]?.drives[0]];
    if (!drive || drive.control !== this.panel.outline.adds || values.all[drive.control].length <= 2) return;
    if (index === this.list.length - 1) this.node.children[index - 1].focus({ preventScroll: true });
    values.commit({ [drive.control]: values.all[drive.control].toSpliced(drive.index, 2) });
  }
}
