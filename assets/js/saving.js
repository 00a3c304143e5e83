// Saves a figure, with all its panels, titles and labels, as one SVG or PNG file.
import { el, svg } from "./dom.js";

const EDGE = 16; // px around the picture
const SHARPNESS = 2; // PNG pixels per screen pixel

/** @param {import("./figure.js").Figure} figure @returns {Promise<SVGElement>} */
async function picture({ node, panels, look, parts }) {
  const whole = node.getBoundingClientRect();
  const [width, height] = [Math.ceil(whole.width) + 2 * EDGE, Math.ceil(whole.height) + 2 * EDGE];
  const corner = (part) => {
    const { left, top } = part.getBoundingClientRect();
    return `translate(${left - whole.left + EDGE} ${top - whole.top + EDGE})`;
  };
  const drawing = svg(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": look.font },
    svg("desc", {}, parts.description),
    svg("rect", { width, height, fill: look.colours.paper }),
  );
  for (const { plot, canvas, title, labels, margins } of panels) {
    const markup = await Plotly.toImage(plot, {
      format: "svg",
      imageDataOnly: true,
      width: margins.width,
      height: margins.height,
    });
    const traces = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
    const type = {
      transform: corner(title),
      dy: "1em",
      "font-size": look.size,
      "font-weight": 600,
      fill: look.colours.ink,
    };
    drawing.append(
      svg("g", { transform: corner(canvas) }, traces, labels.cloneNode(true)),
      svg("text", type, title.textContent),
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
