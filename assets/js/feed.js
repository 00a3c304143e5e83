// Asks Python for frames: over the frame socket, or through Streamlit while the socket is down.
import { site } from "./site.js";

/** @typedef {{n: number, parts?: Record<string, any>, error?: string}} Reply */

const IN_FLIGHT = 12; // so that a distant server costs delay, not frame rate
const PACE = 3; // ms between requests at least; the server takes a faster stream for a flood
const SILENCE = 2500; // ms without a reply before a request is taken for lost

/** One socket serves every figure that the tab shows. @type {WebSocket | undefined} */
let socket;
/** @type {Feed | undefined} */
let active;
let count = 0;
let pause = 250;

function connect() {
  const url = new URL(`${site.base}api/frames`, location.href.replace(/^http/, "ws"));
  socket = new WebSocket(url);
  socket.onopen = () => active?.restart();
  socket.onmessage = (event) => {
    pause = 250;
    active?.receive(JSON.parse(event.data));
  };
  socket.onclose = hangUp;
}

function hangUp() {
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  pause = Math.min(pause * 1.5, 5000);
  setTimeout(connect, pause);
  active?.restart();
}

const isLive = () => socket.readyState === WebSocket.OPEN;

export class Feed {
  /**
   * @param {string} scene
   * @param {(reply: Reply) => void} deliver
   * @param {import("./slot.js").Host} host
   */
  constructor(scene, deliver, { report, signal }) {
    Object.assign(this, { scene, deliver, report });
    /** Numbers of the requests that await a reply. @type {number[]} */
    this.waiting = [];
    this.run = ++count;
    active = this;
    if (!socket) connect();
    signal.addEventListener("abort", () => {
      clearTimeout(this.watchdog);
      clearTimeout(this.later);
      if (active === this) active = undefined;
    });
  }

  /** Whether the newest state has been answered. */
  get idle() {
    return !this.unsent && this.waiting.length === 0;
  }

  /** @param {import("./site.js").State} state */
  ask(state) {
    this.state = state;
    this.unsent = true;
    this.send();
  }

  send() {
    if (!this.unsent || this.waiting.length >= (isLive() ? IN_FLIGHT : 1)) return;
    clearTimeout(this.later);
    if (performance.now() - this.sentAt < PACE) {
      this.later = setTimeout(() => this.send(), PACE);
      return;
    }
    const request = this.request();
    this.sentAt = performance.now();
    this.unsent = false;
    if (this.waiting.push(request.n) === 1) this.watch();
    if (isLive()) socket.send(JSON.stringify(request));
    else this.report(request);
  }

  request() {
    return { n: ++count, run: this.run, scene: this.scene, state: this.state };
  }

  /** Let Streamlit know the state, for pages whose text depends on it. Without the socket it knows already. */
  tellStreamlit() {
    if (isLive() && this.state) this.report(this.request());
  }

  /** @param {?Reply} reply the server skips requests that a newer one has overtaken */
  receive(reply) {
    const place = this.waiting.indexOf(reply?.n);
    if (place < 0) return;
    this.waiting.splice(0, place + 1);
    this.watch();
    this.deliver(reply);
    this.send();
  }

  watch() {
    clearTimeout(this.watchdog);
    if (this.waiting.length) this.watchdog = setTimeout(() => (isLive() ? hangUp() : this.restart()), SILENCE);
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
