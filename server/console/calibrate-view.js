// Guides the operator through a calibration.
import { post } from "./api.js";
import { Calibration, LEAST_PLACES, MOST_PLACES } from "./calibration.js";
import { html, keyed, live, refresh, saying } from "./dom.js";
import { stagePlane } from "./plane.js";
import { membersOf } from "./store.js";
import { toast } from "./toast.js";
import { trackers } from "./trackers.js";
import { button, card, field, hint, plural, row } from "./widgets.js";

/** @import {View} from "./types.js" */

const AIM_MS = 100;

/** It outlives the view, so that a look at another tab loses nothing. @type {Calibration | undefined} */
let current;

function hideTarget() {
  if (current) post("/api/control", { "/scoot/target": [] }).catch(() => {});
}

function end() {
  hideTarget();
  current = undefined;
}

addEventListener("pagehide", hideTarget);
// The browser then asks before it drops the places captured so far.
addEventListener("beforeunload", (event) => current?.places.length && event.preventDefault());

function startCard() {
  const menu = keyed(
    html("select"),
    () => trackers().map(({ label }) => label),
    (names) => names.map((name) => html("option", { value: name }, name)),
  );
  const tracker = () => trackers().find(({ label }) => label === menu.value);
  function start() {
    const chosen = tracker();
    current = chosen && new Calibration(chosen);
    return current?.aimAtNext();
  }
  function state() {
    if (!tracker()) return "No tracker is sending. Start one, and it appears here.";
    const count = membersOf(`${tracker()?.path ?? "/scoot/none"}/points`).length;
    return count > 0 ? `It is calibrated from ${plural(count, "place")}.` : "It has not been calibrated.";
  }
  return card(
    "Calibrate a tracker",
    row(field("Tracker", menu), button("Start", start, { kind: "primary", enabled: tracker })),
    saying(hint(), state),
  );
}

function stepsCard() {
  const steps = [
    "A target is projected. Drag it if nobody can reach it.",
    "Someone stands on it, and you tap Capture.",
    "Four places correct for perspective. A fifth shows how well.",
    "Apply, walk about to check, and save.",
  ];
  return card("How it goes", html("ol", { class: "steps" }, ...steps.map((step) => html("li", {}, step))));
}

/** @param {Calibration} calibration */
function captureCard(calibration) {
  function advice() {
    const helper = calibration.helper();
    if (helper) return `Capture once visitor ${helper.visitor} stands still on the target.`;
    return calibration.candidates().length > 1
      ? "The tracker sees several people. Which is on the target?"
      : "The tracker sees nobody. Have someone stand on the target.";
  }
  const pick = (/** @type {number} */ visitor) =>
    button(`Visitor ${visitor}`, () => (calibration.picked = visitor), {
      pressed: () => calibration.picked === visitor,
    });
  const people = keyed(
    row(),
    () => calibration.candidates().map(({ visitor }) => visitor),
    (visitors) => (visitors.length > 1 ? visitors.map(pick) : []),
  );
  const capture = button("Capture", () => calibration.capture(), {
    kind: "primary grow",
    enabled: () => calibration.helper() && calibration.places.length < MOST_PLACES,
  });
  const element = card(
    `Calibrating ${calibration.tracker.name}`,
    saying(html("p", { class: "verdict" }), () => `Target ${calibration.places.length + 1}`),
    row(capture, button("Cancel", end)),
    saying(hint(), advice),
    people,
  );
  return live(element, () => calibration.observe());
}

/** @param {Calibration} calibration */
function judgement({ places, errorsPx, problem }) {
  if (problem) return `These places do not fit: ${problem}.`;
  if (errorsPx.length === 0)
    return `${plural(Math.max(LEAST_PLACES - places.length, 0), "more place")} to go.`;
  if (places.length === LEAST_PLACES)
    return "Four places always fit exactly. Capture a fifth to see the real error.";
  const mean = errorsPx.reduce((sum, error) => sum + error, 0) / errorsPx.length;
  return `The error is ${mean.toFixed(1)} px on average, and ${Math.max(...errorsPx).toFixed(1)} px at worst.`;
}

/** @param {Calibration} calibration */
function resultCard(calibration) {
  const lines = () =>
    calibration.places.map(({ to }, i) =>
      html(
        "li",
        {},
        html("b", {}, `${i + 1}`),
        html("small", {}, `at ${to.join(", ")}`),
        html("span", {}, i in calibration.errorsPx && `${calibration.errorsPx[i].toFixed(1)} px`),
        button("Redo", () => calibration.redo(i), { kind: "small", name: `Redo place ${i + 1}` }),
      ),
    );
  async function apply() {
    if (!(await calibration.apply())) return;
    end();
    toast("The calibration is applied. Save to keep it.", "good");
  }
  return card(
    "Places",
    saying(html("p"), () => judgement(calibration)),
    row(button("Apply", apply, { kind: "primary grow", enabled: () => calibration.errorsPx.length > 0 })),
    keyed(html("ol", { class: "places" }), () => [calibration.places, calibration.errorsPx], lines),
  );
}

/** @param {Calibration} calibration */
function marks(calibration) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const target = stagePlane.handle(
    "Target",
    () => calibration.target,
    (to) => {
      calibration.target = to;
      refresh();
      timer ??= setTimeout(() => {
        timer = undefined;
        if (current === calibration) calibration.aim(calibration.target);
      }, AIM_MS);
    },
    "target",
  );
  const measured = keyed(
    html("div", { class: "layer" }),
    () => calibration.places,
    (places) =>
      places.map(({ to }, i) => stagePlane.place(html("span", { class: "tag" }, `${i + 1}`), () => to)),
  );
  return [measured, target];
}

/** @returns {View} */
export function calibrateView() {
  current?.aim(current.target);
  /** @type {(kind: string, busy: (calibration: Calibration) => Element[], idle: () => Element[]) => Element[]} */
  const either = (kind, busy, idle) => [
    keyed(
      html("div", { class: kind }),
      () => Boolean(current),
      () => (current ? busy(current) : idle()),
    ),
  ];
  return {
    overlay: either("layer", marks, () => []),
    below: either(
      "stack",
      (calibration) => [captureCard(calibration)],
      () => [startCard()],
    ),
    panel: either(
      "stack",
      (calibration) => [resultCard(calibration)],
      () => [stepsCard()],
    ),
    leave: hideTarget,
  };
}
