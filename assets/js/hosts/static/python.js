// The Python worker, as the page sees it. It starts once for the whole visit, and says so when it is waited for.
import { fileUrl } from "../../lib/host.js";
import { Notice } from "./notice.js";

/** @typedef {{python: string, weight: number}} Where its folder, and how many bytes it downloads */

const LOADING = "Loading the live figures…";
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
    this.notice = new Notice();
    this.notice.say(LOADING);
    window.addEventListener("online", () => this.notice.again?.());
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
    this.notice.say(LOADING);
    this.start();
  }

  /** While nothing else is asked of it, get ready for a lesson's first drag. @param {string} lesson @param {AbortSignal} signal */
  async rehearse(lesson, signal) {
    if (!this.ready) await new Promise((resolve) => this.addEventListener("ready", resolve, { once: true, signal }));
    for (let number = 0; number < REHEARSALS && !signal.aborted && !this.calls.size; number++)
      await this.call("rehearse", [lesson, number]);
  }

  /** The reader has left the page, so nothing of it waits any longer. */
  leave() {
    if (!this.ready) this.calls.clear();
    this.awaited(false);
  }

  /** @param {boolean} byFigure whether the figure is waiting for it */
  awaited(byFigure) {
    const lagging = byFigure && !this.ready;
    document.documentElement.toggleAttribute("data-lagging", lagging);
    if (lagging || (!this.ready && this.calls.size)) this.hurry();
    else this.notice.show(false);
  }

  /** The reader is waiting: start, and say so. */
  hurry() {
    this.start();
    this.notice.show(true);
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
      else this.hurry();
    });
  }

  /** @param {{id?: number, reply?: string, status?: string, error?: string, loaded?: number, ready?: true, failed?: true}} message */
  hear({ id, reply, status, error, loaded, ready, failed }) {
    const call = this.calls.get(id);
    if (status) call.onstatus?.(JSON.parse(status));
    else if (call) {
      this.calls.delete(id);
      error ? call.reject(new Error(error)) : call.resolve(JSON.parse(reply));
    } else if (loaded) this.notice.progress(loaded);
    else if (failed) {
      this.worker.terminate();
      this.ready = false;
      this.notice.fail("The live figures", () => this.restart());
      window.dispatchEvent(new Event("missing"));
    } else if (ready) {
      this.ready = true;
      document.documentElement.dataset.python = "ready";
      this.awaited(false);
      for (const each of this.calls.values()) this.worker.postMessage(each.call);
      this.dispatchEvent(new Event("ready"));
    }
  }
}
