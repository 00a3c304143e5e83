// A live figure: follows one view's values, and paints the frames that come back. It knows no mathematics.
import { ease } from "../controls/motion.js";
import { button, el, fill } from "../lib/dom.js";
import { host } from "../lib/host.js";
import { Drawing } from "./drawing.js";
import { plotlyLoaded } from "./plotting.js";
import { Requests } from "./requests.js";

/**
 * @typedef {import("../controls/values.js").Values} Values
 * @typedef {import("../lib/host.js").State} State
 * @typedef {object} Opening
 * @property {import("../controls/values.js").Control[]} controls all of the scene's
 * @property {State} changes to the view that the frame is of
 * @property {Record<string, any>} frame by part, as protocol.py names them
 */

const PROMPT = 300; // ms of waiting that need no word
const QUIET = 600; // ms without a new frame before the description is announced

/** Fires "asking" for each state, and "painted" after each frame. Its node is aria-busy while the picture lags behind the controls. */
export class Figure extends EventTarget {
  /** @param {Opening} opening @param {Values} values @param {AbortSignal} signal */
  constructor(opening, values, signal) {
    super();
    this.values = values;
    this.parts = { ...opening.frame };
    /** From the last view's state to this one's. @type {?import("../controls/motion.js").Passing} */
    this.passing = null;
    this.stopGlide = () => {};
    this.node = el("div", { class: "figure", role: "figure", tabindex: -1, "aria-busy": true });
    this.announcer = el("p", { class: "unseen", "aria-live": "polite" });
    this.requests = new Requests((granted) => this.led || this.receive(granted), signal);
    this.drawing = new Drawing(this.node, () => this.values);
    /** Whether its frames are handed to it, and it asks for none. */
    this.led = false;
    /** Adds to what is painted. @type {(parts: Record<string, any>) => Record<string, any>} */
    this.extend = (parts) => parts;
    this.error = "";
    this.number = this.refresh = this.announcement = 0;

    this.oninput = () => {
      this.endGlide();
      this.ask();
    };
    values.addEventListener("input", this.oninput);
    /** Whether the frame in hand is of some other state, and so not to be shown. */
    this.foreign = opening.frame.view !== values.view || !values.hasChanges(opening.changes);
    if (this.foreign) this.ask();

    const refit = () => this.drawing.measure() && this.paint();
    const [resized, themed] = [new ResizeObserver(refit), new MutationObserver(refit)];
    plotlyLoaded.then((loaded) => {
      const again = button("Try again", () => location.reload());
      if (!loaded) this.node.append(el("p", { role: "alert" }, "The drawing library could not be loaded. ", again));
      if (!loaded || signal.aborted) return;
      resized.observe(this.node);
      themed.observe(document.documentElement, { attributeFilter: ["data-theme", "data-view"] });
    });
    signal.addEventListener("abort", () => {
      resized.disconnect();
      themed.disconnect();
      this.endGlide();
      cancelAnimationFrame(this.refresh);
      clearTimeout(this.announcement);
      this.drawing.clear();
    });
  }

  /** Whether the frame on show is of the present view, and not on the way there. */
  get arrived() {
    return !this.passing && !this.foreign && this.parts.view === this.values.view;
  }

  /** Whether the picture lags behind the controls. */
  get busy() {
    return !this.led && (!this.requests.idle || Boolean(this.passing));
  }

  /** Until the picture is of the controls as they stand. @param {() => void} slow called if that takes a while */
  async caughtUp(slow) {
    const timer = setTimeout(slow, PROMPT);
    while (this.busy || this.refresh)
      await new Promise((resolve) => this.addEventListener("painted", resolve, { once: true }));
    clearTimeout(timer);
  }

  /** The changes to its view that are to be shown now. @returns {State} */
  get state() {
    return this.passing ? { ...this.values.all, ...this.passing.change } : this.values.changes;
  }

  /** Show another view. If it keeps a panel, the state glides there from wherever it is now. @param {Values} values */
  follow(values) {
    const from = { ...this.values.start, ...this.state };
    const kept = !this.led && host.frames.live() && values.offer.panels.some((key) => this.drawing.panels.has(key));
    this.values.removeEventListener("input", this.oninput);
    this.values = values;
    values.addEventListener("input", this.oninput);
    this.endGlide();
    if (!kept) return this.ask();
    this.stopGlide = ease(values.controls, from, values.all, (passing) => {
      this.passing = passing;
      this.ask();
    });
  }

  endGlide() {
    this.stopGlide();
    this.passing = null;
  }

  /** Show someone else's frame, or with none, go back to our own. @param {?Record<string, any>} parts */
  lead(parts) {
    this.led = Boolean(parts);
    this.endGlide();
    if (parts) this.receive({ number: this.number + 1, parts });
    else this.ask();
  }

  ask() {
    if (this.led) return;
    this.dispatchEvent(new Event("asking"));
    const { way } = this.passing ?? this.values;
    this.requests.ask(this.values.view, this.state, way);
    fill(this.node, { "data-asked": this.requests.wish.number });
    // Controls move along a way during a refresh, so a frame in hand need not wait for the next one.
    if (way && this.refresh) this.showNewest();
    else fill(this.node, { "aria-busy": true });
  }

  /** @param {import("./requests.js").Granted} granted */
  receive({ number, parts, error, standIn }) {
    if (standIn && this.arrived) return; // the view's last frame is nearer the mark
    Object.assign(this.parts, parts);
    Object.assign(this, { error, number, foreign: false });
    this.refresh ||= requestAnimationFrame(() => this.showNewest());
  }

  showNewest() {
    cancelAnimationFrame(this.refresh);
    this.refresh = 0;
    this.paint();
    clearTimeout(this.announcement);
    this.announcement = setTimeout(() => this.announcer.replaceChildren(this.parts.description), QUIET);
  }

  paint() {
    if (!this.drawing.look || this.foreign) return;
    this.drawing.paint(this.extend(this.parts));
    this.dispatchEvent(new Event("painted"));
    fill(this.node, { "aria-busy": this.busy, "data-frame": this.number, "data-shows": this.parts.view });
  }

  /** Dim all but this mark, or with no name, nothing. @param {string} [mark] */
  light(mark) {
    for (const panel of this.drawing.panels.values()) panel.light(mark);
  }
}
