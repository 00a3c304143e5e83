// The Python worker, as the page sees it. It starts once for the whole visit, and says so when it is waited for.
import { button, el, fill, setText } from "../../lib/dom.js";
import { fileUrl } from "../../lib/host.js";

/** @typedef {{python: string, weight: number}} Where its folder, and how many bytes it downloads */

const REHEARSALS = 100; // frames, after which one takes a quarter of the time

export class Python extends EventTarget {
  /** Fires "ready". @param {Where} where */
  constructor({ python, weight }) {
    super();
    this.where = { python: new URL(python, location.href).href, weight };
    this.ready = false;
    /** @type {?Worker} */
    this.worker = null;
    this.count = 0;
    /** @type {Map<number, {call: object, resolve: (reply: any) => void, reject: (error: Error) => void, onstatus?: (status: any) => void}>} */
    this.calls = new Map();

    this.text = el("span");
    this.meter = el("progress", { "aria-label": "Share loaded" });
    this.retry = button("Try again", () => this.restart());
    const box = el("div", { class: "working", role: "status" }, this.text, this.meter, this.retry);
    this.notice = document.body.appendChild(el("div", { class: "rw starting" }));
    this.box = box;
    window.addEventListener("online", () => this.retry.hidden || this.restart());
    this.say(false);
  }

  start() {
    if (this.worker) return;
    this.worker = new Worker(fileUrl("worker.js"), { type: "module" });
    this.worker.onmessage = ({ data }) => this.hear(data);
    this.worker.onerror = () => this.hear({ failed: true });
    this.worker.postMessage(this.where);
  }

  restart() {
    this.worker = null;
    this.say(false);
    this.start();
  }

  /** While nothing else is asked of it, get ready for a lesson's first drag. @param {string} lesson @param {AbortSignal} signal */
  async rehearse(lesson, signal) {
    if (!this.ready) await new Promise((resolve) => this.addEventListener("ready", resolve, { once: true, signal }));
    for (let number = 0; number < REHEARSALS && !signal.aborted && !this.calls.size; number++)
      await this.call("rehearse", [lesson, number]);
  }

  /** Whether the reader is waiting for it. @param {boolean} waiting */
  awaited(waiting) {
    if (waiting) this.start();
    const shown = !this.ready && (waiting || this.calls.size > 0 || !this.retry.hidden);
    if (shown !== this.box.isConnected) this.notice.replaceChildren(...(shown ? [this.box] : []));
  }

  /** @param {boolean} failed */
  say(failed) {
    const loading = "Loading the live figures…";
    setText(this.text, failed ? "The live figures could not be loaded. Check your connection." : loading);
    this.meter.hidden = failed;
    this.retry.hidden = !failed;
  }

  /**
   * @param {"frame" | "rehearse" | "link" | "qr" | "lab"} name of a function in worker.py
   * @param {any} asked
   * @param {(status: any) => void} [onstatus]
   * @returns {Promise<any>} its reply, once Python has started
   */
  call(name, asked, onstatus) {
    const call = { id: ++this.count, name, asked: JSON.stringify(asked) };
    return new Promise((resolve, reject) => {
      this.calls.set(call.id, { call, resolve, reject, onstatus });
      if (this.ready) this.worker.postMessage(call);
      else this.awaited(true);
    });
  }

  /** @param {{id?: number, reply?: string, status?: string, error?: string, loaded?: number, ready?: true, failed?: true}} message */
  hear({ id, reply, status, error, loaded, ready, failed }) {
    const call = this.calls.get(id);
    if (status) call.onstatus?.(JSON.parse(status));
    else if (call) {
      this.calls.delete(id);
      error ? call.reject(new Error(error)) : call.resolve(JSON.parse(reply));
    } else if (loaded) fill(this.meter, { value: loaded < 1 ? loaded : null });
    else if (failed) {
      this.worker.terminate();
      this.ready = false;
      this.say(true);
      this.awaited(true);
    } else if (ready) {
      this.ready = true;
      document.documentElement.dataset.python = "ready";
      this.awaited(false);
      for (const each of this.calls.values()) this.worker.postMessage(each.call);
      this.dispatchEvent(new Event("ready"));
    }
  }
}
