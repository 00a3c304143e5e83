// Starts Pyodide, and then passes each call to worker.py. runtime.py says what the files are.

self.onmessage = async ({ data: { python, weight } }) => {
  try {
    const entry = await start(python, weight);
    self.onmessage = ({ data: { id, name, asked } }) => {
      try {
        postMessage({ id, reply: entry[name](asked, (/** @type {string} */ status) => postMessage({ id, status })) });
      } catch (error) {
        postMessage({ id, error: String(error) });
      }
    };
    postMessage({ ready: true });
  } catch (error) {
    console.error(error);
    postMessage({ failed: true });
  }
};

/** @param {string} folder @param {number} weight of all the downloads @returns {Promise<Record<string, Function>>} */
async function start(folder, weight) {
  let received = 0;
  /** @param {string | URL} url */
  async function unpacked(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url}: status ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, stream) {
        received += chunk.length;
        postMessage({ loaded: received / weight });
        stream.enqueue(chunk);
      },
    });
    return new Response(response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  }
  const [wasm, stdlib, numpy] = ["wasm", "stdlib", "numpy"].map((name) => unpacked(`${folder}${name}.bin`));
  const ours = unpacked(new URL("ours.bin", import.meta.url));
  const locked = fetch(`${folder}lock.json`);
  const modules = Promise.all([import(`${folder}pyodide.js`), import(`${folder}pyodide.asm.js`)]);

  async function runtime() {
    const [{ loadPyodide }, { default: createPyodideModule }] = await modules;
    // Pyodide fetches these two itself, by their usual names. It can fetch nothing else.
    const held = { "pyodide.asm.wasm": wasm, "python_stdlib.zip": stdlib };
    self.fetch = async (url) => {
      const [, content] = Object.entries(held).find(([name]) => String(url).endsWith(name));
      return new Response(await content, { headers: { "Content-Type": "application/wasm" } });
    };
    const lock = await (await locked).json();
    return loadPyodide({ indexURL: folder, createPyodideModule, lockFileContents: lock });
  }
  const [pyodide, ...archives] = await Promise.all([runtime(), numpy, ours, wasm, stdlib, locked]);
  const extractDir = "/home/pyodide";
  for (const archive of archives.slice(0, 2)) pyodide.unpackArchive(archive, "tar", { extractDir });
  const module = pyodide.pyimport("ridge_walkthrough.hosts.static.worker");
  return Object.fromEntries(["frame", "rehearse", "link", "qr", "lab"].map((name) => [name, module[name]]));
}
