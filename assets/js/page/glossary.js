// Every symbol and term, in a drawer over the page, so the reader keeps their place.
import { address, toQuery } from "../lib/addresses.js";
import { dialog, el } from "../lib/dom.js";
import { fetchFile } from "../lib/host.js";

/**
 * @typedef {{section: string, name: string, means: string, also: string[], path: string, lesson: string,
 *   step: string}} Term
 */

/**
 * Text as a search compares it: Xᵀ as XT and x₁ as x1, -ize as -ise, and no case, accents, spaces, hyphens or plural.
 * @param {string} text
 */
const plain = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}\s^_'’-]/gu, "")
    .replaceAll("z", "s")
    .replace(/(?<=...)s$/, "");

/** @param {Term[]} terms @param {string} search @returns {[string, Term[]][]} under their headings, the best first */
function found(terms, search) {
  if (!search) return [...Map.groupBy(terms, ({ section }) => section)];
  const names = (/** @type {Term} */ term) => [...term.name.split(/[,()]/), ...term.also].map(plain);
  const exact = terms.filter((term) => names(term).includes(search));
  const named = terms.filter((term) => !exact.includes(term) && names(term).some((name) => name.includes(search)));
  const others = terms.filter((term) => ![...exact, ...named].includes(term) && plain(term.means).includes(search));
  /** @type {[string, Term[]][]} */
  const groups = [
    ["Found", [...exact, ...named]],
    ["Mentioned under", others],
  ];
  return groups.filter(([, group]) => group.length);
}

/** @param {HTMLElement} parent */
export async function openGlossary(parent) {
  const list = el("div");
  const search = el("input", {
    type: "search",
    placeholder: "Find a symbol or a word",
    "aria-label": "Search the glossary",
    autofocus: "",
  });
  dialog(parent, "Glossary", "glossary", search, list);
  /** @type {Term[] | undefined} */
  const terms = await fetchFile("glossary.json")
    .then((response) => response.json())
    .catch(() => list.append(el("p", { role: "alert" }, "The server did not answer. Close this, and try again.")));
  if (!terms) return;

  /** @param {Term} term */
  const entry = ({ name, means, path, lesson, step }) => [
    el("dt", {}, name),
    el("dd", {}, `${means} `, el("a", { href: address(path, toQuery({ step })) }, lesson)),
  ];
  function show() {
    const groups = found(terms, plain(search.value));
    const shown = groups.flatMap(([title, group]) => [el("h3", {}, title), el("dl", {}, ...group.flatMap(entry))]);
    list.replaceChildren(...(shown.length ? shown : [el("p", { role: "status" }, "Nothing matches that.")]));
  }
  search.addEventListener("input", show);
  show();
}
