// The lab: from the reader's choices to a table, and from that to a fit. A step that fails changes nothing.
import { address, currentView, toQuery } from "../lib/addresses.js";
import { button, el, fill, setText } from "../lib/dom.js";
import { host } from "../lib/host.js";
import { randomKey } from "../lib/ids.js";
import { ask, files, forget, Trouble } from "./asking.js";
import {
  allDrafts,
  dropDraft,
  followNames,
  keepDraft,
  linkedDraft,
  MOST,
  newDraft,
  settingsOf,
  uploadedDraft,
} from "./drafts.js";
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
  scrollTo(0, 0);
  const { view, ...query } = Object.fromEntries(new URLSearchParams(location.search));
  const names = data.published.map(([name]) => name);
  const source = query.data || ((query.lam || query.show) && names[0]);
  if (names.includes(source)) return lab.follow(source, query);
  lab.open(lab.latest());
  if (source)
    lab.work.say(`The link’s table, “${source.slice(0, 80)}”, is not published here, so this is another one.`);
}

class Lab {
  /** @param {HTMLElement} root @param {LabData} data @param {AbortSignal} signal */
  constructor(root, data, signal) {
    this.data = data;
    /** The last choices with which the table could be read, and that table, if the server still has it. @type {Draft} */
    this.draft = null;
    /** @type {?Table} */
    this.table = null;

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
    this.results = new Results(data.downloads, this.work, (query) => this.keep({ query }));
    const chooser = el("div", { class: "chooser" }, this.sources.node, this.warning, this.preview.node);
    fill(root, {}, [chooser, this.results.node]);

    const pulse = data.uploads && setInterval(() => this.watchServer(), PULSE);
    /** @param {DragEvent} event */
    const allow = (event) => event.dataTransfer.types.includes("Files") && event.preventDefault();
    window.addEventListener("dragover", allow, { signal });
    window.addEventListener("drop", (event) => this.drop(event), { signal });
    signal.addEventListener("abort", () => {
      clearInterval(pulse);
      this.results.clear();
    });
  }

  /** Of the tables still on offer, the one that this entry of the history showed, or else the last one looked at. */
  latest() {
    const names = this.data.published.map(([name]) => name);
    const sources = allDrafts().flatMap(({ source, filename }) => (filename || names.includes(source) ? [source] : []));
    return sources.includes(history.state?.table) ? history.state.table : (sources.at(-1) ?? names[0]);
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

  /** @param {string} filename @param {Blob} file */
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
      const fresh = newDraft(randomKey(), filename);
      const copy = new Blob([content]); // the file on disk may change
      const table = await ask("read", fresh, {}, { ...how, file: copy });
      files.set(fresh.source, copy);
      const draft = uploadedDraft(fresh, table, file instanceof File);
      this.sources.taken();
      this.take({ ...draft, choices: {} }, table);
      this.unfold(true);
      await this.apply(draft, how);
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
    this.results.node.querySelector("h1")?.focus({ preventScroll: true });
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
    const { query, fitted, replaces } = this.draft;
    this.take({ ...draft, query, fitted, replaces }, table);
    await this.fit(how);
  }

  /** Stand on these choices. @param {Draft} draft @param {?Table} table */
  take(draft, table) {
    const another = this.draft && draft.source !== this.draft.source;
    Object.assign(this, { draft, table });
    if (another) this.clearFit();
    this.keep(draft);
    if (table) this.preview.show(table, draft);
    fill(this.preview.node, { inert: table ? null : "" });
  }

  /** @param {Partial<Draft>} change that needs no work */
  keep(change) {
    this.draft = { ...this.draft, ...change };
    const gone = keepDraft(this.draft);
    if (gone) {
      forget([gone.source]);
      this.work.say(`“${gone.title}” has made way: a tab keeps ${MOST} tables of your own.`);
    }
    this.sources.show(this.draft.source);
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
    fit.figure.table.source = draft.source;
    setText(this.warning, fit.warning);
    this.results.show(fit, (question, more, asking) => ask(question, draft, { settings, ...more }, asking));
    if (this.draft.replaces) this.remove(this.draft.replaces);
    this.keep({ fitted: true, replaces: undefined });
  }

  clearFit() {
    this.results.clear();
    setText(this.warning, "");
    host.rewrite(address("lab", toQuery({ view: currentView() })), { table: this.draft.source });
  }

  /** Show what holds after a step has failed. @param {Trouble} trouble @returns {string} what to add to its message */
  recover({ kind }) {
    if (kind === "gone") {
      this.clearFit();
      this.take(this.draft, null);
      this.sources.offer(true);
    }
    if (this.table) this.preview.show(this.table, this.draft); // a choice that failed springs back
    if (!this.results.shown) this.unfold(true);
    return this.results.shown && kind !== "unreachable" ? " The figure shows the last fit that worked." : "";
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
