// Visitors over time.
import { barChart, fetched } from "./chart.js";
import { html, keyed } from "./dom.js";
import { button, card, plural, row } from "./widgets.js";

/** @import {History} from "./types.js" */

const BARS = 60;
const SPANS = { "1 hour": 60, "6 hours": 360, "24 hours": 1440 };

/**
 * @param {number[]} minutes Oldest first.
 * @param {number} span
 */
function barsOf(minutes, span) {
  const bars = Array(BARS).fill(0);
  minutes.slice(-span).forEach((count, i, shown) => {
    const bar = BARS - 1 - Math.floor((shown.length - 1 - i) / (span / BARS));
    bars[bar] = Math.max(bars[bar], count);
  });
  return bars;
}

/**
 * @param {History} history
 * @param {number} span
 */
function chart(history, span) {
  const bars = barsOf(history.most, span);
  const peak = Math.max(...bars);
  const entered = history.entered.slice(-span).reduce((sum, count) => sum + count, 0);
  const summary = `${entered} came, at most ${peak} at once · ${plural(history.visits_today, "visit")} today`;
  return barChart(
    bars.map((count) => ({ label: "", count })),
    summary,
    "now",
  );
}

export function historyCard() {
  let span = 60;
  const figure = html("div");
  /** @type {() => History} */
  const history = fetched(figure, "/api/history", { most: [], entered: [], visits_today: 0 });
  keyed(
    figure,
    () => [span, history()],
    () => chart(history(), span),
  );
  const spans = Object.entries(SPANS).map(([name, minutes]) =>
    button(name, () => (span = minutes), { kind: "small", pressed: () => span === minutes }),
  );
  return card("Visitors over time", row(...spans), figure);
}
