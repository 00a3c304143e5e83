// Lays a panel's labels over its plot, each as near to its point as the others allow.
import { clamp, fill, mirror, setText, svg } from "../lib/dom.js";

/**
 * @typedef {{x: number, y: number, text: string, role: string, side: string, size: number}} Label in pixels
 * @typedef {{x: number, y: number, w: number, h: number}} Box by its centre
 */

/** @type {Record<string, number[]>} */
const SIDES = {
  e: [1, 0],
  ne: [0.8, -0.8],
  n: [0, -1],
  nw: [-0.8, -0.8],
  w: [-1, 0],
  sw: [-0.8, 0.8],
  s: [0, 1],
  se: [0.8, 0.8],
};
const CLASH = 12; // what any overlap at all counts for, against straying from a label's own place
const ruler = document.createElement("canvas").getContext("2d");
let lastFont = ""; // the ruler gives its own back in other words, and setting one is slow

/** @param {string} text @param {string} font as in CSS @returns {number} in px */
export function widthOf(text, font) {
  if (font !== lastFont) ruler.font = lastFont = font;
  return ruler.measureText(text).width;
}

/** @param {Box} a @param {Box} b @returns {number} the area they share */
function overlap(a, b) {
  return Math.max(0, (a.w + b.w) / 2 - Math.abs(a.x - b.x)) * Math.max(0, (a.h + b.h) / 2 - Math.abs(a.y - b.y));
}

/**
 * The best place for a label: clear of what is taken, inside the bounds, and on its own side if possible.
 * @param {Label} label
 * @param {number} w
 * @param {number} h
 * @param {Box[]} taken
 * @param {{left: number, right: number, top: number, bottom: number}} bounds
 * @returns {Box}
 */
function place(label, w, h, taken, bounds) {
  const [wantX, wantY] = SIDES[label.side] ?? [0, 0];
  const spots =
    label.side === "on"
      ? [
          [0, 0, 0],
          [0, 1, -0.4],
          [0, -1, -0.4],
        ]
      : [];
  for (const gap of [0.6, 1.5, 2.6]) for (const [dx, dy] of Object.values(SIDES)) spots.push([dx, dy, gap]);
  /** @type {Box & {cost: number}} */
  let best;
  for (const [dx, dy, gap] of spots) {
    const [x, y] = [
      label.x + dx * (gap - 0.2) * h + (Math.sign(dx) * w) / 2,
      label.y + dy * (gap + 0.5 + (gap < 0 ? 0.9 : 0)) * h,
    ];
    const box = {
      x: clamp(x, bounds.left + w / 2, bounds.right - w / 2),
      y: clamp(y, bounds.top + h / 2, bounds.bottom - h / 2),
      w,
      h,
    };
    const astray =
      Math.hypot(dx - wantX, dy - wantY) + 3 * Math.max(gap, 0) + Math.hypot(box.x - x, box.y - y) / (2 * h);
    const covered = taken.reduce((sum, other) => sum + overlap(box, other), 0);
    const cost = astray + (covered > 0.5 ? CLASH + covered / h : 0);
    if (!best || cost < best.cost) best = { ...box, cost };
  }
  return best;
}

/**
 * @param {SVGElement} layer
 * @param {Label[]} labels in order of priority
 * @param {Box[]} marks what labels should not cover
 * @param {Parameters<typeof place>[4]} bounds
 * @param {import("./plotting.js").Look} look
 */
export function drawLabels(layer, labels, marks, bounds, { colours, font, size }) {
  const taken = [...marks];
  fill(layer, {
    "font-family": font,
    "font-weight": 600,
    "text-anchor": "middle",
    stroke: colours.paper,
    "stroke-width": size / 4,
    "stroke-linejoin": "round",
    "paint-order": "stroke",
  });
  mirror(
    layer,
    labels,
    () => svg("text", { dy: "0.34em" }),
    (node, label) => {
      const box = place(
        label,
        label.size * (widthOf(label.text, `600 ${size}px ${font}`) + (label.side === "on" ? 0.15 : 0.7) * size),
        1.1 * label.size * size,
        taken,
        bounds,
      );
      taken.push(box);
      fill(node, {
        transform: `translate(${box.x.toFixed(1)},${box.y.toFixed(1)})`, // x and y would set the text anew
        fill: colours[label.role],
        "font-size": label.size * size,
      });
      setText(node, label.text);
    },
  );
}
