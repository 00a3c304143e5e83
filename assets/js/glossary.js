// Every symbol and term, in a drawer over the page, so the reader keeps their place.
import { dialog, el } from "./dom.js";
import { address, site } from "./site.js";

/** @param {HTMLElement} parent */
export async function openGlossary(parent) {
  /** @type {Record<string, Record<string, [string, string]>>} by section and term: the meaning and its lesson */
  const sections = await (await fetch(new URL("glossary.json", import.meta.url))).json();
  const list = el("div");

  function show(search = "") {
    const entry = ([term, [meaning, path]]) => {
      const lesson = el("a", { href: address(path) }, site.route.find((stop) => stop.path === path).title);
      return [el("dt", {}, term), el("dd", {}, `${meaning} `, lesson)];
    };
    const found = Object.entries(sections).flatMap(([title, terms]) => {
      const matches = Object.entries(terms).filter(([term, [meaning]]) =>
        `${term} ${meaning}`.toLowerCase().includes(search),
      );
      return matches.length ? [el("h3", {}, title), el("dl", {}, ...matches.flatMap(entry))] : [];
    });
    list.replaceChildren(...(found.length ? found : [el("p", { role: "status" }, "Nothing matches that.")]));
  }

  show();
  const oninput = (event) => show(event.target.value.trim().toLowerCase());
  const search = el("input", {
    type: "search",
    placeholder: "Find a symbol or a word",
    "aria-label": "Search the glossary",
    oninput,
  });
  dialog(parent, "Glossary", "glossary", search, list);
}
