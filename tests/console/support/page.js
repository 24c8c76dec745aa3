// A console with a daemon of its own, for one test.
import assert from "node:assert/strict";
import { after } from "node:test";
import { LAPTOP, launch } from "./browser.js";
import { PATIENCE_MS, startDaemon } from "./daemon.js";
import { Tracker } from "./osc.js";

export const SHOW = `<show>
  <!-- The technician's note. -->
  <screen name="left" region="0 0 1088 1080" blend="0 0 256 0"/>
  <scene name="floor">
    <tiles columns="16" rows="9" force="125"/> <!-- gentle -->
  </scene>
  <scene name="night"/>
</show>
`;
export const FORCE = "scenes/floor/tiles/force";

const browser = await launch();
after(() => browser.close());

/** The test fails if the page throws, or breaks its content security policy. */
export async function open(t, view, device = LAPTOP, show = SHOW) {
  const page = await browser.newPage(device);
  const errors = [];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => errors.push(error.stack));
  page.on("console", (line) => /Security Policy|attribute/.test(line.text()) && errors.push(line.text()));
  page.on("dialog", (dialog) => dialog.accept());
  t.after(() => page.close());
  const daemon = await startDaemon(t, show);
  // Last of all, because a hook that fails ends the clearing up.
  t.after(() => t.after(() => assert.deepEqual(errors, [])));
  await page.goto(`${daemon.url}/console/#${view}`);
  return { page, daemon, stage: page.locator(".stage") };
}

export function startTracker(t, daemon, name, host) {
  const tracker = new Tracker(daemon, name, host);
  t.after(() => tracker.close());
  return tracker;
}

export async function type(page, name, text) {
  const field = page.getByRole("spinbutton", { name, exact: true });
  await field.fill(text);
  await field.press("Enter");
}

export function isNear(text, expected, tolerance) {
  const numbers = `${text}`.split(/[ ,]/).map(Number);
  return (
    numbers.length === expected.length && numbers.every((n, i) => Math.abs(n - expected[i]) <= tolerance)
  );
}

/** Has the page take a renderer of that screen and size to be connected. */
export async function pretendRenderer(page, screen, width, height) {
  const renderers = [{ address: "", screen, display: "", width, height, fps: 60, lag_ms: 0 }];
  await page.route("**/api/status", async (route) => {
    try {
      await route.fulfill({ json: { ...(await (await route.fetch()).json()), renderers } });
    } catch {
      // The test has ended, and the page or the daemon with it.
    }
  });
}

/** Resolves once the page has asked for the status and taken in the answer, after all that came before. */
export async function settled(page) {
  for (let answers = 0; answers < 3; answers++) await page.waitForResponse("**/api/status");
}

/** Restarts the daemon on the HTTP port that the page knows. */
export async function restart(daemon, change = () => {}) {
  await daemon.stop();
  change();
  await daemon.start(daemon.http);
}
