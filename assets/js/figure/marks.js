// The fast path: moves the marks that Plotly has drawn by rewriting their coordinates.
// Plotly.animate does the same, but first revalidates every trace in the plot, and that costs most of a frame.

const FAR = 2e5; // px. A line that reaches further needs Plotly's clipping

/** @param {number} value */
const round = (value) => Math.round(100 * value) / 100;

/** @param {Element} plot @param {number} index @returns {?Element} all that Plotly has drawn of a trace */
export const groupOf = (plot, index) => plot.querySelector(`.scatterlayer > .tracemark${index}`);

/**
 * @param {HTMLElement & {data: any[]}} plot
 * @param {number} index of the trace, whose uid is `mark${index}`
 * @param {import("./plotting.js").Trace} trace with the same style as when Plotly drew it
 * @param {import("./plotting.js").Outline} outline
 * @param {import("./plotting.js").Margins} margins
 * @returns {boolean} false if this takes a full redraw
 */
export function moveMarks(plot, index, trace, { x, y }, { width, height, l, r, t, b }) {
  if (!trace.x.length) return true;
  const group = groupOf(plot, index);
  const nodes = [...(group?.querySelectorAll(trace.marker ? ".point" : ".js-line") ?? [])];
  if (!nodes.length) return false;

  const [across, up] = [(width - l - r) / (x.high - x.low), (height - t - b) / (y.high - y.low)];
  /** @type {(string | null)[]} */
  const places = [];
  for (const [i, value] of trace.x.entries()) {
    const [left, top] = [(value - x.low) * across, (y.high - trace.y[i]) * up];
    if (value !== null && Math.abs(left) + Math.abs(top) > FAR) return false;
    places.push(value === null ? null : `${round(left)},${round(top)}`);
  }

  const { crowd } = trace.meta;
  const wanted = trace.marker && !crowd ? places.length : 1;
  for (const spare of nodes.splice(wanted)) spare.remove();
  while (nodes.length < wanted)
    nodes.push(nodes[0].parentNode.appendChild(/** @type {Element} */ (nodes[0].cloneNode())));
  if (crowd) {
    const radius = round(plot.data[index].marker.size / 2);
    const disc = `m${radius},0a${radius},${radius} 0 1,1 ${-2 * radius},0a${radius},${radius} 0 1,1 ${2 * radius},0`;
    nodes[0].removeAttribute("transform");
    nodes[0].setAttribute("d", places.map((place) => `M${place}${disc}`).join(""));
  } else if (trace.marker) {
    for (const [i, node] of nodes.entries()) node.setAttribute("transform", `translate(${places[i]})`);
  } else {
    const path = places.map((place, i) => place && `${places[i - 1] ? "L" : "M"}${place}`).join("");
    nodes[0].setAttribute("d", path);
    if (trace.fill) group.querySelector(".js-fill")?.setAttribute("d", path);
  }
  Object.assign(plot.data[index], { x: trace.x, y: trace.y }); // for Plotly's exports
  return true;
}
