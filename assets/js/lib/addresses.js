// The site's addresses, and moving between them without a reload.
import { base, host } from "./host.js";

/** @param {import("./host.js").State} state @returns {URLSearchParams} */
export function toQuery(state) {
  /** @param {any} value */
  const text = (value) =>
    Array.isArray(value) ? value.join("_") : String(typeof value === "boolean" ? +value : value);
  const entries = Object.entries(state).filter(([, value]) => value !== null && value !== undefined);
  return new URLSearchParams(entries.map(([name, value]) => [name, text(value)]));
}

/** @param {string} path @param {URLSearchParams | string} [query] */
export const address = (path, query = "") => `${base}${path}${path && host.suffix}${String(query) && `?${query}`}`;

/** @param {Location | HTMLAnchorElement} [url] @returns {string} the page's path within the site */
export const pathOf = (url = location) => url.pathname.slice(base.length).replace(/(^index)?\.html$/, "");

/** @returns {?string} "present", "figure", or null for the ordinary page */
export function currentView() {
  const view = new URLSearchParams(location.search).get("view");
  return view === "present" || view === "figure" ? view : null;
}

/** Show the page as the URL's view asks. */
export function applyView() {
  document.documentElement.dataset.view = currentView() ?? "page";
}

/**
 * Go to a page, in the present view. "leaving" gives this one a last chance to note its place.
 * @param {string} path
 * @param {string} [search]
 */
export function go(path, search = "") {
  window.dispatchEvent(new Event("leaving"));
  const query = new URLSearchParams(search);
  if (currentView()) query.set("view", currentView());
  const url = address(path, query);
  host.open(url, url === location.pathname + location.search); // as at the second click of two
}

document.addEventListener("click", (event) => {
  const link = /** @type {HTMLAnchorElement} */ (/** @type {Element} */ (event.target).closest?.("a[href]"));
  const plain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (!link || !plain || link.origin !== location.origin || link.hash || link.download || link.target) return;
  if (!link.pathname.startsWith(base) || pathOf(link).includes("/")) return;
  event.preventDefault();
  link.closest("dialog")?.close();
  go(pathOf(link), link.search);
});
window.addEventListener("popstate", applyView);
applyView();
