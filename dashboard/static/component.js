// What Streamlit runs. It loads this text from a blob, against which no import can be resolved, so
// the server passes the desk's URL as `data`.

/** @param {{data: string, parentElement: ShadowRoot}} component */
export default async function ({ data, parentElement }) {
  /** @type {typeof import("./desk/main.js")} */
  const { startDesk } = await import(new URL(data, location.href).href);
  return startDesk(parentElement);
}
