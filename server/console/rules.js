// The show's variables, its triggers, and the rules that have fired lately.
import { command } from "./changes.js";
import { html, keyed, shownIf } from "./dom.js";
import { store } from "./store.js";
import { button, card, lineList, plural } from "./widgets.js";

/** @import {Line, Rule} from "./types.js" */

const LISTED_RULES = 6;

/** @param {number} seconds */
function ago(seconds) {
  if (seconds < 2) return "now";
  if (seconds < 120) return `${seconds} s ago`;
  return seconds < 7200 ? `${Math.floor(seconds / 60)} min ago` : `${Math.floor(seconds / 3600)} h ago`;
}

/**
 * @param {Rule} rule
 * @returns {Line}
 */
function ruleLine({ name, line, fired, ago_s: seconds, waiting }) {
  return {
    name,
    detail: `line ${line} · ${plural(fired, "time")}`,
    figure: waiting ? "running" : seconds === null ? "not yet" : ago(seconds),
    tone: waiting || (seconds ?? Infinity) < 2 ? "good" : "quiet",
  };
}

function latestRules() {
  const age = (/** @type {Rule} */ rule) => rule.ago_s ?? Number.MAX_SAFE_INTEGER;
  return [...store.status.rules]
    .sort((a, b) => age(a) - age(b))
    .slice(0, LISTED_RULES)
    .map(ruleLine);
}

export function rulesCard() {
  const pull = (/** @type {string} */ name) =>
    button(html("span", {}, name), () => command({ [`/scoot/trigger/${name}`]: true }), { name });
  const variable = (/** @type {[string, string]} */ [name, value]) =>
    html("div", {}, html("dt", {}, name), html("dd", {}, value));
  const variables = () => Object.entries(store.status.variables);
  const element = card(
    "Rules",
    shownIf(
      keyed(
        html("div", { class: "scenes" }),
        () => store.status.triggers,
        (names) => names.map(pull),
      ),
      () => store.status.triggers.length,
    ),
    shownIf(
      keyed(html("dl", { class: "figures" }), variables, (all) => all.map(variable)),
      () => variables().length,
    ),
    lineList(latestRules, ""),
  );
  return shownIf(
    element,
    () => store.status.rules.length + store.status.triggers.length + variables().length,
  );
}
