// Visitors over time.
import { get } from "./api.js";
import { html, keyed, live, svg } from "./dom.js";
import { store } from "./store.js";
import { button, card, plural, row } from "./widgets.js";

/** @import {History} from "./types.js" */

const FETCH_MS = 5000;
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
  const rectangles = bars.map((count, i) => {
    const height = Math.max((100 * count) / (peak || 1), 2);
    return svg("rect", { x: i + 0.15, y: 100 - height, width: 0.7, height, class: count === 0 && "none" });
  });
  const frame = {
    viewBox: `0 0 ${BARS} 100`,
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": summary,
  };
  return [
    svg("svg", { class: "chart", ...frame }, ...rectangles),
    html("p", { class: "hint axis" }, html("span", {}, summary), html("span", {}, "now")),
  ];
}

export function historyCard() {
  /** @type {History} */
  let history = { most: [], entered: [], visits_today: 0 };
  let fetchedAt = -Infinity;
  let span = 60;
  const figure = keyed(
    html("div"),
    () => [span, history],
    () => chart(history, span),
  );
  live(figure, async () => {
    if (store.link !== "online" || performance.now() - fetchedAt < FETCH_MS) return;
    fetchedAt = performance.now();
    history = await get("/api/history").catch(() => history);
  });
  const spans = Object.entries(SPANS).map(([name, minutes]) =>
    button(name, () => (span = minutes), { kind: "small", pressed: () => span === minutes }),
  );
  return card("Visitors over time", row(...spans), figure);
}
