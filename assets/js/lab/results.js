// A fit: its live figure, and under it the downloads, the weights and what was left out.
import { toQuery } from "../lib/addresses.js";
import { button, el, fill, saveAs, setText } from "../lib/dom.js";
import { showLesson } from "../page/lesson.js";

/**
 * @typedef {{figure: import("../page/lesson.js").Lesson, warning: string, report: string}} Fit as lab/page.py writes it
 * @typedef {(question: string, more: object, how: import("../lib/host.js").Asking) => Promise<any>} Ask about one fit
 */

export class Results {
  /**
   * The buttons outlast each fit, so that a click is not lost to one that arrives under it.
   * @param {[string, string][]} downloads
   * @param {import("./work.js").Work} work
   * @param {(query: Record<string, string>) => void} settled the reader has let go of a control
   */
  constructor(downloads, work, settled) {
    this.work = work;
    this.settled = settled;
    /** Of the fit on show, if there is one. @type {?{id: string, ask: Ask, figure: import("../figure/figure.js").Figure}} */
    this.shown = null;
    this.life = new AbortController();
    this.weighing = new AbortController();

    this.stage = el("div", { class: "lesson" });
    this.heading = el("h2", {}, "Take it away");
    this.weights = el("div");
    this.report = el("div");
    const buttons = downloads.map(([name, label]) => button(label, () => this.save(name)));
    const below = [this.heading, el("p", { class: "row" }, ...buttons), this.weights, this.report];
    this.node = el(
      "div",
      { class: "fit", hidden: "" },
      this.stage,
      el("div", { class: "results only-page" }, ...below),
    );
  }

  /** @param {Fit} fit @param {Ask} ask */
  show(fit, ask) {
    if (fit.figure.id === this.shown?.id) return this.resume();
    const changes = this.shown?.figure.values.changes; // the reader may have moved on meanwhile
    this.clear();
    this.node.hidden = false;
    this.report.innerHTML = fit.report;
    const { figure } = showLesson(this.stage, fit.figure, { signal: this.life.signal });
    this.shown = { id: fit.figure.id, ask, figure };
    if (changes) figure.values.replace(figure.values.allowed(changes));

    let lost = false;
    figure.addEventListener("painted", () => {
      if (figure.error && !lost) this.work.start((how) => ask("fit", {}, how).then(() => this.resume()), "figure");
      lost = Boolean(figure.error);
    });
    const onsettle = () => {
      this.settled(this.query);
      this.weigh();
    };
    figure.values.addEventListener("settle", onsettle, { signal: this.life.signal }); // a drag can outlast its fit
    this.weigh();
  }

  /** The controls as they stand at this moment. */
  get query() {
    return Object.fromEntries(toQuery(this.shown.figure.values.changes));
  }

  /** Of the fit that the reader's choices lead to, if one is on its way. @param {string} download */
  save(download) {
    this.work.start(async (how) => {
      await this.work.finished();
      if (!this.shown) return;
      const { filename, text } = await this.shown.ask("download", { download, query: this.query }, how);
      saveAs(filename, new Blob([text]));
    }, download);
  }

  async weigh() {
    this.weighing.abort();
    this.weighing = new AbortController();
    fill(this.weights, { "aria-busy": true });
    const how = { signal: this.weighing.signal };
    const reply = await this.shown.ask("weights", { query: this.query }, how).catch(() => /** @type {null} */ (null));
    if (!reply) return; // they stay dimmed, and the lab's own watch on the server says why
    setText(this.heading, reply.heading);
    fill(Object.assign(this.weights, { innerHTML: reply.html }), { "aria-busy": false });
  }

  /** The server has this fit again. */
  resume() {
    if (!this.shown) return;
    this.shown.figure.ask();
    this.weigh();
  }

  clear() {
    this.weighing.abort();
    this.life.abort();
    this.life = new AbortController();
    this.shown = null;
    this.stage.replaceChildren();
    this.node.hidden = true;
  }
}
