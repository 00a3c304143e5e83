// A fit: its live figure, and under it the downloads, the weights and what was left out.
import { toQuery } from "../lib/addresses.js";
import { button, el, fill, saveAs, setText, written } from "../lib/dom.js";
import { showLesson } from "../page/lesson.js";

/**
 * @typedef {{figure: import("../page/lesson.js").Lesson, warning: string, report: string}} Fit as lab/page.py writes it
 * @typedef {object} Owner
 * @property {(question: string, more: object, how: import("../lib/host.js").Asking) => Promise<any>} ask about this fit
 * @property {import("./work.js").Work} work
 * @property {(query: Record<string, string>) => void} settled the reader has let go of a control
 */

export class Results {
  /**
   * @param {HTMLElement} parent
   * @param {Fit} fit
   * @param {import("../lib/host.js").State | undefined} changes to the controls of the figure that this one replaces
   * @param {[string, string][]} downloads
   * @param {Owner} owner
   */
  constructor(parent, fit, changes, downloads, owner) {
    this.id = fit.figure.id;
    this.owner = owner;
    this.life = new AbortController();
    this.weighing = new AbortController();
    const { signal } = this.life;

    /** @param {string} download */
    const save = (download) =>
      owner.work.start(async (how) => {
        const { filename, text } = await this.owner.ask("download", { download, query: this.query }, how);
        saveAs(filename, new Blob([text]));
      }, download);
    const stage = el("div", { class: "lesson" });
    this.heading = el("h2", {}, "Take it away");
    this.weights = el("div");
    const buttons = el("p", { class: "row" }, ...downloads.map(([name, label]) => button(label, () => save(name))));
    const below = el(
      "div",
      { class: "results only-page" },
      this.heading,
      buttons,
      this.weights,
      written("div", {}, fit.report),
    );
    const node = parent.appendChild(el("div", {}, stage, below));
    signal.addEventListener("abort", () => node.remove());

    const { figure } = showLesson(stage, fit.figure, { signal });
    this.figure = figure;
    if (changes) figure.values.replace(figure.values.allowed(changes));
    let lost = false;
    figure.addEventListener("painted", () => {
      if (figure.error && !lost)
        owner.work.start((how) => owner.ask("fit", {}, how).then(() => this.resume()), "figure");
      lost = Boolean(figure.error);
    });
    figure.values.addEventListener("settle", () => {
      this.owner.settled(this.query);
      this.weigh();
    });
    this.weigh();
  }

  /** The controls as they stand at this moment. */
  get query() {
    return Object.fromEntries(toQuery(this.figure.values.changes));
  }

  async weigh() {
    this.weighing.abort();
    this.weighing = new AbortController();
    fill(this.weights, { "aria-busy": true });
    const how = { signal: this.weighing.signal };
    const reply = await this.owner.ask("weights", { query: this.query }, how).catch(() => /** @type {null} */ (null));
    if (!reply) return; // they stay dimmed, and the lab's own watch on the server says why
    setText(this.heading, reply.heading);
    fill(Object.assign(this.weights, { innerHTML: reply.html }), { "aria-busy": false });
  }

  /** The server has this fit again. */
  resume() {
    this.figure.ask();
    this.weigh();
  }

  remove() {
    this.weighing.abort();
    this.life.abort();
  }
}
