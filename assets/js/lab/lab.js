// The lab: from the reader's choices to a table, and from that to a fit. A step that fails changes nothing.
import { address, currentView, toQuery } from "../lib/addresses.js";
import { button, el, fill, setText } from "../lib/dom.js";
import { host } from "../lib/host.js";
import { ask, files, forget, newId, Trouble } from "./asking.js";
import { allDrafts, dropDraft, followNames, keepDraft, linkedDraft, newDraft, settingsOf } from "./drafts.js";
import { Preview } from "./preview.js";
import { Results } from "./results.js";
import { buildSources, NO_UPLOADS } from "./sources.js";
import { Work } from "./work.js";

/**
 * @typedef {import("./drafts.js").Draft} Draft
 * @typedef {import("./preview.js").Table} Table
 * @typedef {import("../lib/host.js").Asking} Asking
 * @typedef {object} LabData as lab/page.py writes it
 * @property {[string, string][]} published each table's name and title
 * @property {false | {maxBytes: number, limits: string}} uploads false where the host takes none
 * @property {{options: number[], label: string}} folds
 * @property {[string, string][]} downloads
 */

const RENAMING = ["header", "encoding"]; // the choices that give the same columns other names
const PULSE = 5000; // ms between signs of life, in both directions

/** @param {object} a @param {object} b */
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @param {HTMLElement} root @param {LabData} data @param {import("../page/render.js").Life} life */
export function showLab(root, data, { signal }) {
  const lab = new Lab(root, data, signal);
  const { view, ...query } = Object.fromEntries(new URLSearchParams(location.search));
  const names = data.published.map(([name]) => name);
  if (query.data || query.lam || query.show) lab.follow(names.includes(query.data) ? query.data : names[0], query);
  else lab.open(lab.latest());
}

class Lab {
  /** @param {HTMLElement} root @param {LabData} data @param {AbortSignal} signal */
  constructor(root, data, signal) {
    this.data = data;
    /** The last choices with which the table could be read, and that table, if the server still has it. @type {Draft} */
    this.draft = null;
    /** @type {?Table} */
    this.table = null;
    /** @type {?Results} */
    this.results = null;

    this.work = new Work(root, (trouble) => this.recover(trouble), signal);
    this.toggle = button("Columns and options", () => this.unfold(this.preview.node.hidden), {
      "aria-expanded": false,
    });
    this.preview = new Preview(
      data,
      (change) => this.change(change),
      () => this.showFit(),
    );
    this.sources = buildSources(data, this, this.toggle);
    this.warning = el("p", { class: "doubt warning", role: "status" });
    this.stage = el("div", { class: "fit" });
    const chooser = el("div", { class: "chooser" }, this.sources.node, this.warning, this.preview.node);
    fill(root, {}, [chooser, this.stage]);

    const pulse = data.uploads && setInterval(() => this.watchServer(), PULSE);
    /** @param {DragEvent} event */
    const allow = (event) => event.dataTransfer.types.includes("Files") && event.preventDefault();
    window.addEventListener("dragover", allow, { signal });
    window.addEventListener("drop", (event) => this.drop(event), { signal });
    signal.addEventListener("abort", () => {
      clearInterval(pulse);
      this.results?.remove();
    });
  }

  /** The table that was last looked at, of those that are still on offer. */
  latest() {
    const names = this.data.published.map(([name]) => name);
    return allDrafts().findLast(({ source, filename }) => filename || names.includes(source))?.source ?? names[0];
  }

  // ---- What the reader does

  /** @param {string} source */
  open(source) {
    const draft = allDrafts().find((each) => each.source === source) ?? newDraft(source);
    this.take(draft, null);
    this.change({});
  }

  /** @param {string} source of a link @param {Record<string, string>} query */
  follow(source, query) {
    this.work.start(async (how) => {
      const table = await ask("read", { source }, { query }, how);
      this.take({ ...linkedDraft(source, table.linked, table), query }, table);
      await this.fit(how);
    });
  }

  /** A table with the name and the columns of an earlier one takes over its choices. @param {string} filename @param {Blob} file */
  add(filename, file) {
    this.work.start(async (how) => {
      const { uploads } = this.data;
      if (!uploads) throw new Trouble("refused", NO_UPLOADS);
      if (file.size > uploads.maxBytes)
        throw new Trouble(
          "refused",
          `“${filename}” is over the limit of ${uploads.maxBytes >> 20} MB. Keep fewer rows or columns.`,
        );
      const content = await file.arrayBuffer().catch(() => {
        throw new Trouble("refused", `“${filename}” could not be opened. Choose a single file.`);
      });
      const draft = newDraft(newId(), filename);
      const copy = new Blob([content]); // the file on disk may change
      /** @type {Table} */
      const table = await ask("read", draft, {}, { ...how, file: copy });
      files.set(draft.source, copy);
      draft.likeness = JSON.stringify([filename, table.columns.map(({ name }) => name)]);
      const earlier = allDrafts().findLast(({ likeness }) => likeness === draft.likeness);
      this.sources.taken();
      this.take({ ...draft, query: earlier?.query ?? {} }, table);
      this.unfold(true);
      await this.apply({ ...(earlier ?? draft), source: draft.source }, how);
    });
  }

  /** @param {DragEvent} event */
  drop(event) {
    const [file] = event.dataTransfer.files;
    if (!file) return;
    event.preventDefault();
    this.add(file.name, file);
  }

  /** @param {string} source */
  remove(source) {
    dropDraft(source);
    forget([source]);
    if (source === this.draft.source) this.open(this.latest());
    else this.sources.show(this.draft.source);
  }

  /** It adds to any change that is still under way. @param {Partial<Draft>} change */
  change(change) {
    const draft = { ...(this.table ? this.preview.draft : this.draft), ...change };
    if (this.table) this.preview.draft = draft;
    this.work.start((how) => this.apply(draft, how));
  }

  /** @param {boolean} open */
  unfold(open) {
    this.preview.node.hidden = !open || !this.table;
    fill(this.toggle, { "aria-expanded": !this.preview.node.hidden });
  }

  showFit() {
    this.unfold(false);
    scrollTo(0, 0);
    this.stage.querySelector("h1")?.focus({ preventScroll: true });
  }

  // ---- The steps of the work

  /** Read the table again if these choices need that, and fit it. @param {Draft} draft @param {Asking} how */
  async apply(draft, how) {
    let { table } = this;
    let read = table && this.draft.choices;
    while (!read || !same(read, draft.choices)) {
      const renamed = read && RENAMING.some((key) => read[key] !== draft.choices[key]) && table;
      table = await ask("read", draft, {}, how);
      read = draft.choices;
      if (renamed) draft = followNames(draft, renamed, table);
    }
    this.take({ ...draft, query: this.draft.query, fitted: this.draft.fitted }, table);
    await this.fit(how);
  }

  /** Stand on these choices. @param {Draft} draft @param {?Table} table */
  take(draft, table) {
    if (draft.source !== this.draft?.source) this.clearFit();
    Object.assign(this, { draft, table });
    forget(keepDraft(draft));
    this.sources.show(draft.source);
    if (table) this.preview.show(table, draft);
    fill(this.preview.node, { inert: table ? null : "" });
  }

  /** @param {Asking} how */
  async fit(how) {
    const { draft } = this;
    const settings = settingsOf(draft, this.table);
    if (!settings.target) {
      this.clearFit();
      return this.unfold(true);
    }
    const fit = await ask("fit", draft, { settings, query: draft.query }, how);
    this.draft = { ...this.draft, fitted: true };
    forget(keepDraft(this.draft));
    this.sources.show(draft.source);
    if (fit.figure.id === this.results?.id) return this.results.resume();
    const changes = this.results?.figure.values.changes; // the reader may have moved on meanwhile
    this.results?.remove();
    setText(this.warning, fit.warning);
    this.results = new Results(this.stage, fit, changes, this.data.downloads, {
      ask: (question, more, asking) => ask(question, draft, { settings, ...more }, asking),
      work: this.work,
      settled: (query) => keepDraft(Object.assign(this.draft, { query })),
    });
  }

  clearFit() {
    this.results?.remove();
    this.results = null;
    setText(this.warning, "");
    if (this.draft) host.rewrite(address("lab", toQuery({ view: currentView() })), null);
  }

  /** Show what holds after a step has failed. @param {Trouble} trouble @returns {string} what to add to its message */
  recover({ kind }) {
    if (kind === "gone") {
      this.clearFit();
      this.take(this.draft, null);
      this.sources.offer(true);
    }
    if (this.table) this.preview.show(this.table, this.draft); // a choice that failed springs back
    if (!this.results) this.unfold(true);
    return this.results && kind !== "unreachable" ? " The figure shows the last fit that worked." : "";
  }

  /** Keeps the uploads alive, and notices when the server goes away or comes back. */
  async watchServer() {
    const ids = allDrafts().flatMap(({ source, filename }) => (filename ? [source] : []));
    const reply = await ask("keep", {}, { ids }).catch((trouble) => ({ trouble }));
    if (!this.work.idle) return;
    const refresh = () => this.change({});
    if (reply.trouble) this.work.postponed || this.work.fail(reply.trouble, refresh);
    else if (this.work.postponed) this.work.postponed();
    else if (this.table && this.draft.filename && !reply.kept.includes(this.draft.source)) refresh();
  }
}
