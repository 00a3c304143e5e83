// Turns a panel's roles and axes into what Plotly draws, in the reader's theme and at the page's type size.
import { load } from "./dom.js";

/**
 * @typedef {{title: string, low: number, high: number, ticks: ?[number, string][]}} Axis
 * @typedef {{title: string, x: Axis, y: Axis, equal: boolean, bare: boolean, size: number, adds: string, traces: number}} Layout
 * @typedef {{colours: Record<string, string>, font: string, size: number}} Look
 * @typedef {{width: number, height: number, l: number, r: number, t: number, b: number}} Margins
 */

const ROLES = ["data", "fee", "model", "ref", "ink", "paper", "rule", "c0", "c1", "c2", "c3", "c4", "c5"];
const BASE_SIZE = 14; // px of type at which marks have the sizes that scenes give them

export const plotlyLoaded = window.Plotly ?? load("script", { src: new URL("plotly.js", import.meta.url).href });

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

/** Plotly reads some HTML in its texts. @param {string} text */
const literal = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** @param {Record<string, any>} trace @param {Look} look */
export function dress(trace, { colours, size }) {
  const [role, fill] = trace.meta;
  const [color, scale] = [colours[role], size / BASE_SIZE];
  if (trace.type === "heatmap")
    return {
      ...trace,
      colorscale: [
        [0, colours.c2],
        [0.5, colours.paper],
        [1, color],
      ],
    };
  // Larger type means a projector, which washes out faint marks. Faint colours paint faster than faint layers.
  const tint = (opacity) => faded(color, scale > 1.1 ? Math.sqrt(opacity) : opacity);
  if (trace.marker) {
    const { symbol, opacity } = trace.marker;
    return { ...trace, marker: { symbol, color: tint(opacity), size: trace.marker.size * scale, line: { width: 0 } } };
  }
  const dashes = { dash: `${7 * scale}px,${5 * scale}px`, dot: `${2 * scale}px,${4 * scale}px` };
  const line = {
    ...trace.line,
    color: tint(trace.opacity),
    width: trace.line.width * scale,
    dash: dashes[trace.line.dash],
  };
  return { ...trace, opacity: 1, line, fillcolor: faded(color, fill) };
}

/**
 * Margins that leave room for the axes and, on a panel with equal scales, give both axes the same one.
 * @param {Layout} layout
 * @param {number} width
 * @param {number} height
 * @param {Look} look
 * @returns {Margins}
 */
export function fitMargins({ x, y, equal, bare }, width, height, { size }) {
  const widest = y.ticks
    ? Math.max(0, ...y.ticks.map(([, text]) => text.length))
    : Math.max(-y.low, y.high) >= 100
      ? 4
      : 3;
  const room = { l: 1.7 + 0.48 * widest, r: 0.9, t: 0.4, b: x.title ? 3 : 1.7 };
  let { l, r, t, b } = Object.fromEntries(
    Object.entries(room).map(([side, ems]) => [side, bare ? 2 : Math.round(ems * size)]),
  );
  if (equal) {
    const [across, up] = [width - l - r, height - t - b];
    const unit = Math.min(across / (x.high - x.low), up / (y.high - y.low));
    const [spareX, spareY] = [across - unit * (x.high - x.low), up - unit * (y.high - y.low)];
    [l, r, t, b] = [l + spareX / 2, r + spareX / 2, t + spareY / 2, b + spareY / 2].map(Math.round);
  }
  return { width, height, l, r, t, b };
}

/** @param {Layout} layout @param {Margins} margins @param {Look} look */
export function plotlyLayout(layout, { width, height, ...margin }, { colours, font, size }) {
  // Where the labels of a λ axis would run together, every other one goes.
  const { ticks: marks } = layout.x;
  const crowded = marks?.length > 5 && marks.length * 2.5 * size > width - margin.l - margin.r;
  const across = { ...layout.x, ticks: crowded ? marks.filter((_, index) => index % 2 === 0) : marks };
  const axis = ({ title, low, high, ticks }) => ({
    type: "linear",
    range: [low, high],
    visible: !layout.bare,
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
  return {
    width,
    height,
    margin: { ...margin, autoexpand: false },
    xaxis: axis(across),
    yaxis: axis(layout.y),
    font: { family: font, size: 0.92 * size, color: colours.ref },
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    showlegend: false,
  };
}
