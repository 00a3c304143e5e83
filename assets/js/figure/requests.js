// Asks the host for frames, as fast as it can answer. The newest state always gets its reply.
import { host } from "../lib/host.js";

const PACE = 3; // ms between requests at least; the server takes a faster stream for a flood
const SILENCE = 2500; // ms without a reply before a request is taken for lost

let count = 0;

export class Requests {
  /** @param {(reply: import("../lib/host.js").Reply) => void} deliver @param {AbortSignal} signal */
  constructor(deliver, signal) {
    this.deliver = deliver;
    /** Numbers of the requests that await a reply. @type {number[]} */
    this.waiting = [];
    this.run = ++count;
    /** @type {{view: string, state: import("../lib/host.js").State}} */
    this.wanted = null;
    this.unsent = false;
    this.sentAt = 0;
    this.later = 0;
    this.watchdog = 0;
    host.frames.listener = this;
    signal.addEventListener("abort", () => {
      clearTimeout(this.watchdog);
      clearTimeout(this.later);
      if (host.frames.listener === this) host.frames.listener = null;
    });
  }

  /** Whether the newest state has been answered. */
  get idle() {
    return !this.unsent && this.waiting.length === 0;
  }

  /** @param {string} view @param {import("../lib/host.js").State} state */
  ask(view, state) {
    this.wanted = { view, state };
    this.unsent = true;
    this.send();
  }

  send() {
    if (!this.unsent || this.waiting.length >= host.frames.capacity()) return;
    clearTimeout(this.later);
    if (performance.now() - this.sentAt < PACE) {
      this.later = setTimeout(() => this.send(), PACE);
      return;
    }
    this.sentAt = performance.now();
    this.unsent = false;
    if (this.waiting.push(++count) === 1) this.watch();
    host.frames.send({ n: count, run: this.run, ...this.wanted });
  }

  /** @param {import("../lib/host.js").Reply} reply the host skips requests that a newer one has overtaken */
  receive(reply) {
    const place = this.waiting.indexOf(reply.n);
    if (place < 0) return;
    this.waiting.splice(0, place + 1);
    this.watch();
    this.deliver(reply);
    this.send();
  }

  watch() {
    clearTimeout(this.watchdog);
    if (this.waiting.length) this.watchdog = setTimeout(host.frames.stalled, SILENCE);
  }

  /** The route has changed: forget what is under way, and ask again for whatever is missing. */
  restart() {
    this.unsent = !this.idle;
    this.waiting = [];
    this.run = ++count;
    this.watch();
    this.send();
  }
}
