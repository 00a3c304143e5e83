// One Plotly plot, with its labels and handles laid over it.
import { el, fill, mirror, setText, svg } from "./dom.js";
import { draggable, handleButton, inBox } from "./handles.js";
import { drawLabels } from "./labels.js";
import { moveMarks } from "./marks.js";
import { dress, fitMargins, plotlyLayout } from "./plotting.js";

/**
 * All of a trace that the fast path cannot change. That includes being empty, which makes Plotly hide it.
 * @param {Record<string, any>} trace
 */
const styleOf = ({ x, y, name, ...style }) => JSON.stringify([style, x?.length > 0]);

export class Panel {
  /**
   * @param {import("./values.js").Values} values
   * @param {(handle: import("./handles.js").Handle) => boolean} offers whether to show a handle
   */
  constructor(values, offers) {
    this.values = values;
    this.offers = offers;
    this.title = el("p", { class: "panel-title" });
    this.plot = el("div", { class: "plot", "aria-hidden": true, onclick: (event) => this.addPoint(event) });
    this.labels = svg("g");
    this.rings = el("div", { class: "handles" });
    this.canvas = el(
      "div",
      { class: "canvas" },
      this.plot,
      svg("svg", { class: "labels", "aria-hidden": true }, this.labels),
      this.rings,
    );
    this.node = el("div", { class: "panel" }, this.title, this.canvas);
    this.traces = [];
    // A finger on the plot itself scrolls the page; it turns a 3D view by the ring.
    draggable(this.plot, (event) => event.pointerType !== "touch" && this.handles.find(({ orbit }) => orbit), this);
  }

  /**
   * @param {import("./plotting.js").Layout} layout
   * @param {import("./plotting.js").Look} look
   * @param {(name: string | number) => any} part this panel's parts of the frame
   * @param {boolean} anew whether the size or the look may have changed
   */
  paint(layout, look, part, anew) {
    const traces = Array.from({ length: layout.traces }, (_, index) => part(index));
    const moved = [...traces.keys()].filter((index) => traces[index] !== this.traces[index]);
    const shape = JSON.stringify({ ...layout, title: "" });
    const restyled = moved.some(
      (index) => !this.traces[index] || styleOf(traces[index]) !== styleOf(this.traces[index]),
    );
    const move = (index) => moveMarks(this.plot, index, traces[index], layout, this.margins);
    const whole = anew || shape !== this.shape || restyled || !moved.every(move);
    Object.assign(this, { layout, shape, traces });

    if (whole) {
      this.margins = fitMargins(
        layout,
        Math.max(this.canvas.clientWidth, 120),
        Math.max(this.canvas.clientHeight, 80),
        look,
      );
      const dressed = traces.map((trace, index) => ({ ...dress(trace, look), uid: `mark${index}` }));
      Plotly.react(this.plot, dressed, plotlyLayout(layout, this.margins, look), { staticPlot: true });
      // Plotly may draw its own copy of the traces again, as when a font arrives. Ours are the newer ones.
      this.plot.removeAllListeners("plotly_afterplot");
      this.plot.on("plotly_afterplot", () => this.moveAll());
      this.moveAll();
      this.title.style.translate = `${Math.max(0, this.margins.l - 3.2 * look.size)}px ${this.margins.t - (layout.bare ? 2 : 0.4 * look.size)}px`;
    }
    if (whole || moved.length || part("labels") !== this.words || part("handles") !== this.offered) {
      this.words = part("labels");
      this.offered = part("handles");
      this.paintOverlay(look);
    }
  }

  /** After Plotly has drawn, so that a state looks the same however it was reached. */
  moveAll() {
    for (const [index, trace] of this.traces.entries()) moveMarks(this.plot, index, trace, this.layout, this.margins);
  }

  /** @param {import("./plotting.js").Look} look */
  paintOverlay(look) {
    this.handles = this.offered.filter(this.offers);
    mirror(
      this.rings,
      this.handles,
      (index) => handleButton(() => this.handles[index], this),
      (node, { at, label, role, orbit }) => {
        const { x, y } = this.pixel(...at);
        fill(node, { class: `handle ${role}${orbit ? " orbit" : ""}`, "aria-label": label });
        node.style.translate = `${x}px ${y}px`;
      },
    );
    this.plot.style.cursor = this.handles.some(({ orbit }) => orbit) ? "grab" : this.addsTo ? "copy" : "";

    const box = (x, y, ems) => ({ ...this.pixel(x, y), w: ems * look.size, h: ems * look.size });
    const few = this.traces.filter((trace) => trace.marker && trace.x.length <= 12);
    const marks = [
      ...few.flatMap((trace) => trace.x.map((x, index) => box(x, trace.y[index], 0.9))),
      ...this.handles.map(({ at }) => box(...at, 1.3)),
    ];
    const { l, t, b, width, height } = this.margins;
    const bounds = { left: this.layout.bare ? 0 : l + 2, right: width, top: t, bottom: height - b };
    const labels = this.words.map(([x, y, text, role, side, size]) => ({
      ...this.pixel(x, y),
      text,
      role,
      side,
      size,
    }));
    drawLabels(this.labels, labels, marks, bounds, look);
  }

  /** @param {import("./plotting.js").Layout} layout set before painting, because it decides every panel's room */
  claimRoom({ title, size }) {
    setText(this.title, title);
    this.node.style.setProperty("--size", size);
  }

  /** @param {number} x @param {number} y @returns {{x: number, y: number}} on the canvas */
  pixel(x, y) {
    const { l, r, t, b, width, height } = this.margins;
    const { x: across, y: up } = this.layout;
    return {
      x: l + ((x - across.low) / (across.high - across.low)) * (width - l - r),
      y: t + ((up.high - y) / (up.high - up.low)) * (height - t - b),
    };
  }

  /** @param {MouseEvent} event @returns {number[]} where it happened, on the axes */
  pointer(event) {
    const corner = this.canvas.getBoundingClientRect();
    const [zero, one] = [this.pixel(0, 0), this.pixel(1, 1)];
    return [
      (event.clientX - corner.left - zero.x) / (one.x - zero.x),
      (event.clientY - corner.top - zero.y) / (one.y - zero.y),
    ];
  }

  /** The control that a click adds a point to, if the reader may move its points. */
  get addsTo() {
    const { adds } = this.layout;
    return this.handles.some(({ drives }) => drives[0]?.control === adds) && this.values.controls.get(adds);
  }

  /** @param {MouseEvent} event */
  addPoint(event) {
    const control = this.addsTo;
    if (!control) return;
    const [points, at] = [this.values.all[control.name], this.pointer(event)];
    const inFrame = [this.layout.x, this.layout.y].every(({ low, high }, axis) => at[axis] > low && at[axis] < high);
    if (inFrame && points.length < 2 * control.most) {
      this.values.commit({ [control.name]: [...points, ...at.map((value, axis) => inBox(control, axis, value))] });
    }
  }

  remove() {
    Plotly.purge(this.plot);
    this.node.remove();
  }
}
