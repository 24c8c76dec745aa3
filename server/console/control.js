// The control for one parameter, made from what the tree says of it.
import { command, discardPreview, preview, set } from "./changes.js";
import { html, keyed, live } from "./dom.js";
import { parseNumbers } from "./geometry.js";
import { createScale } from "./scale.js";
import { stageSize, textAt } from "./store.js";
import { button, field, icon } from "./widgets.js";

/** @import {Part} from "./types.js" */
/** @import {Attributes} from "./dom.js" */
/** What stands beside the label, and what goes under it. @typedef {{beside?: Element, under?: Element}} Inputs */

/** @type {Record<string, string[]>} */
const PARTS_OF = { region: ["x", "y", "width", "height"], sides: ["left", "top", "right", "bottom"] };

/** @param {string} address */
function unset(address) {
  return command({ "/scoot/remove": address });
}

/**
 * A field that follows the daemon, except while something is being typed in it.
 * @param {Attributes} attributes
 * @param {() => string} read
 * @param {(text: string) => void} write
 * @param {() => void} [clear]
 */
function entry(attributes, read, write, clear) {
  const input = html("input", {
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    ...attributes,
  });
  let isTyping = false;
  input.oninput = () => (isTyping = true);
  input.onblur = () => (isTyping = false);
  input.onchange = () => {
    isTyping = false;
    if (input.value !== "") write(input.value);
    else if (!input.validity.badInput) clear?.();
  };
  return live(input, () => {
    if (!isTyping && input.value !== read()) input.value = read();
  });
}

/**
 * @param {Part} part
 * @param {Attributes} attributes
 */
function wholeEntry({ FULL_PATH: address }, attributes) {
  return entry(
    { id: address, ...attributes },
    () => textAt(address),
    (text) => set(address, text),
    () => unset(address),
  );
}

/**
 * @param {Part} part
 * @returns {Inputs}
 */
function numberInputs(part) {
  const address = part.FULL_PATH;
  const { MIN: min = 0, MAX: max = 1 } = part.RANGE?.[0] ?? {};
  const isWhole = part.TYPE === "i";
  const scale = createScale({ min, max, usual: Number(part.SCOOT.default) || 0, isWhole });
  const slider = html("input", { type: "range", max: scale.steps, "aria-label": part.DESCRIPTION });
  const chosen = () => `${scale.valueAt(slider.valueAsNumber)}`;
  // Some changes start the layer afresh, so they wait for the release.
  slider.oninput = () => (part.SCOOT.rebuilds ? preview : set)(address, chosen());
  slider.onchange = () => set(address, chosen());
  // A drag that ends where it began has no change event.
  slider.onpointerup = slider.onpointercancel = () => discardPreview(address);
  live(slider, () => {
    // Several steps may round to one value, and the keys must be able to cross them.
    if (Number(textAt(address)) !== Number(chosen()))
      slider.valueAsNumber = scale.stepOf(Number(textAt(address)));
    slider.setAttribute("aria-valuetext", `${textAt(address)} ${part.SCOOT.unit ?? ""}`.trim());
    slider.style.setProperty("--filled", `${(100 * slider.valueAsNumber) / scale.steps}%`);
  });
  return { beside: wholeEntry(part, { type: "number", min, max, step: isWhole ? 1 : "any" }), under: slider };
}

/**
 * @param {Part} part
 * @returns {Inputs}
 */
function switchInputs({ FULL_PATH: address }) {
  const input = html("input", { id: address, type: "checkbox", role: "switch" });
  input.onchange = () => set(address, input.checked ? "yes" : "no");
  return { beside: live(input, () => (input.checked = textAt(address) === "yes")) };
}

/**
 * @param {Part} part
 * @param {string[]} choices
 * @returns {Inputs}
 */
function choiceInputs({ FULL_PATH: address }, choices) {
  const menu = html("select", { id: address }, ...choices.map((choice) => html("option", {}, choice)));
  menu.onchange = () => set(address, menu.value);
  return { beside: live(menu, () => menu.value === textAt(address) || (menu.value = textAt(address))) };
}

/**
 * The browser's picker knows no opacity, so each colour keeps its own.
 * @param {Part} part
 * @returns {Inputs}
 */
function colorInputs(part) {
  const colors = () => textAt(part.FULL_PATH).match(/#\w{6,8}/g) ?? /** @type {string[]} */ ([]);
  const swatch = (/** @type {number} */ i) =>
    entry(
      { type: "color", "aria-label": `${part.DESCRIPTION}, colour ${i + 1}` },
      () => colors()[i].slice(0, 7),
      (color) => {
        const changed = colors().map((old, j) => (i === j ? color + old.slice(7) : old));
        set(part.FULL_PATH, changed.join(" "));
      },
    );
  const swatches = keyed(
    html("div", { class: "swatches" }),
    () => colors().length,
    () => colors().map((_, i) => swatch(i)),
  );
  return { beside: swatches, under: wholeEntry(part, { type: "text" }) };
}

/**
 * @param {Part} part
 * @param {string[]} names
 * @returns {Inputs}
 */
function listInputs({ FULL_PATH: address, SCOOT: about }, names) {
  // A region that is not given is the whole stage.
  const whole = () => (about.kind === "region" ? [0, 0, ...stageSize()] : [0, 0, 0, 0]);
  const numbers = () =>
    parseNumbers(textAt(address)).some(Boolean) ? parseNumbers(textAt(address)) : whole();
  const fields = names.map((name, i) => {
    const write = (/** @type {string} */ text) => set(address, numbers().with(i, Number(text)).join(" "));
    return field(
      name,
      entry({ type: "number", step: "any", id: i === 0 && address }, () => `${numbers()[i]}`, write),
    );
  });
  return { under: html("div", { class: "numbers" }, ...fields) };
}

/**
 * @param {Part} part
 * @returns {Inputs}
 */
function inputsFor(part) {
  const { kind = "", takes } = part.SCOOT;
  const choices = part.RANGE?.[0].VALS;
  if (part.TYPE === "f" || part.TYPE === "i") return numberInputs(part);
  if (part.TYPE === "T") return switchInputs(part);
  if (part.TYPE === "r" || kind === "palette") return colorInputs(part);
  if (choices) return choiceInputs(part, choices);
  if (PARTS_OF[kind]) return listInputs(part, PARTS_OF[kind]);
  const input = wholeEntry(part, { type: "text", title: takes });
  return kind === "polygon" ? { under: input } : { beside: input };
}

/**
 * The daemon rounds numbers, and writes colours in full.
 * @param {string} text
 * @param {string} usual
 */
function isDefault(text, usual) {
  return text === usual || Math.abs(Number(text) - Number(usual)) < 1e-6;
}

/** @param {Part} part */
export function control(part) {
  const { FULL_PATH: address, DESCRIPTION: name } = part;
  const { default: usual, unit, help } = part.SCOOT;
  const { beside, under } = inputsFor(part);
  const reset = button(icon("M5 5v5h5M5.5 10a7 7 0 1 1-.3 4"), () => unset(address), {
    kind: "reset",
    name: `Reset ${name}`,
    enabled: () => usual && !isDefault(textAt(address), usual),
  });
  const label = html("label", { for: address }, name, unit && html("small", {}, ` ${unit}`));
  return html(
    "div",
    { class: "control", "data-address": address },
    html("div", { class: "head" }, label, reset, beside),
    under,
    html("p", { class: "hint" }, help.replaceAll("`", "")),
  );
}
