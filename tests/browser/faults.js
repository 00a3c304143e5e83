// What is wrong with the present step as it is laid out, as a list of sentences.
() => {
  const faults = [];
  const box = (node) => node.getBoundingClientRect();
  const inside = (a, b) => a.left >= b.left - 1.5 && a.right <= b.right + 1.5 && a.top >= b.top - 1.5 && a.bottom <= b.bottom + 1.5;
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const [figure, step] = [".figure", ".step[aria-current]"].map((selector) => document.querySelector(selector));
  const onTop = (node) => {
    const { x, y, width, height } = box(node);
    return document.elementFromPoint(x + width / 2, y + height / 2);
  };

  if (!inside(box(figure), screen)) faults.push("the figure is not all on screen");
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  for (const node of step.querySelectorAll(".maths, .desk")) {
    if (node.scrollWidth > node.clientWidth + 1) faults.push(`too wide: ${node.textContent}`);
  }

  // The ink of a line of type is shorter than its box.
  const ink = (node) => {
    const range = new Range();
    range.selectNodeContents(node);
    const { left, right, top, bottom, height } = range.getBoundingClientRect();
    return { left, right, top: top + 0.22 * height, bottom: bottom - 0.18 * height, text: node.textContent };
  };
  const words = [...figure.querySelectorAll(".labels text, .panel-title, .annotation-text")].map(ink);
  for (const [index, a] of words.entries()) {
    if (!inside(a, screen) || a.top < box(figure).top || a.bottom > box(figure).bottom) faults.push(`cut: ${a.text}`);
    for (const b of words.slice(0, index)) {
      if (a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom) faults.push(`${a.text} on ${b.text}`);
    }
  }

  for (const title of figure.querySelectorAll(".annotation-text")) {
    if (!inside(ink(title), box(title.closest(".canvas")))) faults.push(`cut: ${title.textContent}`);
  }

  // A press goes to the nearest handle, so each needs some room of its own.
  const handles = [...figure.querySelectorAll(".handle")];
  for (const [index, handle] of handles.entries()) {
    const apart = (other) => Math.hypot(box(handle).x - box(other).x, box(handle).y - box(other).y) >= 8;
    const free = onTop(handle)?.matches(".handle") && box(handle).width > 43.9 && handles.slice(0, index).every(apart);
    if (!free) faults.push(`cannot grab: ${handle.ariaLabel}`);
  }

  const slider = step.querySelector(".main-control:not([hidden]) input[type=range]");
  const asking = !document.querySelector("[data-view=present]") && step.querySelector(".reply:empty") && innerWidth < 900;
  if (slider && !asking && (!inside(box(slider), screen) || onTop(slider) !== slider)) faults.push("the main slider is out of reach");
  return faults;
};
