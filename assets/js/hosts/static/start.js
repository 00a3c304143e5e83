// A folder of files as the renderer's host. Pages follow one another without a reload, so Python starts only once.
import { plotlyLoaded } from "../../figure/plotting.js";
import { currentView, pathOf } from "../../lib/addresses.js";
import { base, host } from "../../lib/host.js";
import { stillsOf } from "../../lib/stills.js";
import { fontsLoaded, render } from "../../page/render.js";
import { framesFrom } from "./frames.js";
import { Notice } from "./notice.js";
import { first, pageAt, renew } from "./pages.js";
import { Python } from "./python.js";
import { reached, showWords } from "./words.js";

const LOCAL =
  "Only this computer can open this address. For a link that others can follow, put the folder on a web host.";

const python = new Python(first);
const moving = new Notice();
const main = document.querySelector("main");

/** @type {import("../../lib/host.js").Host} */
const services = {
  suffix: ".html",
  storage: /** @type {any} */ (frameElement)?.storage, // a course system's, from hosts/scorm/launch.js
  frames: framesFrom(python),
  open(url, inPlace = false) {
    history[inPlace ? "replaceState" : "pushState"](null, "", url);
    window.dispatchEvent(new PopStateEvent("popstate", { state: { pushed: !inPlace } }));
  },
  rewrite(url, state) {
    history.replaceState(state, "", url);
    here = { url, state };
  },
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

let [moves, life] = [0, new AbortController()];
/** The history entry of the page on show. @type {?{url: string, state: any}} */
let here = null;
let turningBack = false;

/** A page cannot be had, so the reader stays on this one. @param {boolean} pushed whether its entry is a new one */
function turnBack(pushed) {
  const url = location.href;
  moving.fail("That page", () => services.open(url));
  turningBack = Boolean(pushed || here);
  if (pushed) history.back();
  else if (here) {
    history.pushState(here.state, "", here.url);
    window.dispatchEvent(new PopStateEvent("popstate"));
  }
}

/** Most links name at most a step. Values take Python to read. @param {import("./pages.js").Written} written */
async function opened({ page, keys, words }) {
  if (page.kind !== "lesson") return page;
  const query = Object.fromEntries(new URLSearchParams(location.search));
  const linked = page.steps.findIndex((/** @type {{id: string}} */ { id }) => id === query.step);
  const plain = !keys.some((key) => key in query) && (linked >= 0 || currentView() !== "figure");
  const noted = history.state?.id === page.id; // the page has its values from the history
  if (!plain && !noted && !python.ready) {
    life.abort();
    showWords(main, words, query.step);
  }
  const link =
    plain || noted ? { step: page.steps[Math.max(0, linked)].id } : await python.call("link", [page.id, query]);
  return { ...page, ...link, read: reached(words, linked) };
}

/** @param {PopStateEvent} [event] */
async function show(event) {
  const move = ++moves;
  if (event && !turningBack) moving.say("Loading the page…");
  moving.show(Boolean(event));
  turningBack = false;
  const written = await pageAt(pathOf());
  if (move !== moves) return;
  if (!written) return turnBack(event.state?.pushed);
  if (written.app !== first.app) return location.reload(); // the browser then shows the new build, or says what is wrong
  moving.show(Boolean(moving.again));
  python.leave();
  document.title = written.title;
  await fontsLoaded();
  const page = move === moves && (await opened(written));
  if (move !== moves) return;
  life.abort();
  life = new AbortController();
  main.replaceChildren();
  if (page.kind !== "moved") here = { url: location.href, state: history.state };
  const { signal } = life;
  render(main, page, { signal });
  if (page.kind === "lesson") python.rehearse(page.id, signal);
}

window.addEventListener("popstate", show);
for (const name of ["popstate", "missing"]) window.addEventListener(name, renew);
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
