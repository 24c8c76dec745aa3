// The ledger's visits, by day and by hour.
import { barChart, fetched } from "./chart.js";
import { html, keyed } from "./dom.js";
import { button, card, plural, row } from "./widgets.js";

/** @import {ReportDay} from "./types.js" */

const SPANS = { Today: 1, Week: 7, Month: 31, Year: 366 };
const FEWEST_BARS = 7;

const sum = (/** @type {number[]} */ counts) => counts.reduce((total, count) => total + count, 0);

/** @param {ReportDay[]} days */
function charts(days) {
  const byDay = days.map(({ date, visits }) => ({ label: date, count: sum(visits) }));
  const byHour = Array.from({ length: 24 }, (_, hour) => ({
    label: `${String(hour).padStart(2, "0")}:00`,
    count: sum(days.map(({ visits }) => visits[hour])),
  }));
  const total = plural(sum(byDay.map(({ count }) => count)), "visit");
  const busiest = byHour.reduce((best, hour) => (hour.count > best.count ? hour : best));
  const unseen = Array(Math.max(FEWEST_BARS - days.length, 0)).fill({ label: "", count: 0 });
  return [
    ...(days.length > 1
      ? barChart([...unseen, ...byDay], `By day: ${total} since ${days[0].date}`, "today")
      : []),
    ...barChart(byHour, `By hour: ${total}${busiest.count > 0 ? `, most at ${busiest.label}` : ""}`, "24:00"),
  ];
}

export function reportCard() {
  let span = SPANS.Month;
  const figure = html("div");
  /** @type {() => ReportDay[]} */
  const days = fetched(figure, "/api/report", []);
  keyed(figure, () => days().slice(-span), charts);
  const spans = Object.entries(SPANS).map(([name, count]) =>
    button(name, () => (span = count), { kind: "small", pressed: () => span === count }),
  );
  const download = html(
    "a",
    { href: "/api/report.csv", download: "visits.csv", class: "download" },
    "Download CSV",
  );
  return card("Report", row(...spans, download), figure);
}
