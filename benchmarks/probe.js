// Injected by the browser benchmarks. It watches the page from outside: inputs, requests, and what gets drawn.
(() => {
  const probe = { asked: new Map(), paints: [], latencies: [], lastInput: 0 };
  window.probe = probe;

  for (const name of ["pointermove", "pointerup", "click"]) {
    addEventListener(name, (event) => { probe.lastInput = event.timeStamp; }, true);
  }
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (message) {
    if (typeof message === "string") probe.asked.set(JSON.parse(message).n, probe.lastInput);
    return send.call(this, message);
  };
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (call) {
    if (call.name === "frame") probe.asked.set(JSON.parse(call.asked).n, probe.lastInput);
    return post.call(this, call);
  };

  // A task posted from an animation frame runs just after that frame has been rendered.
  const afterPaint = (work) => {
    const channel = new MessageChannel();
    channel.port1.onmessage = work;
    channel.port2.postMessage(0);
  };

  let changed = false;
  new MutationObserver((records) => {
    changed ||= records.some(({ target, attributeName, oldValue }) =>
      attributeName && target.getAttribute(attributeName) !== oldValue && target.closest(".scatterlayer"));
    changed ||= records.some(({ type, target }) => type === "childList" && target.closest?.(".labels")); // a cell's number
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["d", "transform"], attributeOldValue: true });

  let marks;
  (function eachFrame() {
    requestAnimationFrame(eachFrame);
    afterPaint(() => {
      const now = performance.now();
      const first = document.querySelector(".scatterlayer path");
      const plot = first?.closest(".js-plotly-plot");
      if (plot && plot !== marks) probe.newFigure = now;
      marks = plot;
      if (document.querySelector(".step .text")) probe.words ??= now;
      if (plot) probe.figure ??= now;
      if (document.documentElement?.dataset.python) probe.live ??= now;
      if (changed) probe.paints.push(now);
      changed = false;
      const shown = Number(document.querySelector(".figure")?.dataset.frame);
      for (const [n, time] of probe.asked) {
        if (n > shown) break;
        probe.latencies.push(now - time);
        probe.asked.delete(n);
      }
    });
  })();
})();
