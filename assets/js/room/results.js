// A room's answers on the presenter's screen: bars behind the options, or a cloud on the figure.
import { fill } from "../lib/dom.js";

/**
 * @typedef {object} Results of the last round, and the one before if there was one
 * @property {number[][]} counts for each option
 * @property {[number, number][]} right how many, and of how many
 * @property {?Record<string, any>} cloud parts of a frame, as classroom/cloud.py draws them
 * @property {?import("../lib/host.js").State} example a guess that meets the goal
 */

/** @param {Element[]} [buttons] @param {number[][]} [rounds] none takes the bars away */
export function showCounts(buttons = [], rounds = []) {
  for (const [option, node] of buttons.entries()) {
    const [now, before] = rounds.toReversed().map((counts) => counts[option] / (counts.reduce((a, b) => a + b) || 1));
    fill(node, {
      "data-votes": rounds.length ? rounds.map((counts) => counts[option]).join(" → ") : null,
      style: rounds.length ? `--now: ${now}; --before: ${before ?? 0}` : null,
    });
  }
}

/** @param {?Record<string, any>} [cloud] @returns {(parts: Record<string, any>) => Record<string, any>} */
export const withCloud = (cloud) => (parts) => {
  const [extra] = cloud?.panels ?? [];
  /** @type {import("../figure/plotting.js").Outline[]} */
  const panels = parts.panels;
  const under = panels.find(({ key }) => key === extra?.key);
  if (!under) return extra ? { ...parts, ...cloud, panels: [...panels, extra], stacked: false } : parts;
  const { key, traces } = under;
  const added = Array.from({ length: extra.traces }, (_, index) => [
    `${key}.${traces + index}`,
    cloud[`${key}.${index}`],
  ]);
  return {
    ...parts,
    ...Object.fromEntries(added),
    [`${key}.labels`]: [...parts[`${key}.labels`], ...cloud[`${key}.labels`]],
    panels: panels.map((panel) => (panel === under ? { ...under, traces: traces + extra.traces } : panel)),
  };
};
