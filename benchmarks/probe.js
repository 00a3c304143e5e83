// Injected by the browser benchmarks. It watches the page from outside: inputs, requests, and what gets drawn.
(() => {
  const probe = { asked: new Map(), paints: [], latencies: [], lastInput: 0 };
  window.probe = probe;

  for (const name of ["pointermove", "pointerup", "click"]) {
    addEventListener(name, (event) => { probe.lastInput = event.timeStamp; }, true);
  }

  let changed = false;
  const observer = new MutationObserver((records) => {
    for (const { target, attributeName, oldValue } of records) {
      if (attributeName === "data-asked") probe.asked.set(Number(target.dataset.asked), probe.lastInput);
      else if (!attributeName) changed ||= Boolean(target.parentElement?.closest(".labels")); // a cell's number
      else changed ||= target.getAttribute(attributeName) !== oldValue && Boolean(target.closest(".scatterlayer"));
    }
  });
  const attributeFilter = ["d", "transform", "data-asked"];
  observer.observe(document, { subtree: true, characterData: true, attributeFilter, attributeOldValue: true });

  const [plots, figures] = ["js-plotly-plot", "figure"].map((name) => document.getElementsByClassName(name));
  let marks;
  function rendered() {
    const now = performance.now();
    if (plots[0] !== marks && plots[0]?.querySelector(".scatterlayer path")) [marks, probe.newFigure] = [plots[0], now];
    if (!probe.words && document.querySelector(".step .text")) probe.words = now;
    if (marks) probe.figure ??= now;
    if (document.documentElement?.dataset.python) probe.live ??= now;
    if (changed) probe.paints.push(now);
    changed = false;
    const shown = Number(figures[0]?.dataset.frame);
    for (const [number, time] of probe.asked) {
      if (number > shown) break;
      probe.latencies.push(now - time);
      probe.asked.delete(number);
    }
  }

  // A task posted from an animation frame runs after that frame has been rendered, unless the next frame comes first.
  const channel = new MessageChannel();
  channel.port1.onmessage = rendered;
  (function eachFrame() {
    requestAnimationFrame(eachFrame);
    rendered();
    channel.port2.postMessage(0);
  })();
})();
