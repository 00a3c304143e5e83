// A live figure: follows one view's values, and paints the frames that come back. It knows no mathematics.
import { animate, between } from "../controls/motion.js";
import { el, fill } from "../lib/dom.js";
import { Panel } from "./panel.js";
import { arrangement, plotlyLoaded, readLook } from "./plotting.js";
import { Requests } from "./requests.js";

/**
 * @typedef {import("../controls/values.js").Values} Values
 * @typedef {import("../lib/host.js").State} State
 * @typedef {object} Opening
 * @property {import("../controls/values.js").Control[]} controls all of the scene's
 * @property {State} changes to the view that the frame is of
 * @property {Record<string, any>} frame by part, as protocol.py names them
 */

const QUIET = 600; // ms without a new frame before the description is announced

/** Fires "painted" after each frame. Its node is aria-busy while the picture lags behind the controls. */
export class Figure extends EventTarget {
  /** @param {Opening} opening @param {Values} values @param {AbortSignal} signal */
  constructor(opening, values, signal) {
    super();
    this.values = values;
    this.parts = { ...opening.frame };
    /** The state on the way from the last view's to this one's. @type {?State} */
    this.passing = null;
    this.stopGlide = () => {};
    /** @type {Map<string, Panel>} */
    this.panels = new Map();
    this.node = el("div", { class: "figure", role: "figure", tabindex: -1, "aria-busy": true });
    this.announcer = el("p", { class: "unseen", "aria-live": "polite" });
    this.requests = new Requests((reply) => this.receive(reply), signal);
    /** @type {import("./plotting.js").Look} */
    this.look = null;
    this.error = "";
    this.fit = this.cast = "";
    this.number = this.refresh = this.announcement = 0;

    this.oninput = () => {
      this.endGlide();
      this.ask();
    };
    values.addEventListener("input", this.oninput);
    /** Whether the frame in hand is of some other state, and so not to be shown. */
    this.foreign = opening.frame.view !== values.view || !values.hasChanges(opening.changes);
    if (this.foreign) this.ask();

    const [resized, themed] = [new ResizeObserver(() => this.refit()), new MutationObserver(() => this.refit())];
    plotlyLoaded.then(() => {
      if (signal.aborted) return;
      resized.observe(this.node);
      themed.observe(document.documentElement, { attributeFilter: ["data-theme", "data-view"] });
    });
    signal.addEventListener("abort", () => {
      resized.disconnect();
      themed.disconnect();
      this.endGlide();
      cancelAnimationFrame(this.refresh);
      clearTimeout(this.announcement);
      for (const panel of this.panels.values()) panel.remove();
    });
  }

  /** Whether the frame on show is of the present view, and not on the way there. */
  get arrived() {
    return !this.passing && !this.foreign && this.parts.view === this.values.view;
  }

  /** Show another view. If it keeps a panel, the state glides there from wherever it is now. @param {Values} values */
  follow(values) {
    const from = this.passing ?? this.values.all;
    const kept = values.offer.panels.some((key) => this.panels.has(key));
    this.values.removeEventListener("input", this.oninput);
    this.values = values;
    values.addEventListener("input", this.oninput);
    const path = kept && between(values.controls, from, values.all);
    this.endGlide();
    if (!path) return this.ask();
    this.stopGlide = animate((share) => {
      this.passing = share < 1 ? { ...values.all, ...path(share) } : null;
      this.ask();
    });
  }

  endGlide() {
    this.stopGlide();
    this.passing = null;
  }

  ask() {
    fill(this.node, { "aria-busy": true });
    this.requests.ask(this.values.view, this.passing ?? this.values.changes);
  }

  /** @param {import("../lib/host.js").Reply} reply */
  receive({ n, parts, error }) {
    Object.assign(this.parts, parts);
    Object.assign(this, { error, number: n, foreign: false });
    this.refresh ||= requestAnimationFrame(() => {
      this.refresh = 0;
      this.paint();
      clearTimeout(this.announcement);
      this.announcement = setTimeout(() => this.announcer.replaceChildren(this.parts.description), QUIET);
    });
  }

  /** Paint from scratch if the room, the theme or the type size has changed. */
  refit() {
    const look = readLook(this.node);
    const fit = JSON.stringify([look, this.node.clientWidth, this.node.clientHeight]);
    if (fit === this.fit || !this.node.clientWidth) return;
    Object.assign(this, { look, fit, cast: "" });
    this.paint();
  }

  paint() {
    if (!this.look || this.foreign) return;
    /** @type {import("./plotting.js").Outline[]} */
    const outlines = this.parts.panels;
    const { stacked, description } = this.parts;
    const cast = String([stacked, ...outlines.flatMap(({ key, size }) => [key, size])]);
    const anew = cast !== this.cast;
    this.cast = cast;
    if (anew) this.arrange(outlines);
    fill(this.node, { "aria-label": description });
    this.dispatchEvent(new Event("painted"));
    for (const outline of outlines) {
      this.panels.get(outline.key).paint(outline, this.look, (name) => this.parts[`${outline.key}.${name}`], anew);
    }
    const busy = !this.requests.idle || Boolean(this.passing);
    fill(this.node, { "aria-busy": busy, "data-frame": this.number, "data-shows": this.parts.view });
  }

  /** Keep the panels that stay, so that only new ones fade in. @param {import("./plotting.js").Outline[]} outlines */
  arrange(outlines) {
    const [before, { clientWidth, clientHeight }] = [this.panels, this.node];
    const ems = [clientWidth, clientHeight].map((length) => length / this.look.size);
    fill(this.node, { "data-arranged": this.parts.stacked ? "column" : arrangement(outlines, ems[0], ems[1]) });
    this.panels = new Map(outlines.map(({ key }) => [key, before.get(key) ?? new Panel(() => this.values)]));
    for (const [key, panel] of before) if (!this.panels.has(key)) panel.remove();
    for (const [index, { key, size }] of outlines.entries()) {
      const { node } = this.panels.get(key);
      node.style.setProperty("--size", String(size));
      if (this.node.children[index] !== node) this.node.insertBefore(node, this.node.children[index] ?? null);
    }
  }

  /** Dim all but this mark, or with no name, nothing. @param {string} [mark] */
  light(mark) {
    for (const panel of this.panels.values()) panel.light(mark);
  }
}
