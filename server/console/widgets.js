// The small pieces that every view is made of.
import { html, keyed, live, refresh, svg } from "./dom.js";

/** @import {Child} from "./dom.js" */
/** @import {Line} from "./types.js" */

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function card(title, ...children) {
  return html("section", { class: "card", "aria-label": title }, html("h2", {}, title), ...children);
}

/** @param {Child[]} children */
export function row(...children) {
  return html("div", { class: "row" }, ...children);
}

/** @param {Child[]} children */
export function hint(...children) {
  return html("p", { class: "hint" }, ...children);
}

/**
 * @param {() => Line[]} lines
 * @param {string} ifNone
 */
export function lineList(lines, ifNone) {
  const item = (/** @type {Line} */ { name, detail, figure, tone }) =>
    html("li", { class: tone }, html("b", {}, name), html("span", {}, figure), html("small", {}, detail));
  return keyed(html("div"), lines, (all) => [
    all.length > 0 ? html("ul", { class: "lines" }, ...all.map(item)) : ifNone && hint(ifNone),
  ]);
}

/**
 * It ignores presses while its action is under way.
 * @param {Child} label
 * @param {() => unknown} action
 * @param {{kind?: string, name?: string, enabled?: () => unknown, pressed?: () => boolean}} options
 */
export function button(label, action, { kind, name, enabled, pressed } = {}) {
  let isBusy = false;
  async function click() {
    if (isBusy) return;
    isBusy = true;
    try {
      await action();
    } finally {
      isBusy = false;
      refresh();
    }
  }
  const element = html(
    "button",
    { type: "button", class: kind, "aria-label": name, title: name, click },
    label,
  );
  if (enabled) live(element, () => (element.disabled = !enabled()));
  if (pressed) live(element, () => element.setAttribute("aria-pressed", `${pressed()}`));
  return element;
}

/**
 * @param {string} label
 * @param {Element} input
 */
export function field(label, input) {
  input.setAttribute("aria-label", label);
  return html("label", { class: "field" }, html("span", {}, label), input);
}

/** @param {string} outline An SVG path in a square of 24. */
export function icon(outline) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: outline }),
  );
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {string} stem
 * @param {string[]} taken
 */
export function freeName(stem, taken) {
  let number = 1;
  while (taken.includes(`${stem}${number}`)) number++;
  return `${stem}${number}`;
}
