// Asks the host for frames, as fast as it can answer. The newest state always gets its own frame.
import { host } from "../lib/host.js";
import { stopOf, Track } from "./track.js";

/**
 * @typedef {import("../lib/host.js").State} State
 * @typedef {{number: number, view: string, state: State, track?: Track, stop?: number}} Wish a state to be shown
 * @typedef {{number: number, parts: Record<string, any>, error?: string, standIn?: boolean}} Granted a whole frame,
 *   and the newest wish that it has caught up with
 */

const PACE = 3; // ms between requests at least; the server takes a faster stream for a flood
const ROOM = 3500; // characters of state in a request; the server takes 4,096 in all
const SILENCE = 2500; // ms without a reply before a request is taken for lost

let count = 0;

export class Requests {
  /** @param {(granted: Granted) => void} deliver @param {AbortSignal} signal */
  constructor(deliver, signal) {
    this.deliver = deliver;
    /** The requests that await a reply, with the further stops that each asks for. @type {{n: number, wish: Wish, also: number[]}[]} */
    this.waiting = [];
    this.run = ++count;
    this.wish = /** @type {Wish} */ ({ number: 0 });
    this.granted = 0;
    /** Of the last reply's frame. A reply leaves out those that are the same. @type {Record<string, any>} */
    this.parts = {};
    /** Of the latest way. @type {?Track} */
    this.track = null;
    this.unsent = false;
    this.sentAt = this.later = this.watchdog = 0;
    host.frames.listener = this;
    signal.addEventListener("abort", () => {
      clearTimeout(this.watchdog);
      clearTimeout(this.later);
      if (host.frames.listener === this) host.frames.listener = null;
    });
  }

  /** Whether the newest state has its frame. */
  get idle() {
    return this.granted === this.wish.number;
  }

  /** @param {string} view @param {State} state @param {?import("../controls/values.js").Way} way that it may lie on */
  ask(view, state, way) {
    const before = this.wish;
    this.wish = { number: ++count, view, state };
    const stop = way && host.frames.live() ? stopOf(way, state) : -1;
    if (stop >= 0) {
      this.track = Track.through(this.track, way, view, state);
      Object.assign(this.wish, { track: this.track, stop });
      if (before.track !== this.track) this.track.shown = stop;
      this.followTrack();
    }
    this.unsent = true;
    this.send();
  }

  followTrack() {
    const { number, track, stop } = this.wish;
    const parts = track.approach(stop);
    if (track.frames.has(stop)) this.granted = number;
    if (parts) this.deliver({ number: this.granted, parts });
  }

  send() {
    if (!this.unsent || this.waiting.length >= host.frames.capacity()) return;
    clearTimeout(this.later);
    if (performance.now() - this.sentAt < PACE) {
      this.later = setTimeout(() => this.send(), PACE);
      return;
    }
    const { wish } = this;
    const { view, state, track, stop } = wish;
    // One batch at a time, or on a slow line they would queue up ahead of the thumb's own frames.
    const most = this.waiting.some((each) => each.also.length) ? 0 : host.frames.ahead;
    const also = track?.missing(stop, most, ROOM - JSON.stringify(state).length) ?? [];
    this.unsent = false;
    if (this.idle && !also.length) return;
    this.sentAt = performance.now();
    if (this.waiting.push({ n: ++count, wish, also }) === 1) this.watch();
    host.frames.send({ n: count, run: this.run, view, state, also: also.map((each) => track.way[each]) });
  }

  /** @param {import("../lib/host.js").Reply} reply the host skips requests that a newer one has overtaken */
  receive({ n, parts, also = [], error, standIn }) {
    const place = this.waiting.findIndex((each) => each.n === n);
    if (place < 0) return;
    if (standIn) return this.deliver({ number: this.granted, parts, standIn });
    const sent = this.waiting.splice(0, place + 1).at(-1);
    const { number, stop } = sent.wish;
    const track = !error && sent.wish.track;
    const news = number > this.granted;
    if (news) this.granted = number;
    this.parts = { ...this.parts, ...parts };
    if (track) {
      track.frames.set(stop, this.parts);
      for (const [index, changed] of also.entries()) track.frames.set(sent.also[index], { ...this.parts, ...changed });
    }
    this.watch();
    if (track && track === this.wish.track) this.followTrack();
    else if (news) this.deliver({ number, parts: error ? {} : this.parts, error });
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
