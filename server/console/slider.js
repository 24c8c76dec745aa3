// The slider of a numeric parameter.
import { discardPreview, preview, set } from "./changes.js";
import { html, live, refresh } from "./dom.js";
import { createScale } from "./scale.js";
import { textAt } from "./store.js";

/** @import {Part} from "./types.js" */

const SLOP_PX = 10;

/**
 * A browser moves a slider as soon as a finger lands on it, before it knows whether the finger will scroll.
 * Returns a test of whether a change is meant: by anything but a finger, or by one that has moved sideways.
 * @param {HTMLInputElement} input
 */
function watchFinger(input) {
  /** @type {Touch | undefined} */
  let undecided;
  let isMeant = true;
  input.addEventListener(
    "touchstart",
    ({ changedTouches }) => ([undecided, isMeant] = [changedTouches[0], false]),
    { passive: true },
  );
  input.addEventListener(
    "touchmove",
    ({ changedTouches: [touch] }) => {
      if (!undecided) return;
      const [across, down] = [touch.clientX - undecided.clientX, touch.clientY - undecided.clientY].map(
        Math.abs,
      );
      if (Math.max(across, down) > SLOP_PX) [undecided, isMeant] = [undefined, across > 2 * down];
    },
    { passive: true },
  );
  for (const type of ["touchend", "touchcancel"])
    input.addEventListener(type, (event) => {
      // Otherwise a tap comes again as a click.
      if (!isMeant && event.cancelable) event.preventDefault();
      setTimeout(() => (isMeant = true));
    });
  return () => isMeant;
}

/** @param {Part} part */
export function slider(part) {
  const address = part.FULL_PATH;
  const { MIN: min = 0, MAX: max = 1 } = part.RANGE?.[0] ?? {};
  const scale = createScale({ min, max, usual: Number(part.SCOOT.default) || 0, isWhole: part.TYPE === "i" });
  const input = html("input", { type: "range", max: scale.steps, "aria-label": part.DESCRIPTION });
  const chosen = () => `${scale.valueAt(input.valueAsNumber)}`;
  const isMeant = watchFinger(input);
  // Some changes start the layer afresh, so they wait for the release.
  input.oninput = () => (isMeant() ? (part.SCOOT.rebuilds ? preview : set)(address, chosen()) : refresh());
  input.onchange = () => (isMeant() ? set(address, chosen()) : refresh());
  // A drag that ends where it began has no change event.
  input.onpointerup = input.onpointercancel = () => discardPreview(address);
  return live(input, () => {
    // Several steps may round to one value, and the keys must be able to cross them.
    if (Number(textAt(address)) !== Number(chosen()))
      input.valueAsNumber = scale.stepOf(Number(textAt(address)));
    input.setAttribute("aria-valuetext", `${textAt(address)} ${part.SCOOT.unit ?? ""}`.trim());
    input.style.setProperty("--filled", `${(100 * input.valueAsNumber) / scale.steps}%`);
  });
}
