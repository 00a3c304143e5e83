// A live figure: sends the controls' values, and paints the frames that come back. It knows no mathematics.
import { el, fill } from "./dom.js";
import { Feed } from "./feed.js";
import { Panel } from "./panel.js";
import { readLook } from "./plotting.js";
import { Values } from "./values.js";

/**
 * @typedef {object} Opening
 * @property {string} scene
 * @property {import("./values.js").Control[]} controls
 * @property {import("./site.js").State} changes
 * @property {Record<string, any>} frame by part, as stage/wire.py names them
 */

const QUIET = 600; // ms without a new frame before the description is announced

/** Fires "painted" after each frame. Its node is aria-busy while the picture lags behind the controls. */
export class Figure extends EventTarget {
  /**
   * @param {HTMLElement} root where Streamlit's reruns are heard
   * @param {Opening} opening
   * @param {import("./slot.js").Host} host
   * @param {ConstructorParameters<typeof Panel>[1]} [offers]
   */
  constructor(root, opening, host, offers = () => true) {
    super();
    this.values = new Values(opening.controls, opening.changes);
    this.parts = { ...opening.frame };
    this.offers = offers;
    /** @type {Panel[]} */
    this.panels = [];
    this.node = el("div", { class: "figure", role: "figure", tabindex: -1 });
    this.announcer = el("p", { class: "unseen", "aria-live": "polite" });
    this.feed = new Feed(opening.scene, (reply) => this.receive(reply), host);

    this.values.addEventListener("input", () => {
      fill(this.node, { "aria-busy": true });
      this.feed.ask(this.values.changes);
    });
    const rerun = (event) => {
      this.feed.receive(event.detail);
      this.refit();
    };
    root.addEventListener("rerun", rerun, { signal: host.signal });
    const observer = new ResizeObserver(() => this.refit());
    observer.observe(this.node);
    host.signal.addEventListener("abort", () => {
      observer.disconnect();
      cancelAnimationFrame(this.request);
      clearTimeout(this.announcement);
      for (const panel of this.panels.splice(0)) panel.remove();
    });
  }

  /** @param {import("./feed.js").Reply} reply */
  receive({ n, parts, error }) {
    Object.assign(this.parts, parts);
    this.error = error;
    this.number = n;
    this.request ??= requestAnimationFrame(() => {
      this.request = undefined;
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
    Object.assign(this, { look, fit });
    this.paint(true);
  }

  /** @param {boolean} [anew] */
  paint(anew = false) {
    if (!this.look) return;
    const { layout, stacked, description } = this.parts;
    const arrangement = String([stacked, ...layout.map(({ size }) => size)]);
    const rearranged = arrangement !== this.arrangement;
    this.arrangement = arrangement;
    while (this.panels.length > layout.length) this.panels.pop().remove();
    for (const [index, each] of layout.entries()) {
      this.panels[index] ??= new Panel(this.values, this.offers);
      if (!this.panels[index].node.parentNode) this.node.append(this.panels[index].node);
      this.panels[index].claimRoom(each);
    }
    fill(this.node, { "data-stacked": stacked, "data-panels": layout.length, "aria-label": description });
    this.dispatchEvent(new Event("painted"));
    for (const [index, panel] of this.panels.entries()) {
      panel.paint(layout[index], this.look, (name) => this.parts[`${index}.${name}`], anew || rearranged);
    }
    fill(this.node, { "aria-busy": !this.feed.idle, "data-frame": this.number ?? 0 });
  }
}
