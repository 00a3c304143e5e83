// Saves a figure, with all its panels, titles, labels and the values behind it, as one SVG or PNG file.
import { typeset } from "../controls/values.js";
import { el, svg } from "../lib/dom.js";
import { fetchFile } from "../lib/host.js";
import { widthOf } from "./labels.js";

const EDGE = 16; // px around the picture
const SHARPNESS = 2; // PNG pixels per screen pixel

/** A file cannot reach the page's fonts, so it carries them. @param {number} weight @returns {Promise<string>} */
async function fontFace(weight) {
  const reader = new FileReader();
  const content = await (await fetchFile(`sans-${weight}.woff2`)).blob();
  reader.readAsDataURL(new Blob([content], { type: "font/woff2" })); // whatever the host calls it
  await new Promise((resolve) => reader.addEventListener("load", resolve));
  return `@font-face { font-family: "Walkthrough Sans"; font-weight: ${weight}; src: url(${reader.result}); }`;
}

/** @param {import("../controls/values.js").Values} values @returns {string[]} such as "Price λ: 8" */
function settings(values) {
  const set = Object.keys(values.offer.set).map((name) => values.controls.get(name));
  const controls = new Map([...set, ...values.offered.filter((each) => values.shows(each))].map((c) => [c.name, c]));
  return [...controls.values()]
    .filter(({ kind }) => kind !== "Trail" && kind !== "Answer")
    .map(({ name, label, kind, options, columns }) => {
      const value = values.all[name];
      if (kind === "Seed") return `Sample: ${value}`;
      if (kind === "Toggle") return `${label}: ${value ? "on" : "off"}`;
      if (kind === "Choice") return `${label}: ${new Map(options).get(value)}`;
      if (kind === "Slider") return `${label}: ${typeset(value)}`;
      const width = columns?.length ?? 2;
      const rows = Array.from({ length: value.length / width }, (_, row) =>
        value.slice(row * width, (row + 1) * width),
      );
      return `${label}: ${rows.map((row) => `(${row.map(typeset).join(", ")})`).join(" ")}`;
    });
}

/** @param {string} text @param {number} width @param {string} font @returns {string[]} */
function wrap(text, width, font) {
  const lines = [""];
  for (const word of text.split(" ")) {
    if (widthOf(`${lines.at(-1)} ${word}`, font) > width) lines.push("");
    lines.push(`${lines.pop()} ${word}`.trim());
  }
  return lines;
}

/** @param {import("./figure.js").Figure} figure @returns {Promise<SVGElement>} */
async function picture({ node, drawing: { panels, look }, parts, values }) {
  const whole = node.getBoundingClientRect();
  const caption = wrap(settings(values).join("; "), whole.width, `${look.size}px ${look.font}`);
  const width = Math.ceil(whole.width) + 2 * EDGE;
  const height = Math.ceil(whole.height + 1.4 * look.size * (caption.length + 0.5)) + 2 * EDGE;
  /** @param {Element} part */
  const corner = (part) => {
    const { left, top } = part.getBoundingClientRect();
    return `translate(${left - whole.left + EDGE} ${top - whole.top + EDGE})`;
  };
  const drawing = svg(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": look.font, "font-size": look.size },
    svg("desc", {}, parts.description),
    svg("style", {}, ...(await Promise.all([400, 600].map(fontFace)))),
    svg("rect", { width, height, fill: look.colours.paper }),
    ...caption.map((line, row) =>
      svg("text", { x: EDGE, y: EDGE + whole.height + 1.4 * look.size * (row + 1.2), fill: look.colours.ref }, line),
    ),
  );
  for (const { plot, canvas, title, labels, margins } of panels.values()) {
    const size = { width: margins.width, height: margins.height };
    const markup = await Plotly.toImage(plot, { format: "svg", imageDataOnly: true, ...size });
    const traces = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
    const words = labels.cloneNode(true);
    // Some programs ignore a file's own fonts. Each label then still takes the room that it had on the page.
    for (const [index, label] of [...labels.children].entries()) {
      words.children[index].setAttribute("textLength", label.getComputedTextLength().toFixed(1));
      words.children[index].setAttribute("lengthAdjust", "spacingAndGlyphs");
    }
    const type = { x: size.width / 2, dy: "1em", "text-anchor": "middle", "font-weight": 600, fill: look.colours.ink };
    drawing.append(
      svg("g", { transform: corner(canvas) }, traces, words),
      svg("text", { transform: corner(title), ...type }, title.textContent),
    );
  }
  return drawing;
}

/**
 * @param {import("./figure.js").Figure} figure
 * @param {"svg" | "png"} format
 * @param {string} name
 */
export async function saveFigure(figure, format, name) {
  const markup = new XMLSerializer().serializeToString(await picture(figure));
  let href = `data:image/svg+xml,${encodeURIComponent(markup)}`;
  if (format === "png") {
    const image = el("img", { src: href });
    await image.decode();
    const canvas = el("canvas", { width: SHARPNESS * image.width, height: SHARPNESS * image.height });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    href = canvas.toDataURL("image/png");
  }
  el("a", { href, download: `ridge-${name}.${format}` }).click();
}
