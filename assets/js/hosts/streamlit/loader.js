// The component's own script, sent inline by Streamlit. It calls this again on every change of data or theme.

/** @type {WeakMap<HTMLElement, Promise<import("./mount.js").Mount>>} */
const mounts = new WeakMap();

/** @param {{parentElement: HTMLElement, data: import("./mount.js").Envelope, setStateValue: Function}} component */
export default function ({ parentElement, data, setStateValue }) {
  if (!mounts.has(parentElement)) {
    const url = new URL(`${data.files}hosts/streamlit/mount.js`, location.href).href;
    mounts.set(
      parentElement,
      import(url).then(({ Mount, styled }) => styled.then(() => new Mount(parentElement))),
    );
  }
  const mount = mounts.get(parentElement);
  mount
    .then((ready) => ready.show(data, (report) => setStateValue("report", report)))
    .catch((error) => {
      console.error(error);
      const text = `This page’s scripts could not be loaded from ${data.files}. Reload the page. If it happens again, a proxy may be holding them back, or this browser may be too old.`;
      if (data.paths)
        parentElement.replaceChildren(Object.assign(document.createElement("p"), { role: "alert", textContent: text }));
    });
  return () => {
    mounts.delete(parentElement);
    mount.then(
      (ready) => ready.clear(),
      () => {},
    );
  };
}
