// People as their tracker sees them. Before a calibration they may all be off the stage, and alike there.
import { html, keyed, live } from "./dom.js";
import { boxAround, cornersOf } from "./geometry.js";
import { Plane } from "./plane.js";
import { button } from "./widgets.js";

/** @import {Calibration} from "./calibration.js" */
/** @import {Point} from "./types.js" */

const MARGIN = 0.12;

/**
 * A button for each, which moves as they do, within all that has been seen so far.
 * @param {Calibration} calibration
 */
export function trackerView(calibration) {
  const plane = new Plane(() => [1, 1]);
  /** @type {number[]} */
  let box = [];
  /** @type {(visitor: number) => Point} */
  function placeOf(visitor) {
    const sample = calibration.candidates().find((node) => node.visitor === visitor)?.sample ?? [0, 0];
    const share = (/** @type {number} */ axis) =>
      box[axis + 2] ? (sample[axis] - box[axis]) / box[axis + 2] : 0.5;
    return [MARGIN + (1 - 2 * MARGIN) * share(0), MARGIN + (1 - 2 * MARGIN) * share(1)];
  }
  const dot = (/** @type {number} */ visitor) =>
    plane.place(
      button(`${visitor}`, () => (calibration.picked = visitor), {
        name: `Visitor ${visitor}`,
        pressed: () => calibration.picked === visitor,
      }),
      () => placeOf(visitor),
    );
  const element = live(html("div", { class: "plane sightings" }), (view) => {
    const samples = calibration.candidates().flatMap(({ sample }) => (sample ? [sample] : []));
    if (samples.length > 0) box = boxAround([...(box.length > 0 ? cornersOf(box) : []), ...samples]);
    view.hidden = samples.length < 2;
  });
  return keyed(
    element,
    () => calibration.candidates().map(({ visitor }) => visitor),
    (visitors) => visitors.map(dot),
  );
}
