// Builds elements and keeps them current. Strings only ever become text nodes, never markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function listens for the event of that name.
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value !== undefined)
      element.setAttribute(name, value === true ? "" : `${value}`);
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @type {WeakMap<Element, (() => void)[]>} */
const updaters = new WeakMap();

/**
 * Runs `update` now, and at every refresh for as long as the element is in the page.
 * @template {Element} E
 * @param {E} element
 * @param {(element: E) => unknown} update
 */
export function live(element, update) {
  updaters.set(element, [...(updaters.get(element) ?? []), () => update(element)]);
  element.setAttribute("data-live", "");
  update(element);
  return element;
}

/** Parents go first, so nothing is updated after what it stood for has gone. */
export function refresh() {
  for (const element of document.querySelectorAll("[data-live]"))
    if (element.isConnected) updaters.get(element)?.forEach((update) => update());
}

/**
 * Rebuilds the children only when the key changes, so that focus and drags outlive a refresh.
 * @template {Element} E
 * @template K
 * @param {E} element
 * @param {() => K} key
 * @param {(key: K) => Child[]} build
 */
export function keyed(element, key, build) {
  /** @type {string | undefined} */
  let last;
  return live(element, () => {
    const value = key();
    const now = JSON.stringify([value]);
    if (now === last) return;
    last = now;
    element.replaceChildren();
    fill(element, {}, build(value));
  });
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {() => string} text
 */
export function saying(element, text) {
  return keyed(element, text, (value) => [value]);
}

/**
 * @template {HTMLElement} E
 * @param {E} element
 * @param {() => unknown} condition
 */
export function shownIf(element, condition) {
  return live(element, () => (element.hidden = !condition()));
}
