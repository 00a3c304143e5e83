// A place on the page where Streamlit shows one of our modules.
import { el, load } from "./dom.js";
import { site } from "./site.js";

/**
 * @typedef {{module: string, base: string, files: string, json: string}} Envelope
 * @typedef {{signal: AbortSignal, report: (request: object) => void}} Host
 *   `signal` aborts when the module leaves the page. `report` sends a frame request through Streamlit.
 */

const styled = load("link", { rel: "stylesheet", href: new URL("site.css", import.meta.url).href });

export class Slot {
  /** @param {HTMLElement} parent */
  constructor(parent) {
    this.parent = parent;
  }

  /**
   * Build the module once per id. Later calls bring a new theme or a reply, and data that may be older than
   * the reader's last move, which is ignored.
   * @param {Envelope} envelope
   * @param {Host["report"]} report
   */
  async show(envelope, report) {
    const { data, reply } = JSON.parse(envelope.json);
    site.base = envelope.base;
    this.report = report;
    if (this.id !== data.id) {
      this.id = data.id;
      const [module] = await Promise.all([import(`./${envelope.module}.js`), styled]);
      if (this.id !== data.id) return;
      this.life?.abort();
      this.life = new AbortController();
      const root = el("div", { class: `rw ${envelope.module}` });
      this.root = root;
      this.life.signal.addEventListener("abort", () => root.remove());
      this.parent.append(root);
      this.spreadPalette();
      await module.default(root, data, { signal: this.life.signal, report: (request) => this.report(request) });
    } else if (this.root) {
      this.spreadPalette();
      this.root.dispatchEvent(new CustomEvent("rerun", { detail: reply }));
    }
  }

  /** Streamlit gives the categorical colours as one list. CSS needs them one by one. */
  spreadPalette() {
    const colours = getComputedStyle(this.parent).getPropertyValue("--st-chart-categorical-colors").split(",");
    for (const [index, colour] of colours.entries()) this.root.style.setProperty(`--c${index}`, colour);
  }

  clear() {
    this.id = undefined;
    this.life?.abort();
  }
}
