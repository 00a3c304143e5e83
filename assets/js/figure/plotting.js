// Turns a panel's roles and axes into what Plotly draws, in the reader's theme and at the page's type size.
import { load } from "../lib/dom.js";
import { fileUrl } from "../lib/host.js";

/**
 * @typedef {{title: string, low: number, high: number, ticks: ?[number, string][]}} Axis
 * @typedef {{key: string, title: string, x: Axis, y: Axis, equal: boolean, bare: boolean, size: number, adds: string,
 *   lettering: number, traces: number}} Outline a panel without its marks
 * @typedef {{role: string, mark: string, fill?: number | number[], crowd?: boolean}} Meta
 * @typedef {{x: number[], y: number[], meta: Meta, [style: string]: any}} Trace
 * @typedef {{colours: Record<string, string>, font: string, size: number}} Look
 * @typedef {{width: number, height: number, l: number, r: number, t: number, b: number, heading: number}} Margins
 *   of which `heading` is the part of the top one that holds the y axis's title, if that stands there
 */

const ROLES = ["data", "fee", "model", "ref", "ink", "paper", "rule", "c0", "c1", "c2", "c3", "c4", "c5"];
const TALLEST = 1.25; // times its width, for a plot that could stretch
const NARROW = 20; // ems. In less, the y axis's title may stand above it, and leave its width to the plot
const BASE_SIZE = 14; // px of type at which marks have the sizes that scenes give them

/** Whether it came. */
export const plotlyLoaded = load("script", { src: fileUrl("plotly.js") }).then(Boolean, () => false);

/** @param {HTMLElement} node @returns {Look} */
export function readLook(node) {
  const style = getComputedStyle(node);
  const colours = Object.fromEntries(ROLES.map((role) => [role, style.getPropertyValue(`--${role}`).trim()]));
  return { colours, font: style.fontFamily, size: Number.parseFloat(style.fontSize) };
}

/** @param {string} colour six hex digits @param {number} opacity */
const faded = (colour, opacity) =>
  colour +
  Math.round(255 * opacity)
    .toString(16)
    .padStart(2, "0");

/** @param {string} from @param {string} to both in six hex digits @param {number} share of the way */
function mixed(from, to, share) {
  const channel = (/** @type {string} */ colour, /** @type {number} */ at) => Number.parseInt(colour.substr(at, 2), 16);
  return `rgb(${[1, 3, 5].map((at) => Math.round((1 - share) * channel(from, at) + share * channel(to, at)))})`;
}

/** Plotly reads some HTML in its texts. @param {string} text */
const literal = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** @param {Trace} trace @param {Look} look */
export function dress(trace, { colours, size }) {
  const { role, fill } = trace.meta;
  const [color, scale] = [colours[role], size / BASE_SIZE];
  // Larger type means a projector, which washes out faint marks. Faint colours paint faster than faint layers.
  const tint = (/** @type {number} */ opacity) => faded(color, scale > 1.1 ? Math.sqrt(opacity) : opacity);
  if (trace.marker) {
    const { symbol, opacity } = trace.marker;
    return { ...trace, marker: { symbol, color: tint(opacity), size: trace.marker.size * scale, line: { width: 0 } } };
  }
  /** @type {Record<string, string>} */
  const dashes = { dash: `${7 * scale}px,${5 * scale}px`, dot: `${2 * scale}px,${4 * scale}px` };
  const line = {
    ...trace.line,
    color: tint(trace.opacity),
    width: trace.line.width * scale,
    dash: dashes[trace.line.dash],
  };
  if (!Array.isArray(fill)) return { ...trace, opacity: 1, line, fillcolor: faded(color, fill) };
  const colorscale = fill.map((share, end) => [end, mixed(colours.paper, color, share)]);
  return { ...trace, opacity: 1, line, fillgradient: { type: "horizontal", colorscale } };
}

/** @param {Axis} y @returns {number} the ems that its title and the labels of its ticks take */
function leftOf({ title, ticks, low, high }) {
  const digits = Math.max(-low, high) >= 100 ? 4 : 3;
  return (title ? 1.7 : 0.6) + 0.48 * (ticks ? Math.max(0, ...ticks.map(([, text]) => text.length)) : digits);
}

/**
 * Whichever way of sharing a box leaves the smallest plot largest. A plot with free scales can make use of width.
 * @param {Outline[]} outlines
 * @param {number} width in ems, as is the height
 * @param {number} height
 * @returns {"row" | "column" | "grid"}
 */
export function arrangement(outlines, width, height) {
  if (outlines.length === 3 && width < 1.7 * height) return "grid";
  /** @param {number} across @param {number} up */
  const smallest = (across, up) =>
    Math.min(...outlines.map(({ y, equal }) => Math.min(across - leftOf(y) - 0.9, (up - 5) * (equal ? 1 : 1.3))));
  return smallest(width, height / outlines.length) > smallest(width / outlines.length, height) ? "column" : "row";
}

/**
 * Margins that leave room for the axes and, on a panel with equal scales, give both axes the same one.
 * @param {Outline} outline
 * @param {number} width
 * @param {number} height
 * @param {Look} look
 * @returns {Margins}
 */
export function fitMargins(outline, width, height, { size }) {
  const [beside, above] = [0, 1.4].map((heading) => marginsWith(heading, outline, width, height, size));
  const area = (/** @type {Margins} */ { l, r, t, b }) => (width - l - r) * (height - t - b);
  return outline.y.title && width < NARROW * size && area(above) > area(beside) ? above : beside;
}

/**
 * @param {number} heading in ems
 * @param {Outline} outline
 * @param {number} width
 * @param {number} height
 * @param {number} size
 * @returns {Margins}
 */
function marginsWith(heading, { x, y, equal, bare }, width, height, size) {
  const room = { l: leftOf(heading ? { ...y, title: "" } : y), r: 0.9, t: 0.4 + heading, b: x.title ? 3 : 1.7 };
  let { l, r, t, b } = Object.fromEntries(
    Object.entries(room).map(([side, ems]) => [side, bare ? 2 : Math.round(ems * size)]),
  );
  const [across, up] = [width - l - r, height - t - b];
  const unit = Math.min(across / (x.high - x.low), up / (y.high - y.low));
  const spareX = equal ? across - unit * (x.high - x.low) : 0;
  const spareY = equal ? up - unit * (y.high - y.low) : Math.max(0, up - TALLEST * across);
  [l, r, t, b] = [l + spareX / 2, r + spareX / 2, t + spareY / 2, b + spareY / 2].map(Math.round);
  return { width, height, l, r, t, b, heading: heading * size };
}

/**
 * Where an axis has many labels and they would run together, only every second or third stays.
 * @param {Axis} axis
 * @param {number} length in ems
 * @param {number} each the ems that a label needs
 */
function thinned(axis, length, each) {
  const every = axis.ticks?.length > 5 ? Math.ceil((axis.ticks.length * each) / Math.max(length, each)) : 1;
  return { ...axis, ticks: axis.ticks?.filter((_, index) => index % every === 0) };
}

/** @param {Outline} outline @param {Margins} margins @param {Look} look */
export function plotlyLayout(outline, { width, height, heading, ...margin }, { colours, font, size }) {
  /** @param {Axis} axis */
  const axis = ({ title, low, high, ticks }) => ({
    type: "linear",
    range: [low, high],
    visible: !outline.bare,
    fixedrange: true,
    title: { text: literal(title), standoff: 0.4 * size, font: { size } },
    showgrid: false,
    showline: true,
    linecolor: colours.rule,
    zeroline: !ticks,
    zerolinecolor: colours.rule,
    zerolinewidth: size / BASE_SIZE,
    ticks: "outside",
    ticklen: 3,
    tickcolor: colours.rule,
    tickangle: 0,
    nticks: 7,
    exponentformat: "SI",
    ...(ticks && {
      tickmode: "array",
      tickvals: ticks.map(([at]) => at),
      ticktext: ticks.map(([, text]) => literal(text)),
    }),
  });
  const above = {
    text: literal(outline.y.title),
    font: { size },
    showarrow: false,
    ...{ xref: "paper", x: 0, xanchor: "left", xshift: -Math.min(1.6 * size, margin.l) },
    ...{ yref: "paper", y: 1, yanchor: "bottom", yshift: 0.3 * size },
  };
  const y = heading ? { ...outline.y, title: "" } : outline.y;
  return {
    width,
    height,
    annotations: heading ? [above] : [],
    margin: { ...margin, autoexpand: false },
    xaxis: axis(thinned(outline.x, (width - margin.l - margin.r) / size, 2.5)),
    yaxis: axis(thinned(y, (height - margin.t - margin.b) / size, 0.75)),
    font: { family: font, size: 0.92 * size, color: colours.ref },
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    showlegend: false,
  };
}
