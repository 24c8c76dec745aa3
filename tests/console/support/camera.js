// A tracker's crooked view of the stage, and a helper who follows the targets under it.
import { button } from "./browser.js";
import { eventually } from "./daemon.js";

/** The host of a second tracker, whose visitor takes no part. */
export const bystander = "127.0.0.3";

/** From the stage's pixels to those of a camera that is mirrored and tilted. */
export function seenByCamera([x, y]) {
  const depth = 1 + 0.0002 * y + 0.00005 * x;
  return [(600 - 0.25 * x + 0.03 * y) / depth, (40 + 0.02 * x + 0.4 * y) / depth];
}

/** Moves the tracker's one person, and resolves to their node once the daemon has heard. */
export function standAt(daemon, tracker, placePx) {
  tracker.at = seenByCamera(placePx);
  const hasArrived = ({ sample }) =>
    sample?.every((value, axis) => Math.abs(value - tracker.at[axis]) < 0.01);
  return eventually(async () => {
    const nodes = (await daemon.status()).nodes.filter(({ source }) => source !== bystander);
    return nodes.length === 1 && nodes.find(hasArrived);
  });
}

/** The helper misses each target, from the one numbered `first`, by one of `missesPx`. */
export async function captureTargets(page, daemon, tracker, missesPx, first = 1) {
  let last;
  for (const [i, miss] of missesPx.entries()) {
    const target = await eventually(async () => {
      const { target } = (await daemon.status()).desk;
      return target && `${target}` !== `${last}` && target;
    });
    last = target;
    await page.getByText(`Target ${first + i} of`).waitFor();
    await standAt(daemon, tracker, [target[0] + miss, target[1] - miss]);
    // By the third answer from now, the page has asked for and taken in one with the new place.
    for (let answers = 0; answers < 3; answers++) await page.waitForResponse("**/api/status");
    await button(page, "Capture").click();
  }
}
