// Frames from the server: over the frame socket, or through Streamlit while the socket is down.
import { base } from "../../lib/host.js";

const IN_FLIGHT = 12; // so that a distant server costs delay, not frame rate

/** @type {WebSocket | undefined} */
let socket;
let pause = 250;

/** @param {string} path */
export const socketTo = (path) => new WebSocket(new URL(`${base}api/${path}`, location.href.replace(/^http/, "ws")));

const isLive = () => socket?.readyState === WebSocket.OPEN;

/** @type {import("../../lib/host.js").Frames & {relay: (request: object) => void}} */
export const frames = {
  listener: null,
  relay() {}, // the relay's mount replaces it
  live: () => true,
  capacity: () => (isLive() ? IN_FLIGHT : 1),
  ahead: 24,
  send: (request) => (isLive() ? socket.send(JSON.stringify(request)) : frames.relay(request)),
  stalled: () => (isLive() ? hangUp() : frames.listener?.restart()),
};

/** One socket serves every figure that the tab shows. */
export function connect() {
  if (socket) return;
  socket = socketTo("frames");
  socket.onopen = () => frames.listener?.restart();
  socket.onmessage = (event) => {
    pause = 250;
    frames.listener?.receive(JSON.parse(event.data));
  };
  socket.onclose = hangUp;
}

function hangUp() {
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  pause = Math.min(pause * 1.5, 5000);
  setTimeout(() => {
    socket = undefined;
    connect();
  }, pause);
  frames.listener?.restart();
}
