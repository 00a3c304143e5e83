// A folder of files as the renderer's host. Pages follow one another without a reload, so Python starts only once.
import { plotlyLoaded } from "../../figure/plotting.js";
import { currentView, pathOf } from "../../lib/addresses.js";
import { base, host } from "../../lib/host.js";
import { stillsOf } from "../../lib/stills.js";
import { fontsLoaded, render } from "../../page/render.js";
import { framesFrom } from "./frames.js";
import { Python } from "./python.js";

/**
 * @typedef {object} Written what documents.py puts in each page
 * @property {string} app the renderer's folder, which names the build
 * @property {string} python
 * @property {number} weight
 * @property {any} masthead
 * @property {any} page as a bare link opens it
 * @property {string[]} keys the parameters of a link that only Python can read
 */

const LOCAL =
  "Only this computer can open this address. For a link that others can follow, put the folder on a web host.";

/** @param {Document} page @returns {Written & {title: string}} */
const read = (page) => ({ ...JSON.parse(page.getElementById("data").textContent), title: page.title });

const first = read(document);
const python = new Python(first);
const main = document.querySelector("main");

/** @type {import("../../lib/host.js").Host} */
const services = {
  suffix: ".html",
  storage: /** @type {any} */ (frameElement)?.storage, // a course system's, from hosts/scorm/launch.js
  frames: framesFrom(python),
  open(url, inPlace = false) {
    history[inPlace ? "replaceState" : "pushState"](null, "", url);
    window.dispatchEvent(new PopStateEvent("popstate"));
  },
  rewrite: (url, state) => history.replaceState(state, "", url),
  share: async (link) => [
    {
      link,
      qr: () => python.call("qr", link),
      remark: /^(localhost|127\.|\[::1\])/.test(location.hostname) ? LOCAL : "",
    },
  ],
  lab: (request, { signal, onstatus }) =>
    new Promise((resolve, reject) => {
      signal?.addEventListener("abort", reject);
      const failed = () => ({ problem: "The lab failed on this, through a fault of its own." });
      python
        .call("lab", request, (status) => signal?.aborted || onstatus?.(status))
        .catch(failed)
        .then(resolve);
    }),
};
Object.assign(host, services);

const known = new Map([[pathOf(), first]]);
let [moves, life] = [0, new AbortController()];

/** @param {string} path @returns {Promise<?ReturnType<typeof read>>} null unless it is a page of this very build */
async function fetchPage(path) {
  try {
    const response = await fetch(`${base}${path || "index"}.html`, { cache: "no-cache" });
    const written = read(new DOMParser().parseFromString(await response.text(), "text/html"));
    return written.app === first.app ? written : null;
  } catch {
    return null;
  }
}

/**
 * The step that the reader has got to in the plain words, while the renderer was on its way. After the last comes the ending.
 * @param {number} linked the one that the link opened, which stands for as long as it is in sight
 */
function reached(linked) {
  const parts = scrollY ? [...main.querySelectorAll(".words :is(.step, .ending)")] : [];
  const boxes = parts.map((part) => part.getBoundingClientRect());
  if (!boxes.length || (boxes[linked]?.bottom >= 0 && boxes[linked].top < innerHeight)) return linked;
  return boxes.findLastIndex(({ top }) => top < innerHeight / 2);
}

/** Most links name at most a step. Values take Python to read. @param {Written} written */
async function opened({ page, keys }) {
  if (page.kind !== "lesson") return page;
  const query = Object.fromEntries(new URLSearchParams(location.search));
  const linked = page.steps.findIndex((/** @type {{id: string}} */ { id }) => id === query.step);
  const plain = !keys.some((key) => key in query) && (linked >= 0 || currentView() !== "figure");
  const noted = history.state?.id === page.id; // the page has its values from the history
  if (!plain && !noted) return { ...page, ...(await python.call("link", [page.id, query])) };
  const step = page.steps[Math.max(0, reached(linked))];
  return { ...page, step: (step ?? page.steps.at(-1)).id, over: !step };
}

async function show() {
  const [move, path] = [++moves, pathOf()];
  python.awaited(false);
  const written = known.get(path) ?? (await fetchPage(path));
  if (!written) return move === moves && location.reload(); // the browser then shows the new build, or says what is wrong
  known.set(path, written);
  await fontsLoaded();
  const page = await opened(written);
  if (move !== moves) return;
  main.querySelector(".words")?.remove();
  life.abort();
  life = new AbortController();
  document.title = written.title;
  const { signal } = life;
  render(main, page, { signal });
  if (page.kind === "lesson") python.rehearse(page.id, signal);
}

window.addEventListener("popstate", show);
const forever = { signal: new AbortController().signal };
fontsLoaded().then(() => render(document.getElementById("masthead"), first.masthead, forever));
Promise.allSettled([show(), plotlyLoaded]).then(async () => {
  // Nothing else is fetched until the first figure is on the screen.
  for (let frame = 0; frame < 2 && !document.hidden; frame++) await new Promise(requestAnimationFrame);
  python.start();
  if (!pathOf()) stillsOf("sweeps");
});
const keepOffline = () => navigator.serviceWorker?.register(`${base}offline.js`).catch(() => {}); // as in some frames
if (!host.storage) python.addEventListener("ready", keepOffline, { once: true });
