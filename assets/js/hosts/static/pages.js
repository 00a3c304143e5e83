// The site's pages, as documents.py writes them, and whether the host still has the build that this tab runs.
import { address, pathOf } from "../../lib/addresses.js";

/**
 * @typedef {object} Written
 * @property {string} [app] the renderer's folder, which names the build. A host's own page, such as its 404, has none
 * @property {string} python
 * @property {number} weight
 * @property {any} masthead
 * @property {any} page as a bare link opens it
 * @property {string[]} keys the parameters of a link that only Python can read
 * @property {string} title
 * @property {HTMLElement} words which need no renderer
 */

/** @param {Document} page @returns {Written} */
const read = (page) => ({
  ...JSON.parse(page.getElementById("data")?.textContent ?? "{}"),
  title: page.title,
  words: page.querySelector(".words"),
});

export const first = read(document);
const known = new Map([[pathOf(), first]]);

/** @type {Map<string, Promise<?Written>>} */
const coming = new Map();

/** All who ask meanwhile share one request. @param {string} path */
function fetchPage(path) {
  const written = coming.get(path) ?? download(path).finally(() => coming.delete(path));
  coming.set(path, written);
  return written;
}

/** @param {string} path @returns {Promise<?Written>} null if the host cannot be reached */
async function download(path) {
  try {
    const response = await fetch(address(path || "index"), { cache: "no-cache" });
    return response.status < 500 ? read(new DOMParser().parseFromString(await response.text(), "text/html")) : null;
  } catch {
    return null;
  }
}

/** @param {string} path @returns {Promise<?Written>} at once, if the tab has had it before */
export async function pageAt(path) {
  const written = known.get(path) ?? (await fetchPage(path));
  if (written?.app === first.app) known.set(path, written);
  return written;
}

/** Reload into a newer build, if there is one. The reader's place and values are in the history, so nothing is lost. */
export async function renew() {
  const app = (await fetchPage(pathOf()))?.app;
  if (app && app !== first.app) location.reload();
}
