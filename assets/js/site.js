// Addresses: what goes into the URL, what travels to the next page, and how to get there without a reload.
import { Stored } from "./storage.js";

/**
 * @typedef {Record<string, number | boolean | string | number[]>} State
 * @typedef {{path: string, title: string, part: ?string, questions: string[], controls: Record<string, boolean>}} Stop
 *   `controls` says of each control whether it is shared with other pages
 */

export const site = {
  base: "/",
  /** @type {Stop[]} */
  route: [],
  /** Set by a move between pages, for the page that arrives. @type {?{atEnd?: boolean}} */
  arrival: null,
};

const carried = new Stored("sessionStorage", "carried");

/** @param {State} state @returns {URLSearchParams} */
export function toQuery(state) {
  const text = (value) => (Array.isArray(value) ? value.join("_") : typeof value === "boolean" ? Number(value) : value);
  return new URLSearchParams(Object.entries(state).map(([name, value]) => [name, text(value)]));
}

/** @param {string} path @param {URLSearchParams | string} [query] */
export const address = (path, query = "") => `${site.base}${path}${String(query) && `?${query}`}`;

/** @param {Location | HTMLAnchorElement} [url] @returns {string} the page's path within the site */
export const pathOf = (url = location) => url.pathname.slice(site.base.length).replace(/\/$/, "");

/** @returns {?string} "present", "figure", or null for the ordinary page */
export function currentView() {
  const view = new URLSearchParams(location.search).get("view");
  return view === "present" || view === "figure" ? view : null;
}

/** Show the page as the URL's view asks. */
export function applyView() {
  document.documentElement.dataset.view = currentView() ?? "page";
}

/** @param {string} path @returns {[string, string][]} each control's name, and its key among carried values */
function carryKeys(path) {
  const controls = site.route.find((stop) => stop.path === path)?.controls ?? {};
  return Object.entries(controls).map(([name, shared]) => [name, shared ? name : `${path}.${name}`]);
}

/**
 * Remember the reader's changes to a page.
 * @param {string} path
 * @param {State} changes
 * @param {Set<string>} restored controls that the reader has put back to their defaults
 */
export function carry(path, changes, restored) {
  const values = carried.read();
  for (const [name, key] of carryKeys(path)) {
    if (name in changes) values[key] = changes[name];
    else if (restored.has(name)) delete values[key];
  }
  carried.write(values);
}

/**
 * Go to a page. Streamlit follows the browser's history, so this costs one rerun and no reload.
 * @param {string} path
 * @param {{query?: string, atEnd?: boolean}} [how] without a query, the carried values come along
 */
export function go(path, how = {}) {
  window.dispatchEvent(new Event("leaving"));
  if (path === pathOf()) return;
  const values = carried.read();
  const along = carryKeys(path).flatMap(([name, key]) => (key in values ? [[name, values[key]]] : []));
  const query = new URLSearchParams(how.query ?? toQuery(Object.fromEntries(along)));
  if (currentView()) query.set("view", currentView());
  site.arrival = how;
  history.pushState({}, "", address(path, query));
  window.dispatchEvent(new PopStateEvent("popstate"));
}

document.addEventListener("click", (event) => {
  const link = event.target.closest?.("a[href]");
  const plain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (!link || !plain || link.origin !== location.origin || link.hash || link.download || "newTab" in link.dataset)
    return;
  if (!link.pathname.startsWith(site.base) || pathOf(link).includes("/")) return;
  event.preventDefault();
  link.closest("dialog")?.close();
  go(pathOf(link), link.search || "exact" in link.dataset ? { query: link.search } : {});
});
window.addEventListener("popstate", applyView);
applyView();
