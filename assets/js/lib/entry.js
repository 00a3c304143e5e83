// A page's entry in the browser's history: its address, and all that Back or a reload must bring back.
import { applyView } from "./addresses.js";
import { host } from "./host.js";

const PAUSE = 150; // ms between rewrites; browsers refuse a stream of them

export class Entry {
  /** @param {string} id of the page @param {AbortSignal} signal */
  constructor(id, signal) {
    this.id = id;
    /** What this page noted when the reader was last at this entry. @type {any} */
    this.noted = history.state?.id === id ? history.state : null;
    this.left = false;
    this.timer = 0;
    this.due = false;
    /** @type {() => {url: string, note: object}} */
    this.describe = null;
    // From here on the history points at another entry, although this page stays until the next one is ready.
    const leave = () => {
      this.left = true;
    };
    window.addEventListener("popstate", leave, { signal });
    signal.addEventListener("abort", leave);
    let resting = 0;
    const scrolled = () => {
      clearTimeout(resting);
      resting = setTimeout(() => this.changed(), PAUSE);
    };
    window.addEventListener("scroll", scrolled, { signal, passive: true });
    for (const name of ["leaving", "beforeunload"]) window.addEventListener(name, () => this.write(), { signal });
  }

  /** Write at once, and once more after a pause if called again during it. */
  changed() {
    this.due = Boolean(this.timer);
    if (this.due) return;
    this.write();
    this.timer = setTimeout(() => {
      this.timer = 0;
      if (this.due) this.changed();
    }, PAUSE);
  }

  /** @param {string} [other] an address in another view, to change to */
  write(other) {
    if (this.left || !this.describe) return;
    const { url, note } = this.describe();
    host.rewrite(other ?? url, { ...note, id: this.id, scroll: scrollY, width: innerWidth });
    applyView();
  }

  /** @returns {boolean} whether there was a place to go back to */
  restoreScroll() {
    const known = this.noted?.width === innerWidth;
    if (known) scrollTo(0, this.noted.scroll);
    return known;
  }
}

history.scrollRestoration = "manual"; // the browser would try before the page is built
