// The component's own script, sent inline by Streamlit. It calls this again on every change of data or theme.

/** @type {WeakMap<HTMLElement, Promise<import("./mount.js").Mount>>} */
const mounts = new WeakMap();

/** @param {{parentElement: HTMLElement, data: import("./mount.js").Envelope, setStateValue: Function}} component */
export default function ({ parentElement, data, setStateValue }) {
  if (!mounts.has(parentElement)) {
    const url = new URL(`${data.files}hosts/streamlit/mount.js`, location.href).href;
    mounts.set(
      parentElement,
      import(url).then(({ Mount }) => new Mount(parentElement)),
    );
  }
  const mount = mounts.get(parentElement);
  mount.then((ready) => ready.show(data, (report) => setStateValue("report", report)));
  return () => {
    mounts.delete(parentElement);
    mount.then((ready) => ready.clear());
  };
}
