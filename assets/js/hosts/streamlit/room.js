// A member's line to a room. It comes back by itself after a sleep or a lost network. room_socket.py has the other end.
import { socketTo } from "./frames.js";

const SILENCE = 12_000; // ms. The server gives a sign of life every five seconds
const decoder = new TextDecoder();

/** @type {import("../../room/membership.js").Dial} */
export function dial(code, { hello, hear, lost }, signal) {
  /** @type {WebSocket} */
  let socket;
  let [timer, pause] = [0, 250];

  /** @param {number} delay */
  function redialIn(delay) {
    clearTimeout(timer);
    timer = setTimeout(redial, delay);
  }

  function hangUp() {
    clearTimeout(timer);
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  function redial() {
    hangUp();
    lost();
    socket = socketTo(`room?room=${encodeURIComponent(code)}`);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => socket.send(JSON.stringify(hello()));
    socket.onmessage = ({ data }) => {
      pause = 250;
      redialIn(SILENCE);
      hear(JSON.parse(decoder.decode(data)));
    };
    socket.onclose = () => {
      lost();
      pause = Math.min(1.5 * pause, 3000);
      redialIn(pause * (0.5 + Math.random())); // so that a whole class does not come back at once
    };
    redialIn(SILENCE);
  }

  // A phone that wakes cannot tell whether its connection has lasted.
  document.addEventListener("visibilitychange", () => document.hidden || redial(), { signal });
  window.addEventListener("online", redial, { signal });
  signal.addEventListener("abort", hangUp);
  redial();
  return (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
}
