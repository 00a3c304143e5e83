// The component's own script, sent inline by Streamlit. It calls this again on every change of data or theme.

/** @type {WeakMap<HTMLElement, Promise<import("./slot.js").Slot>>} */
const slots = new WeakMap();

/** @param {{parentElement: HTMLElement, data: import("./slot.js").Envelope, setStateValue: Function}} component */
export default function ({ parentElement, data, setStateValue }) {
  if (!slots.has(parentElement)) {
    const url = new URL(`${data.files}slot.js`, location.href).href;
    slots.set(
      parentElement,
      import(url).then(({ Slot }) => new Slot(parentElement)),
    );
  }
  const slot = slots.get(parentElement);
  slot.then((ready) => ready.show(data, (request) => setStateValue("request", request)));
  return () => {
    slots.delete(parentElement);
    slot.then((ready) => ready.clear());
  };
}
