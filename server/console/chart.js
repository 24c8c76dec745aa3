// Bar charts, and the figures for them.
import { get } from "./api.js";
import { html, live, svg } from "./dom.js";
import { store } from "./store.js";

const FETCH_MS = 5000;

/**
 * Keeps an answer of the daemon's fresh for as long as the element is in the page.
 * @template T
 * @param {Element} element
 * @param {string} path
 * @param {T} answer Until the first has come.
 */
export function fetched(element, path, answer) {
  let fetchedAt = -Infinity;
  live(element, async () => {
    if (store.link !== "online" || performance.now() - fetchedAt < FETCH_MS) return;
    fetchedAt = performance.now();
    answer = await get(path).catch(() => answer);
  });
  return () => answer;
}

/**
 * @param {{label: string, count: number}[]} bars
 * @param {string} summary
 * @param {string} end What its right end stands for.
 */
export function barChart(bars, summary, end) {
  const peak = Math.max(...bars.map(({ count }) => count), 1);
  const rectangles = bars.map(({ label, count }, i) => {
    const height = Math.max((100 * count) / peak, 2);
    const shape = { x: i + 0.15, y: 100 - height, width: 0.7, height, class: count === 0 && "none" };
    return svg("rect", shape, label && svg("title", {}, `${label}: ${count}`));
  });
  const frame = {
    viewBox: `0 0 ${bars.length} 100`,
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": summary,
  };
  return [
    svg("svg", { class: "chart", ...frame }, ...rectangles),
    html("p", { class: "hint axis" }, html("span", {}, summary), html("span", {}, end)),
  ];
}
