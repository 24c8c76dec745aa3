// The control for one parameter, made from what the tree says of it.
import { command, set } from "./changes.js";
import { html, keyed, live, saying } from "./dom.js";
import { entry, numberEntry, refusalAt, refuser } from "./entry.js";
import { parseNumbers } from "./geometry.js";
import { slider } from "./slider.js";
import { partAt, stageSize, store, textAt } from "./store.js";
import { button, field, hint, icon } from "./widgets.js";

/** @import {Part} from "./types.js" */
/** @import {Attributes} from "./dom.js" */
/** What stands beside the label, and what goes under it. @typedef {{beside?: Element, under?: Element}} Inputs */

/** @type {Record<string, string[]>} */
const PARTS_OF = { region: ["x", "y", "width", "height"], sides: ["left", "top", "right", "bottom"] };

/**
 * @param {Part} part
 * @param {Attributes} attributes
 */
function wholeEntry({ FULL_PATH: address }, attributes = {}) {
  const refuse = refuser(address);
  return entry(
    { id: address, ...attributes },
    () => textAt(address),
    (text) =>
      text
        ? set(address, text, refuse)
        : textAt(address) && refuse("It cannot be empty; the arrow beside it resets it."),
  );
}

/** @param {Part} part */
function proseEntry({ FULL_PATH: address }) {
  const area = html("textarea", {
    id: address,
    rows: 3,
    dir: "auto",
    placeholder: "Shift+Enter starts a new line",
  });
  return entry(
    {},
    () => textAt(address),
    (text) => set(address, text, refuser(address)),
    area,
  );
}

/**
 * @param {Part} part
 * @returns {Inputs}
 */
function numberInputs(part) {
  const address = part.FULL_PATH;
  const refuse = refuser(address);
  const write = (/** @type {number} */ value) => set(address, `${value}`, refuse);
  return {
    beside: numberEntry({ id: address, min: part.RANGE?.[0].MIN }, () => textAt(address), write, refuse),
    under: slider(part),
  };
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
  return { beside: swatches, under: wholeEntry(part) };
}

/**
 * Several numbers that are judged together, such as a region. Half way through typing them they may make no
 * sense, so those that are refused wait in their fields until the last has been given or the fields are left.
 * @param {Part} part
 * @param {string[]} names
 * @returns {Inputs}
 */
function listInputs({ FULL_PATH: address, SCOOT: about }, names) {
  // A region that is not given is the whole stage.
  const whole = () => (about.kind === "region" ? [0, 0, ...stageSize()] : [0, 0, 0, 0]);
  const inForce = () =>
    parseNumbers(textAt(address)).some(Boolean) ? parseNumbers(textAt(address)) : whole();
  const refuse = refuser(address);
  /** @type {{numbers: number[], why: string, isLast: boolean} | undefined} */
  let unfinished;
  const numbers = () => unfinished?.numbers ?? inForce();
  const fields = names.map((name, i) => {
    function write(/** @type {number} */ value) {
      const typed = numbers().with(i, value);
      unfinished = undefined;
      set(
        address,
        typed.join(" "),
        (why) => (unfinished = { numbers: typed, why, isLast: i === names.length - 1 }),
      );
    }
    return field(
      name,
      numberEntry({ id: i === 0 && address, min: 0 }, () => `${numbers()[i]}`, write, refuse),
    );
  });
  const inputs = html("div", { class: "numbers" }, ...fields);
  live(inputs, () => {
    if (!unfinished || (!unfinished.isLast && inputs.contains(document.activeElement))) return;
    store.refusals.set(address, unfinished.why);
    unfinished = undefined;
  });
  const waiting = saying(hint(), () => (unfinished ? "Not applied yet: give the others too." : ""));
  return { under: html("div", {}, inputs, waiting) };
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
  if (kind === "prose") return { under: proseEntry(part) };
  const input = wholeEntry(part, { title: takes });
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
  function unset() {
    store.refusals.delete(address);
    return command({ "/scoot/remove": address }, refuser(address));
  }
  const reset = button(icon("M5 5v5h5M5.5 10a7 7 0 1 1-.3 4"), unset, {
    kind: "reset",
    name: `Reset ${name}`,
    enabled: () => (usual ? !isDefault(textAt(address), usual) : partAt(address)?.SCOOT.removable),
  });
  const label = html("label", { for: address }, name, unit && html("small", {}, ` ${unit}`));
  return html(
    "div",
    { class: "control", "data-address": address },
    html("div", { class: "head" }, label, reset, beside),
    under,
    refusalAt(address),
    html("p", { class: "hint" }, help.replaceAll("`", "")),
  );
}
