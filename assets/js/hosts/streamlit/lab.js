// The lab's requests, over HTTP. lab_route.py has the other end.
import { base } from "../../lib/host.js";

/** @type {import("../../lib/host.js").Host["lab"]} */
export async function askLab(request, { file = new Blob(), signal, onstatus }) {
  const response = await fetch(`${base}api/lab`, {
    method: "POST",
    headers: { "Lab-File-Size": String(file.size) },
    body: new Blob([JSON.stringify(request), file]),
    signal,
  });
  if (response.status === 413) return { problem: "This site’s web server refuses a file of that size." };
  if (!response.ok) throw new Error(`status ${response.status}`);
  const chunks = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let line = ""; ; ) {
    const { value, done } = await chunks.read();
    if (done) throw new Error("the reply broke off");
    const pieces = value.split("\n");
    for (const piece of pieces.slice(0, -1)) {
      const message = JSON.parse(line + piece);
      if (!message.status) return message;
      onstatus?.(message.status);
      line = "";
    }
    line += pieces.at(-1);
  }
}
