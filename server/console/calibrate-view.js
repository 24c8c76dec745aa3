// Guides the operator through a calibration.
import { post } from "./api.js";
import { pointsOf } from "./areas.js";
import { Calibration, freshProgress, MOST_PLACES } from "./calibration.js";
import { html, keyed, live, refresh, saying, shownIf } from "./dom.js";
import { boxAround, parseNumbers } from "./geometry.js";
import { kept } from "./kept.js";
import { stagePlane } from "./plane.js";
import { sensorCards, sensorHandles } from "./sensors.js";
import { membersOf, stageSize, store, textAt } from "./store.js";
import { toast } from "./toast.js";
import { trackerView } from "./tracker-view.js";
import { trackers } from "./trackers.js";
import { button, card, field, hint, plural, row } from "./widgets.js";

/** @import {Progress} from "./calibration.js" */
/** @import {View} from "./types.js" */

const AIM_MS = 100;

/** Cancel only puts the progress aside. */
const state = kept("calibration", {
  isUnderWay: false,
  progress: /** @type {Progress | undefined} */ (undefined),
});

function hideTarget() {
  if (state.isUnderWay) post("/api/control", { "/scoot/target": [] }).catch(() => {});
}

function cancel() {
  hideTarget();
  state.isUnderWay = false;
}

addEventListener("pagehide", hideTarget);

/** A tracker that sees only a part of the stage is calibrated, and judged, over that part. */
function regions() {
  return [
    { name: "The whole stage", box: [0, 0, ...stageSize()] },
    ...membersOf("/scoot/screens").map((part) => ({
      name: `Screen ${part.DESCRIPTION}`,
      box: parseNumbers(textAt(`${part.FULL_PATH}/region`)),
    })),
    ...membersOf("/scoot/zones").map((part) => ({
      name: `Zone ${part.DESCRIPTION}`,
      box: boxAround(pointsOf(part.FULL_PATH)),
    })),
  ];
}

/** @param {() => string[]} names */
function menuOf(names) {
  return keyed(html("select"), names, (all) => all.map((name) => html("option", { value: name }, name)));
}

function startCard() {
  const trackerMenu = menuOf(() => trackers().map(({ label }) => label));
  const regionMenu = menuOf(() => regions().map(({ name }) => name));
  const tracker = () => trackers().find(({ label }) => label === trackerMenu.value);
  const captured = () => state.progress?.places.filter(({ from }) => from).length ?? 0;
  function start() {
    const chosen = tracker();
    if (!chosen || (captured() > 0 && !confirm(`Drop the ${plural(captured(), "place")} captured so far?`)))
      return;
    Object.assign(state, {
      isUnderWay: true,
      progress: freshProgress(chosen, regions()[regionMenu.selectedIndex].box),
    });
  }
  function standing() {
    if (!tracker()) return "No tracker is sending. Start one, and it appears here.";
    const count = membersOf(`${tracker()?.path ?? "/scoot/none"}/points`).length;
    return count > 0 ? `It is calibrated from ${plural(count, "place")}.` : "It has not been calibrated.";
  }
  return card(
    "Calibrate a tracker",
    row(field("Tracker", trackerMenu), field("It sees", regionMenu)),
    row(
      button("Start", start, { kind: "primary grow", enabled: tracker }),
      shownIf(
        button("Resume", () => (state.isUnderWay = true)),
        captured,
      ),
    ),
    saying(hint(), standing),
  );
}

function stepsCard() {
  const steps = [
    "A target is projected. Drag it if nobody can reach it.",
    "Someone stands on it, and you tap Capture.",
    "After nine, each place is checked against the others.",
    "Apply, walk about to check, and save.",
  ];
  return card("How it goes", html("ol", { class: "steps" }, ...steps.map((step) => html("li", {}, step))));
}

/** @param {Calibration} calibration */
function advice(calibration) {
  const helper = calibration.helper();
  if (!calibration.target()) return "";
  if (calibration.canCapture()) return `Capture once visitor ${helper?.visitor} stands still on the target.`;
  if (helper) return `Visitor ${helper.visitor} is still at another place.`;
  return calibration.candidates().length > 1
    ? "This is what the tracker sees. Have your helper walk, and tap the one that moves with them."
    : "The tracker sees nobody. Have someone stand on the target.";
}

/** @param {Calibration} calibration */
function captureCard(calibration) {
  const { progress } = calibration;
  const heading = () =>
    calibration.target() ? `Target ${progress.at + 1} of ${progress.places.length}` : "All captured";
  const capture = button("Capture", () => calibration.capture(), {
    kind: "primary grow",
    enabled: () => calibration.canCapture(),
  });
  const element = card(
    `Calibrating ${progress.tracker.name}`,
    saying(html("p", { class: "verdict" }), heading),
    row(capture, button("Cancel", cancel)),
    saying(hint(), () => advice(calibration)),
    trackerView(calibration),
  );
  let aimedRun = 0;
  return live(element, () => {
    calibration.observe();
    // A daemon that has been restarted has no target.
    if (aimedRun !== store.status.started_ms) queueMicrotask(() => calibration.turnTo(progress.at));
    aimedRun = store.status.started_ms;
  });
}

/** @param {Calibration} calibration */
function judgement({ progress, fit, problem }) {
  const left = progress.places.filter(({ from }) => !from).length;
  if (!fit) return problem || (left > 0 ? `${plural(left, "more place")} to go.` : "Checking…");
  const error = `Visitors would appear up to ${Math.ceil(fit.stage_error_px) || 1} px from where they stand.`;
  return fit.trusted ? `The places agree. ${error}` : `${fit.doubt} ${error}`;
}

/** @param {Calibration} calibration */
function resultCard(calibration) {
  const { places } = calibration.progress;
  const lines = () =>
    places.map(
      ({ from, to }, i) =>
        from &&
        html(
          "li",
          { class: calibration.fit?.suspect === i && "bad" },
          html("b", {}, `${i + 1}`),
          html("small", {}, `at ${to.join(", ")}`),
          html("span", {}, calibration.fit && `${calibration.fit.errors_px[i].toFixed(1)} px`),
          button("Redo", () => calibration.turnTo(i), { kind: "small", name: `Redo place ${i + 1}` }),
        ),
    );
  async function apply() {
    if (!(await calibration.apply())) return;
    cancel();
    state.progress = undefined;
    toast("The calibration is applied. Save to keep it.", "good");
  }
  const mayAdd = () => places.every(({ from }) => from) && places.length < MOST_PLACES;
  const verdict = saying(html("p"), () => judgement(calibration));
  return card(
    "Places",
    live(verdict, () =>
      verdict.classList.toggle("refusal", calibration.fit?.trusted === false || calibration.problem !== ""),
    ),
    shownIf(
      button("Capture the bad place again", () => calibration.turnTo(calibration.fit?.suspect ?? 0), {
        kind: "primary",
      }),
      () => typeof calibration.fit?.suspect === "number" && !calibration.target(),
    ),
    row(
      button("Apply", apply, { kind: "primary grow", enabled: () => calibration.fit?.trusted }),
      button("Add a place", () => calibration.addPlace(), { enabled: mayAdd }),
    ),
    keyed(html("ol", { class: "places" }), () => [places, calibration.fit], lines),
  );
}

/** @param {Calibration} calibration */
function marks(calibration) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const target = stagePlane.handle(
    "Target",
    () => calibration.target() ?? [0, 0],
    (to) => {
      calibration.moveTarget(to);
      refresh();
      timer ??= setTimeout(() => {
        timer = undefined;
        if (target.isConnected) calibration.aim();
      }, AIM_MS);
    },
    "target",
  );
  const { places } = calibration.progress;
  const tag = (/** @type {number} */ i) =>
    html("span", { class: calibration.fit?.suspect === i ? "tag bad" : "tag" }, `${i + 1}`);
  const measured = keyed(
    html("div", { class: "layer" }),
    () => [places, calibration.fit],
    () => places.map(({ from, to }, i) => from && stagePlane.place(tag(i), () => to)),
  );
  return [measured, shownIf(target, () => calibration.target())];
}

/** @returns {View} */
export function calibrateView() {
  /** @type {Calibration | undefined} */
  let calibration;
  function current() {
    if (!state.isUnderWay || !state.progress) return undefined;
    return calibration?.progress === state.progress
      ? calibration
      : (calibration = new Calibration(state.progress));
  }
  /** @type {(kind: string, busy: (calibration: Calibration) => Element[], idle: () => Element[]) => Element[]} */
  const either = (kind, busy, idle) => [
    keyed(
      html("div", { class: kind }),
      () => state.isUnderWay,
      () => {
        const underWay = current();
        return underWay ? busy(underWay) : idle();
      },
    ),
  ];
  return {
    overlay: either("layer", marks, () => [sensorHandles()]),
    below: either(
      "stack",
      (underWay) => [captureCard(underWay)],
      () => [startCard()],
    ),
    panel: either(
      "stack",
      (underWay) => [resultCard(underWay)],
      () => [sensorCards(), stepsCard()],
    ),
    leave: hideTarget,
  };
}
