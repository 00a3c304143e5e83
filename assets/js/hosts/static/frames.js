// Frames from the Python worker, and until it has started, those that were drawn at build time.
import { stillsOf } from "../../lib/stills.js";

/** @param {string} view @param {import("../../lib/host.js").State} state */
async function still(view, state) {
  const [lesson] = view.split(/[/?]/);
  const found = (await stillsOf(lesson))(view, state);
  return found ?? (lesson === "home" ? (await stillsOf("sweeps"))(view, state) : undefined);
}

/** @param {import("./python.js").Python} python @returns {import("../../lib/host.js").Frames} */
export function framesFrom(python) {
  let newest = 0;
  /** @type {import("../../lib/host.js").Frames} */
  const frames = {
    listener: null,
    live: () => python.ready,
    // The worker is near, so a second request under way would only grow stale behind the first.
    capacity: () => (python.ready ? 1 : Number.POSITIVE_INFINITY),
    ahead: 0, // it shares the reader's processor with the painting
    stalled() {}, // nothing gets lost on the way to a worker
    async send(request) {
      newest = request.n;
      if (python.ready) {
        const failed = () => ({ n: request.n, error: "it could not be drawn" });
        const reply = await python.call("frame", request).catch(failed);
        return frames.listener?.receive(reply);
      }
      python.awaited(true); // if there is a still, it comes before the notice has faded in
      const { n, view, state } = request;
      const [exact, start] = await Promise.all([still(view, state), still(view, {})]);
      if (n === newest) python.awaited(!exact);
      if (exact) frames.listener?.receive({ n, parts: exact });
      else if (start && n === newest) frames.listener?.receive({ n, parts: start, standIn: true });
    },
  };
  python.addEventListener("ready", () => frames.listener?.restart());
  return frames;
}
