// Work that the lab waits for: its progress, a button to stop it, and what went wrong.
import { button, el, fill, setText } from "../lib/dom.js";
import { Trouble } from "./asking.js";

/** @typedef {(how: import("../lib/host.js").Asking) => Promise<void>} Task */

const PROMPT = 400; // ms of work that need no progress bar

export class Work {
  /**
   * @param {HTMLElement} root which is aria-busy meanwhile
   * @param {(trouble: Trouble) => string} recover puts the page right, and may add to the message
   * @param {AbortSignal} signal
   */
  constructor(root, recover, signal) {
    this.root = root;
    this.recover = recover;
    /** @type {Map<string, AbortController>} */
    this.running = new Map();
    this.ended = false;
    /** What to do when the server answers again. @type {?(() => void)} */
    this.postponed = null;

    this.text = el("span", { role: "status" });
    this.meter = el("progress", { "aria-label": "Share done" });
    const stop = button("Stop", () => this.stop(new Trouble("stopped", "You stopped it.")));
    this.bar = el("div", { class: "working", hidden: "" }, this.text, this.meter, stop);
    this.alerts = el("div", { class: "alerts", role: "alert" });
    fill(root, {}, [this.alerts, this.bar]);

    const end = () => {
      this.ended = true;
      this.stop();
    };
    window.addEventListener("popstate", end, { signal }); // from here on, the address is another page's
    signal.addEventListener("abort", end);
  }

  get idle() {
    return !this.ended && !this.running.size;
  }

  /** Until no table is being read or fitted. */
  async finished() {
    while (this.running.has("fit")) await new Promise((resolve) => setTimeout(resolve, 50));
  }

  /** @param {Trouble} [reason] */
  stop(reason) {
    for (const each of this.running.values()) each.abort(reason);
  }

  /** @param {Task} task @param {string} [line] it takes over from any other in the same line */
  async start(task, line = "fit") {
    if (this.ended) return;
    const mine = new AbortController();
    this.running.get(line)?.abort();
    this.running.set(line, mine);
    if (line === "fit") {
      this.postponed = null;
      this.alerts.replaceChildren();
    }
    fill(this.root, { "aria-busy": true });
    const slow = setTimeout(() => this.bar.hidden && this.show({}), PROMPT);
    try {
      await task({ signal: mine.signal, onstatus: (status) => this.show(status) });
    } catch (error) {
      if (error instanceof Trouble) this.fail(error, () => this.start(task, line));
      else if (!mine.signal.aborted) throw error;
    } finally {
      clearTimeout(slow);
      if (this.running.get(line) === mine) this.running.delete(line);
      this.bar.hidden ||= !this.running.size;
      fill(this.root, { "aria-busy": this.running.size > 0 });
    }
  }

  /** @param {import("../lib/host.js").Status} status */
  show({ doing = "Working", place, share }) {
    this.bar.hidden = false;
    setText(this.text, place ? `The server is busy. You are number ${place} in the queue.` : `${doing}…`);
    fill(this.meter, { value: share });
  }

  /** @param {string} text @param {HTMLElement | false} [offer] */
  say(text, offer) {
    this.alerts.replaceChildren(el("p", { class: "alert" }, el("span", {}, text), offer));
  }

  /** @param {Trouble} trouble @param {() => void} again */
  fail(trouble, again) {
    const retry = () => {
      this.postponed = null;
      this.alerts.replaceChildren();
      again();
    };
    if (trouble.kind === "unreachable") this.postponed = retry;
    this.say(trouble.message + this.recover(trouble), trouble.kind === "stopped" && button("Try again", retry));
  }
}
