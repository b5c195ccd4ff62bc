// Brings the page up to date in place, so that focus, scrolling and a click under way outlast a redraw.

const PROPERTIES = ["onclick", "onchange", "oninput", "onpointerenter", "onpointerleave"];

/** Makes the children of `parent` look like `children`. @param {Element} parent @param {import("./dom.js").Child[]} children */
export function patch(parent, ...children) {
  const wanted = children.flatMap((child) =>
    child ? [typeof child === "string" ? new Text(child) : child] : [],
  );
  const present = [...parent.childNodes];
  for (const extra of present.slice(wanted.length)) extra.remove();
  for (const [n, fresh] of wanted.entries()) {
    const old = present[n];
    if (!old) parent.append(fresh);
    else if (old instanceof Element && fresh instanceof Element && isTwin(old, fresh)) update(old, fresh);
    else if (!old.isEqualNode(fresh)) old.replaceWith(fresh);
  }
}

/** @param {Element} old @param {Element} fresh */
const isTwin = (old, fresh) => old.tagName === fresh.tagName && old.id === fresh.id;

/** @param {Element} old @param {Element} fresh */
function update(old, fresh) {
  const value = old.matches("select, input, textarea") ? Reflect.get(fresh, "value") : undefined;
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const name of fresh.getAttributeNames()) {
    const wanted = fresh.getAttribute(name) ?? "";
    if (old.getAttribute(name) !== wanted) old.setAttribute(name, wanted);
  }
  for (const name of PROPERTIES) {
    const handler = Reflect.get(fresh, name);
    if (Reflect.get(old, name) !== handler) Reflect.set(old, name, handler);
  }
  patch(old, ...fresh.childNodes);
  // A field that reports only finished entries keeps what is being typed.
  const isBeingTyped = old === document.activeElement && old.matches("input") && Reflect.get(old, "onchange");
  if (value !== undefined && !isBeingTyped && Reflect.get(old, "value") !== value)
    Reflect.set(old, "value", value);
}
