// The table as it was understood: its first rows, each column's role, and every choice made in reading it.
import { button, el, fill } from "../lib/dom.js";
import { settingsOf, using } from "./drafts.js";

/**
 * @typedef {import("./drafts.js").Draft} Draft
 * @typedef {{key: string, why: string, options: string[], chosen: string, doubt?: boolean}} Point
 * @typedef {object} Column
 * @property {string} name
 * @property {number} place in the file
 * @property {boolean} numeric
 * @property {string} reason why it is left out by default, if it is
 * @property {number} width how many features it becomes
 * @property {number} missing
 * @property {?string[]} cells
 *
 * @typedef {object} Table as lab/preview.py describes it
 * @property {Column[]} columns
 * @property {number[]} lines of the rows on show
 * @property {number} rows
 * @property {?string} target
 * @property {string} useless why no column can be the target, if none can
 * @property {Point[]} points
 * @property {string[]} notes
 */

const PAGE = 24; // columns on show at a time
const ALSO = "also missing:";

/** @param {number} number @param {string} noun */
const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/**
 * @param {string} label
 * @param {[string, string][]} options each a value and its text
 * @param {string} value
 * @param {(value: string) => void} change
 */
function select(label, options, value, change) {
  const choices = options.map(([each, text]) => el("option", { value: each, selected: each === value || null }, text));
  const node = el("select", { "aria-label": label, onchange: () => change(node.value) }, ...choices);
  return node;
}

export class Preview {
  /** @param {import("./lab.js").LabData} data @param {(change: Partial<Draft>) => void} change @param {() => void} done */
  constructor(data, change, done) {
    this.data = data;
    this.change = change;
    this.done = done;
    this.node = el("section", { class: "preview", "aria-label": "Columns and options", hidden: "" });
    /** @type {Table} */
    this.table = null;
    /** @type {Draft} */
    this.draft = null;
    /** @type {import("./drafts.js").Settings} */
    this.settings = null;
    this.first = 0;
    this.search = "";
  }

  /** Everything is built afresh, and the focus and the sideways scroll are put back. @param {Table} table @param {Draft} draft */
  show(table, draft) {
    const same = draft.source === this.draft?.source;
    Object.assign(this, { table, draft, settings: settingsOf(draft, table) }, !same && { first: 0, search: "" });
    const focused = this.node.contains(document.activeElement) && document.activeElement.getAttribute("aria-label");
    const scrolled = same ? this.node.querySelector(".sheet")?.scrollLeft : 0;
    const [missing, others] = [true, false].map((wanted) =>
      table.points.filter(({ key }) => key.startsWith("missing:") === wanted),
    );
    const doubts = others.filter(({ doubt }) => doubt);
    const parts = [
      this.targetRow(),
      ...doubts.map((point) => this.point(point)),
      table.columns.length > PAGE && this.finder(),
      this.sheet(),
      this.summary(),
      draft.filename &&
        this.reading(
          missing,
          others.filter(({ doubt }) => !doubt),
        ),
      this.options(),
    ];
    this.node.replaceChildren(...parts.filter(Boolean));
    this.node.querySelector(".sheet").scrollLeft = scrolled;
    const again = [...this.node.querySelectorAll("[aria-label]")].find((each) => each.ariaLabel === focused);
    /** @type {HTMLElement} */ (again)?.focus({ preventScroll: true });
  }

  /** @param {string} key @param {string} choice @returns {Partial<Draft>} */
  choosing(key, choice) {
    return { choices: { ...this.draft.choices, [key]: choice } };
  }

  targetRow() {
    const { columns, useless } = this.table;
    const { target } = this.settings;
    if (useless) return el("p", { class: "point doubt" }, useless);
    const names = columns.filter(({ name, numeric, width }) => (numeric && width) || name === target);
    /** @type {[string, string][]} */
    const options = names.map(({ name }) => [name, name]);
    if (!target) options.unshift(["", "Choose a column"]);
    const picker = select("Target: the column to predict", options, target, (name) =>
      this.change({ target: name, former: "" }),
    );
    const words = target ? "Target: the column to predict" : "Which column do you want to predict?";
    const label = el("label", { class: "point" }, el("b", {}, words), picker);
    const done = target && button("Show the fit", this.done, { class: "start" });
    return el("div", { class: `row aim ${target ? "" : "doubt"}` }, label, done);
  }

  /** @param {Point} point */
  point({ key, why, options, chosen, doubt }) {
    const choose = (/** @type {string} */ option) => this.change(this.choosing(key, option));
    const picker = select(
      why,
      options.map((option) => [option, option]),
      chosen,
      choose,
    );
    return el("label", { class: `point ${doubt ? "doubt" : ""}` }, el("span", {}, why), picker);
  }

  get found() {
    const search = this.search.toLowerCase();
    return this.table.columns.filter(({ name }) => name.toLowerCase().includes(search));
  }

  /** For a wide table: find columns, page through them, and take or leave many at once. */
  finder() {
    const pages = el("span", { class: "row" });
    /** @param {number} first */
    const turn = (first) => {
      this.first = first;
      this.node.querySelector(".sheet").replaceWith(this.sheet());
      showPages();
    };
    const back = button("Earlier", () => this.first && turn(this.first - PAGE));
    const onward = button("Later", () => this.first + PAGE < this.found.length && turn(this.first + PAGE));
    const place = el("span", { role: "status" });
    const showPages = () => {
      const { length } = this.found;
      const last = Math.min(this.first + PAGE, length);
      place.textContent = length ? `${this.first + 1} to ${last} of ${count(length, "column")}` : "No such column";
      fill(back, { "aria-disabled": !this.first });
      fill(onward, { "aria-disabled": last === length });
    };
    const search = el("input", {
      type: "search",
      value: this.search,
      placeholder: "Find columns",
      "aria-label": "Find columns",
      oninput: () => {
        this.search = search.value;
        turn(0);
      },
    });
    /** @param {string} label @param {boolean} used */
    const all = (label, used) => {
      const names = () => this.found.map(({ name }) => name);
      return button(label, () => this.change(using(this.draft, names(), used)), { "aria-label": label });
    };
    showPages();
    fill(pages, {}, [back, place, onward]);
    return el("div", { class: "row" }, search, pages, all("Use all found", true), all("Leave out all found", false));
  }

  sheet() {
    const columns = this.found.slice(this.first, this.first + PAGE);
    const features = new Set(this.settings.features);
    /** @param {Column} column */
    const roleOf = ({ name, numeric }) =>
      name === this.settings.target ? "target" : !features.has(name) ? "out" : numeric ? "number" : "category";
    /** @param {string} heading @param {(column: Column) => import("../lib/dom.js").Child} content @param {string} [tag] */
    const row = (heading, content, tag = "td") =>
      el(
        "tr",
        {},
        el("th", { scope: "row" }, heading),
        ...columns.map((column) =>
          el(tag, { class: roleOf(column), scope: tag === "th" ? "col" : null }, content(column)),
        ),
      );
    const head = el(
      "thead",
      {},
      row("Column", ({ name }) => el("span", { title: name }, name), "th"),
      row("Role", (column) => this.role(column, roleOf(column))),
      row("Note", (column) => el("small", {}, note(column, roleOf(column)))),
    );
    const body = this.table.lines.map((line, at) =>
      row(`Row ${line}`, ({ cells }) => (cells[at] === null ? el("i", {}, "missing") : el("span", {}, cells[at]))),
    );
    const foot =
      this.draft.filename &&
      el(
        "tfoot",
        {},
        row("Also missing", ({ name }) => this.also(name)),
      );
    const table = el("table", {}, head, el("tbody", {}, ...body), foot);
    return el("div", { class: "sheet", tabindex: 0, role: "region", "aria-label": "The first rows" }, table);
  }

  /** @param {Column} column @param {string} role */
  role({ name, numeric, width }, role) {
    const own = Boolean(this.draft.filename); // only an upload can be read in another way
    const kind = numeric ? "number" : "category";
    /** @type {[string, string][]} */
    const roles = [
      ["target", "Target"],
      ["number", "Number"],
      ["category", "Category"],
      ["out", "Left out"],
    ];
    /** @param {string} each */
    const kindOf = (each) => ({ target: "number", out: kind })[each] ?? each;
    const possible = roles.filter(([each]) => each === role || (width && (own || kindOf(each) === kind)));
    return select(`Role of ${name}`, possible, role, (next) =>
      this.change({
        ...(next === "target"
          ? { target: name, former: this.settings.target }
          : using(this.draft, [name], next !== "out")),
        ...(role === "target" && { target: this.draft.former ?? "", former: "" }),
        ...(kindOf(next) !== kind && this.choosing(`kind:${name}`, kindOf(next))),
      }),
    );
  }

  /** A field for values that are to be missing in this column, or with no name, in all. @param {string} name */
  also(name) {
    const field = el("input", {
      type: "text",
      value: this.draft.choices[ALSO + name] ?? "",
      "aria-label": `Also missing in ${name || "every column"}`,
      placeholder: name ? null : "such as 0; refused",
      onchange: () => this.change(this.choosing(ALSO + name, field.value)),
    });
    return field;
  }

  /** Names what is left out, which may lie beyond the edge of the sheet. */
  summary() {
    const { columns, rows } = this.table;
    const used = new Set([this.settings.target, ...this.settings.features]);
    const out = columns.filter(({ name }) => !used.has(name)).map(({ name }) => `“${name}”`);
    const names = out.length > 8 ? `${out.slice(0, 6).join(", ")} and ${out.length - 6} more` : out.join(", ");
    const size = `${count(rows, "row")} and ${count(columns.length, "column")} in all.`;
    return el("p", { class: "aside" }, out.length ? `${size} Left out: ${names}.` : size);
  }

  /** @param {Point[]} missing @param {Point[]} others */
  reading(missing, others) {
    const everywhere = el("label", { class: "point" }, el("span", {}, "Also missing, in every column"), this.also(""));
    const notes = el("ul", { class: "aside" }, ...this.table.notes.map((text) => el("li", {}, text)));
    /** @param {Point[]} points */
    const built = (points) => points.map((point) => this.point(point));
    return el(
      "div",
      { class: "halves" },
      el("div", {}, el("h2", {}, "Missing values"), ...built(missing), everywhere),
      el("div", {}, el("h2", {}, "How it was read"), ...built(others), notes),
    );
  }

  options() {
    /** @param {string} label @param {"standardize" | "intercept"} name */
    const toggle = (label, name) => {
      const onchange = () => this.change({ [name]: box.checked });
      const box = el("input", { type: "checkbox", "aria-label": label, checked: this.draft[name] || null, onchange });
      return el("label", { class: "row" }, box, label);
    };
    const { label, options } = this.data.folds;
    const folds = select(
      label,
      options.map((each) => [String(each), String(each)]),
      String(this.draft.folds),
      (text) => this.change({ folds: Number(text) }),
    );
    return el(
      "div",
      { class: "row settings" },
      toggle("Standardise", "standardize"),
      toggle("Free intercept", "intercept"),
      el("label", { class: "row" }, label, folds),
    );
  }
}

/** @param {Column} column @param {string} role */
function note({ reason, width, missing }, role) {
  if (role === "out") return reason ? `It ${reason}.` : "Your choice.";
  const parts = [
    role === "category" && `${count(width, "column")} of 0/1`,
    missing && `${missing.toLocaleString("en")} missing`,
  ];
  return parts.filter(Boolean).join("; ");
}
