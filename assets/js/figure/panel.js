// One Plotly plot, with its labels and handles laid over it.
import { calm } from "../controls/motion.js";
import { clamp, el, setText, svg } from "../lib/dom.js";
import { Handles } from "./handles.js";
import { drawLabels } from "./labels.js";
import { groupOf, moveMarks } from "./marks.js";
import { dress, fitMargins, plotlyLayout } from "./plotting.js";

/** @typedef {import("./plotting.js").Trace} Trace */

/**
 * All of a trace that the fast path cannot change. That includes being empty, which makes Plotly hide it.
 * @param {Trace} trace
 */
const styleOf = ({ x, y, name, ...style }) => JSON.stringify([style, x.length > 0]);

/** @param {Element} node */
const fadeIn = (node) => calm.matches || node.animate({ opacity: [0, 1] }, { duration: 450, easing: "ease-out" });

export class Panel {
  /** @param {() => import("../controls/values.js").Values} values of the view on show */
  constructor(values) {
    this.title = el("p", { class: "panel-title" });
    this.plot = el("div", { class: "plot", "aria-hidden": true });
    this.labels = svg("g");
    this.handles = new Handles(this, values);
    const overlay = svg("svg", { class: "labels", "aria-hidden": true }, this.labels);
    this.canvas = el("div", { class: "canvas" }, this.plot, overlay, this.handles.node);
    this.node = el("div", { class: "panel" }, this.title, this.canvas);
    /** @type {Trace[]} */
    this.traces = [];
    /** Each is x, y, text, role, side, size and mark. @type {any[][]} */
    this.words = [];
    /** @type {import("./plotting.js").Outline} */
    this.outline = null;
    /** @type {import("./plotting.js").Margins} */
    this.margins = null;
    this.shape = this.lit = "";
    this.drawn = Promise.resolve();
  }

  /**
   * @param {import("./plotting.js").Outline} outline
   * @param {import("./plotting.js").Look} look
   * @param {(name: string | number) => any} part this panel's parts of the frame
   * @param {boolean} anew whether the size or the look may have changed
   */
  paint(outline, look, part, anew) {
    /** @type {Trace[]} */
    const traces = Array.from({ length: outline.traces }, (_, index) => part(index));
    const moved = [...traces.keys()].filter((index) => traces[index] !== this.traces[index]);
    const shape = JSON.stringify({ ...outline, title: "" });
    const restyled = moved.some(
      (index) => !this.traces[index] || styleOf(traces[index]) !== styleOf(this.traces[index]),
    );
    /** @param {number} index */
    const move = (index) => moveMarks(this.plot, index, traces[index], outline, this.margins);
    const whole = anew || shape !== this.shape || restyled || !moved.every(move);
    const known = whole && this.shape && new Set(this.marks().map(([, mark]) => mark));
    Object.assign(this, { outline, shape, traces });
    setText(this.title, outline.title);

    if (whole) this.redraw(look);
    if (whole || moved.length || part("labels") !== this.words || part("handles") !== this.handles.list) {
      this.words = part("labels");
      this.handles.show(part("handles"));
      this.paintLabels(look);
    }
    if (known) for (const [node, mark] of this.marks()) if (mark && !known.has(mark)) fadeIn(node);
    if (whole && this.lit) this.light(this.lit);
  }

  /** @param {import("./plotting.js").Look} look */
  redraw(look) {
    const { outline, plot, canvas } = this;
    this.margins = fitMargins(outline, Math.max(canvas.clientWidth, 120), Math.max(canvas.clientHeight, 80), look);
    const dressed = this.traces.map((trace, index) => ({ ...dress(trace, look), uid: `mark${index}` }));
    this.drawn = Plotly.react(plot, dressed, plotlyLayout(outline, this.margins, look), { staticPlot: true });
    // Plotly may draw its own copy of the traces again, as when a font arrives. Ours are the newer ones.
    plot.removeAllListeners("plotly_afterplot");
    plot.on("plotly_afterplot", () => this.moveAll());
    this.moveAll();
    this.title.style.translate = `0 ${this.margins.t - this.margins.heading - (outline.bare ? 2 : 0.4 * look.size)}px`;
  }

  /** After Plotly has drawn, so that a state looks the same however it was reached. */
  moveAll() {
    for (const [index, trace] of this.traces.entries()) moveMarks(this.plot, index, trace, this.outline, this.margins);
  }

  /** @returns {[Element, string][]} every trace and label that is drawn, with the name of its mark */
  marks() {
    /** @type {[Element, string][]} */
    const traces = this.traces.map((trace, index) => [groupOf(this.plot, index), trace.meta.mark]);
    /** @type {[Element, string][]} */
    const labels = this.words.map((word, index) => [this.labels.children[index], word[6]]);
    return [...traces, ...labels].filter(([node]) => node);
  }

  /** @param {string} [name] */
  light(name) {
    this.lit = name;
    for (const [node, mark] of this.marks()) node.classList.toggle("dimmed", Boolean(name) && mark !== name);
  }

  /** @param {import("./plotting.js").Look} look */
  paintLabels(look) {
    /** @param {number} x @param {number} y @param {number} ems */
    const box = (x, y, ems) => ({ ...this.pixel(x, y), w: ems * look.size, h: ems * look.size });
    const few = this.traces.filter((trace) => trace.marker && trace.x.length <= 12);
    const marks = [
      ...few.flatMap((trace) => trace.x.map((x, index) => box(x, trace.y[index], 0.9))),
      ...this.handles.list.map(({ at }) => box(at[0], at[1], 1.5)),
    ];
    const { l, t, b, width, height } = this.margins;
    const bounds = { left: this.outline.bare ? 0 : l + 2, right: width, top: t, bottom: height - b };
    const { lettering } = this.outline;
    const zoom = lettering ? clamp((lettering * this.scales[1]) / look.size, 0.75, 2) : 1;
    const labels = this.words.map(([x, y, text, role, side, size]) => ({
      ...this.pixel(x, y),
      text,
      role,
      side,
      size: zoom * size,
    }));
    drawLabels(this.labels, labels, marks, bounds, look);
  }

  /** @param {number} x @param {number} y @returns {{x: number, y: number}} on the canvas */
  pixel(x, y) {
    const { l, r, t, b, width, height } = this.margins;
    const { x: across, y: up } = this.outline;
    return {
      x: l + ((x - across.low) / (across.high - across.low)) * (width - l - r),
      y: t + ((up.high - y) / (up.high - up.low)) * (height - t - b),
    };
  }

  /** @returns {number[]} pixels per unit of each axis */
  get scales() {
    const [zero, one] = [this.pixel(0, 0), this.pixel(1, 1)];
    return [one.x - zero.x, zero.y - one.y];
  }

  /** @param {MouseEvent} event @returns {number[]} where it happened, on the axes */
  pointer(event) {
    const [corner, zero, [across, up]] = [this.canvas.getBoundingClientRect(), this.pixel(0, 0), this.scales];
    return [(event.clientX - corner.left - zero.x) / across, (corner.top + zero.y - event.clientY) / up];
  }

  remove() {
    this.drawn.then(() => Plotly.purge(this.plot)); // Plotly fails if it is purged before it has finished
    this.node.remove();
  }
}
