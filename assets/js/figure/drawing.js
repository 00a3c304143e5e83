// The panels of a frame, arranged in a box.
import { fill } from "../lib/dom.js";
import { Panel } from "./panel.js";
import { arrangement, readLook } from "./plotting.js";

export class Drawing {
  /** @param {HTMLElement} node @param {() => import("../controls/values.js").Values} values of the view on show */
  constructor(node, values) {
    this.node = node;
    this.values = values;
    /** @type {Map<string, Panel>} */
    this.panels = new Map();
    /** @type {import("./plotting.js").Look} */
    this.look = null;
    this.fit = this.cast = "";
  }

  /** @returns {boolean} whether the room, the theme or the type size has changed, so that it must be painted again */
  measure() {
    const look = readLook(this.node);
    const fit = JSON.stringify([look, this.node.clientWidth, this.node.clientHeight]);
    if (fit === this.fit || !this.node.clientWidth) return false;
    Object.assign(this, { look, fit, cast: "" });
    return true;
  }

  /** @param {Record<string, any>} parts as protocol.py names them */
  paint(parts) {
    /** @type {import("./plotting.js").Outline[]} */
    const outlines = parts.panels;
    const cast = String([parts.stacked, ...outlines.flatMap(({ key, size }) => [key, size])]);
    const anew = cast !== this.cast;
    this.cast = cast;
    if (anew) this.arrange(outlines, parts.stacked);
    fill(this.node, { "aria-label": parts.description });
    for (const outline of outlines)
      this.panels.get(outline.key).paint(outline, this.look, (name) => parts[`${outline.key}.${name}`], anew);
  }

  /**
   * Keep the panels that stay, so that only new ones fade in.
   * @param {import("./plotting.js").Outline[]} outlines
   * @param {boolean} stacked
   */
  arrange(outlines, stacked) {
    const [before, { clientWidth, clientHeight }] = [this.panels, this.node];
    const ems = [clientWidth, clientHeight].map((length) => length / this.look.size);
    fill(this.node, { "data-arranged": stacked ? "column" : arrangement(outlines, ems[0], ems[1]) });
    this.panels = new Map(outlines.map(({ key }) => [key, before.get(key) ?? new Panel(this.values)]));
    for (const [key, panel] of before) if (!this.panels.has(key)) panel.remove();
    for (const [index, { key, size }] of outlines.entries()) {
      const { node } = this.panels.get(key);
      node.style.setProperty("--size", String(size));
      if (this.node.children[index] !== node) this.node.insertBefore(node, this.node.children[index] ?? null);
    }
  }

  clear() {
    for (const panel of this.panels.values()) panel.remove();
  }
}
