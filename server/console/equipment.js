// Projectors, with their switches, and lights.
import { command } from "./changes.js";
import { html, keyed, shownIf } from "./dom.js";
import { store, textAt } from "./store.js";
import { button, card, hint, lineList, row } from "./widgets.js";

/** @import {Light, Line, Projector} from "./types.js" */

/**
 * @param {Projector} projector
 * @returns {Line}
 */
function projectorLine({ name, wanted, power, lamp_hours: hours, warnings, problem }) {
  const troubles = Object.entries(warnings).map(([part, grade]) => `${part} ${grade}`);
  return {
    name,
    detail: [problem, ...hours.map((count) => `lamp ${count} h`), ...troubles].filter(Boolean).join(" · "),
    figure: power === wanted ? power : `${power}, to be ${wanted}`,
    tone: problem || troubles.length > 0 ? "warn" : power === "on" ? "good" : "quiet",
  };
}

/** @param {string} name */
function projectorControls(name) {
  const choice = () => textAt(`/scoot/projectors/${name}/power`);
  const choose = (/** @type {string} */ label, /** @type {string} */ power) =>
    button(
      label,
      () => command({ [`/scoot/live/projectors/${name}/power`]: power === "auto" ? "" : power }),
      {
        kind: "small",
        name: `${name}: ${label}`,
        pressed: () => choice() === power,
      },
    );
  return html(
    "div",
    { class: "stack" },
    lineList(() => store.status.projectors.filter((one) => one.name === name).map(projectorLine), ""),
    row(choose("On", "on"), choose("Off", "off"), choose("By the hours", "auto")),
  );
}

/**
 * @param {Light} light
 * @returns {Line}
 */
function lightLine({ name, to, universe, channel, color, level, sending }) {
  return {
    name,
    detail: `${to} · universe ${universe}, channel ${channel}${sending ? "" : " · not sent"}`,
    figure: `${color} at ${Math.round(100 * level)}%`,
    tone: sending ? "good" : "quiet",
  };
}

export function equipmentCards() {
  const names = () => store.status.projectors.map(({ name }) => name);
  const projectors = card(
    "Projectors",
    keyed(html("div", { class: "stack" }), names, (all) => all.map(projectorControls)),
    hint("On and Off hold until the opening hours next switch it."),
  );
  const lights = card(
    "Lights",
    lineList(() => store.status.lights.map(lightLine), ""),
  );
  return [shownIf(projectors, () => names().length), shownIf(lights, () => store.status.lights.length)];
}
