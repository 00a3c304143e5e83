// The row of tables to choose from, and the place to bring one's own.
import { button, el, fill } from "../lib/dom.js";
import { allDrafts, MOST } from "./drafts.js";

export const NO_UPLOADS =
  "This site has no server, so it takes no uploads. For your own table, run the Ridge Walkthrough app on your computer, or ask whoever made this site to add it.";

/**
 * @param {import("./lab.js").LabData} data
 * @param {{open: (source: string) => void, add: (name: string, file: Blob) => void, remove: (source: string) => void}} does
 * @param {HTMLElement} beside what stands at the end of the row
 */
export function buildSources(data, does, beside) {
  const picker = el("input", {
    type: "file",
    onchange: () => {
      if (picker.files.length) does.add(picker.files[0].name, picker.files[0]);
      picker.value = ""; // so that the same file can be chosen again
    },
  });
  const cells = el("textarea", { rows: 2, "aria-label": "Or cells pasted from a spreadsheet", wrap: "off" });
  const fields = [
    el("label", { class: "drop" }, "Choose or drop a CSV, TSV or spreadsheet file", picker),
    el(
      "div",
      { class: "paste" },
      fill(cells, { placeholder: "Or paste cells from a spreadsheet" }),
      button("Use these cells", () => does.add("pasted cells", new Blob([cells.value]))),
    ),
  ];
  const form = data.uploads
    ? el(
        "div",
        { class: "bring" },
        ...fields,
        el("p", { class: "aside" }, `${data.uploads.limits} This tab keeps your last ${MOST} tables.`),
      )
    : el("p", { class: "bring notice" }, NO_UPLOADS);
  const own = button("Your own data", () => offer(!form.isConnected), { class: "own", "aria-expanded": false });
  const tabs = el("div", { class: "row", role: "group", "aria-label": "Table" });
  const node = el("div", { class: "sources" }, el("div", { class: "row" }, tabs, own, beside));
  /** @type {Map<string, HTMLElement>} */
  const chips = new Map();

  /** @param {boolean} shown */
  function offer(shown) {
    shown ? node.append(form) : form.remove();
    fill(own, { "aria-expanded": shown });
  }

  /** @param {string} source @param {string} title @param {boolean} removable */
  function chip(source, title, removable) {
    /** The second half of a double click would land on the next table's. @param {MouseEvent} event */
    const once = ({ detail }) => detail > 1 || does.remove(source);
    const remove = removable && button("×", once, { "aria-label": `Remove ${title}` });
    const open = button(title, () => does.open(source), { title });
    return tabs.appendChild(el("span", { class: "chip" }, open, remove));
  }

  /** @param {string} current */
  function show(current) {
    const uploads = new Map(allDrafts().flatMap(({ source, title }) => (title ? [[source, title]] : [])));
    const titles = new Map([...data.published, ...uploads]);
    for (const [source, title] of titles)
      if (!chips.has(source)) chips.set(source, chip(source, title, uploads.has(source)));
    for (const [source, each] of chips) {
      fill(each.firstElementChild, { "aria-pressed": source === current });
      if (!titles.has(source)) each.remove();
    }
  }

  function taken() {
    cells.value = "";
    offer(false);
  }
  return { node, show, offer, taken };
}
