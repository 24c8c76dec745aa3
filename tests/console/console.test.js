// The console in real Chromium, against a real daemon.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { button, drag, LAPTOP, launch, PHONE, within } from "./support/browser.js";
import { bystander, captureTargets, standAt } from "./support/camera.js";
import { eventually, PATIENCE_MS, startDaemon } from "./support/daemon.js";
import { Tracker } from "./support/osc.js";

const SHOW = `<show>
  <!-- The technician's note. -->
  <screen name="left" region="0 0 1088 1080" blend="0 0 256 0"/>
  <scene name="floor">
    <tiles columns="16" rows="9" force="125"/> <!-- gentle -->
  </scene>
  <scene name="night"/>
</show>
`;
const FORCE = "scenes/floor/tiles/force";

const browser = await launch();
after(() => browser.close());

/** The test fails if the page throws, or breaks its content security policy. */
async function open(t, view, device = LAPTOP, show = SHOW) {
  const page = await browser.newPage(device);
  const errors = [];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => errors.push(error.stack));
  page.on("console", (line) => /Security Policy|attribute/.test(line.text()) && errors.push(line.text()));
  page.on("dialog", (dialog) => dialog.accept());
  t.after(() => page.close());
  const daemon = await startDaemon(t, show);
  t.after(() => assert.deepEqual(errors, []));
  await page.goto(`${daemon.url}/console/#${view}`);
  return { page, daemon, stage: page.locator(".stage") };
}

function startTracker(t, daemon, name, host) {
  const tracker = new Tracker(daemon, name, host);
  t.after(() => tracker.close());
  return tracker;
}

async function type(page, name, text) {
  const field = page.getByRole("spinbutton", { name, exact: true });
  await field.fill(text);
  await field.press("Enter");
}

function isNear(text, expected, tolerance) {
  const numbers = `${text}`.split(/[ ,]/).map(Number);
  return (
    numbers.length === expected.length && numbers.every((n, i) => Math.abs(n - expected[i]) <= tolerance)
  );
}

test("a slider, its keys, its field and its reset change the daemon", async (t) => {
  const { page, daemon } = await open(t, "show");
  const slider = page.getByRole("slider", { name: "force" });
  const field = page.getByRole("spinbutton", { name: "force" });
  await drag(slider, slider, 0.7, 0.5);
  const dragged = Number(await field.inputValue());
  assert.ok(dragged > 1000);
  await eventually(async () => (await daemon.value(FORCE)) === dragged);
  await slider.press("ArrowLeft");
  await eventually(async () => (await daemon.value(FORCE)) < dragged);
  await type(page, "force", "300");
  await eventually(async () => (await daemon.value(FORCE)) === 300);
  await button(page, "Reset force").click();
  await eventually(async () => (await daemon.value(FORCE)) === 420);

  await type(page, "force", "-5");
  await page.getByRole("status").getByText("force").waitFor();
  await eventually(async () => (await field.inputValue()) === "420");
  await daemon.control({ [`/scoot/${FORCE}`]: 77 });
  await eventually(async () => (await field.inputValue()) === "77");
  await type(page, "force", "");
  await eventually(async () => (await field.inputValue()) === "420");
});

test("a parameter that rebuilds its layer is sent on release", async (t) => {
  const { page, daemon } = await open(t, "show");
  const slider = page.getByRole("slider", { name: "columns" });
  await slider.hover();
  await page.mouse.down();
  await page.mouse.move(...(await within(slider, 0.6, 0.5)), { steps: 5 });
  assert.equal((await daemon.status()).show.changes, 0);
  await page.mouse.up();
  await eventually(async () => (await daemon.value("scenes/floor/tiles/columns")) > 16);
});

test("scenes, blackout, the test card and a touch reach the stage", async (t) => {
  const { page, daemon, stage } = await open(t, "show");
  for (const name of ["night", "Blackout", "Test card", "Touch to visit"]) await button(page, name).click();
  await eventually(async () => {
    const { scene, desk } = await daemon.status();
    return scene === "night" && desk.held && desk.blackout && desk.testcard;
  });
  await page.mouse.move(...(await within(stage, 0.25, 0.75)));
  await page.mouse.down();
  await eventually(async () =>
    (await daemon.status()).nodes.some(({ x, y }) => isNear([x, y], [480, 810], 4)),
  );
  await page.mouse.up();
  await eventually(async () => (await daemon.status()).nodes.length === 0);
});

test("calibrating on a phone puts a crooked camera's visitor where they stand", async (t) => {
  const { page, daemon } = await open(t, "calibrate", PHONE);
  const tracker = startTracker(t, daemon);
  // The second time it has a source, and points that must be replaced.
  for (const misses of [
    [0, 0, 0, 0, 40, 0],
    [0, 0, 0, 0, 0],
  ]) {
    await button(page, "Start").tap();
    await captureTargets(page, daemon, tracker, misses);
    await page
      .getByText(misses.includes(40) ? /and [1-9]\d\.\d px at worst/ : "and 0.0 px at worst")
      .waitFor();
    await button(page, "Apply").tap();
    await page.getByText(`calibrated from ${misses.length} places`).waitFor();
    await eventually(async () => (await daemon.status()).desk.target === null);
  }
  await standAt(daemon, tracker, [700, 300]);
  await eventually(async () =>
    (await daemon.status()).nodes.some(({ x, y }) => isNear([x, y], [700, 300], 1)),
  );
  await button(page, "Save").tap();
  await eventually(() => daemon.read().match(/<point /g)?.length === 5);
  assert.match(daemon.read(), /<source name="tracker1" dialect="tuio">/);
});

test("calibrating one tracker leaves another under the same source where it was", async (t) => {
  const { page, daemon } = await open(t, "calibrate", PHONE, SHOW.replace("<screen", "<source/><screen"));
  const tracker = startTracker(t, daemon, "north", "127.0.0.2");
  startTracker(t, daemon, "south", bystander);
  await eventually(async () => (await page.getByRole("option").count()) === 2);
  await page.getByLabel("Tracker", { exact: true }).selectOption("127.0.0.2");
  await button(page, "Start").tap();
  await captureTargets(page, daemon, tracker, [0, 0, 0, 0]);
  await button(page, "Apply").tap();
  await eventually(() => daemon.value("sources/tracker1/points/4/to"));
  const south = (await daemon.status()).nodes.find(({ source }) => source === bystander);
  assert.ok(isNear([south.raw_x, south.raw_y], [960, 540], 0));
});

test("the first nudge of a letterboxed picture moves one corner", async (t) => {
  const { page, daemon } = await open(t, "screens");
  await page.route("**/api/status", async (route) => {
    const renderer = {
      address: "",
      screen: "left",
      display: "",
      width: 1920,
      height: 1080,
      fps: 60,
      lag_ms: 0,
    };
    await route.fulfill({ json: { ...(await daemon.status()), renderers: [renderer] } });
  });
  await page.getByText("Top left: 416, 0 px").waitFor();
  await button(page, "Nudge right").click();
  const expected = [417 / 1920, 0, 1504 / 1920, 0, 1504 / 1920, 1, 416 / 1920, 1];
  await eventually(async () => isNear(await daemon.value("screens/left/corners"), expected, 1e-4));
  await page.unrouteAll({ behavior: "ignoreErrors" });
});

test("corner pins and blends are dragged and nudged", async (t) => {
  const { page, daemon, stage } = await open(t, "screens");
  const corners = () => daemon.value("screens/left/corners");
  await drag(button(page, "Top right corner"), page.locator(".output"), 0.8, 0.25);
  await eventually(async () => isNear(await corners(), [0, 0, 0.8, 0.25, 1, 1, 0, 1], 0.01));
  await button(page, "Top left corner").press("Shift+ArrowRight");
  await button(page, "Nudge down").click();
  await eventually(async () => isNear((await corners()).split(" ")[0], [10 / 1088, 1 / 1080], 1e-4));
  await drag(button(page, "Right blend"), stage, 0.5, 0.5);
  await eventually(async () => isNear(await daemon.value("screens/left/blend"), [0, 0, 128, 0], 4));
});

test("zones, exclusions and covers are drawn, reshaped and removed", async (t) => {
  const { page, daemon, stage } = await open(t, "zones");
  startTracker(t, daemon);
  await page.getByRole("textbox", { name: "Name" }).fill("door");
  await button(page, "Draw").click();
  await page.mouse.click(...(await within(stage, 0.25, 0.25)));
  await page.mouse.click(...(await within(stage, 0.75, 0.25)));
  await page.mouse.click(...(await within(stage, 0.5, 0.75)));
  await button(page, "Finish").click();
  await page.getByText("door · 1").waitFor();
  await drag(button(page, "Corner 3"), stage, 0.5, 0.9);
  await eventually(async () =>
    isNear(await daemon.value("zones/door/points"), [480, 270, 1440, 270, 960, 972], 5),
  );
  await button(page, "Remove door").click();
  await eventually(async () => (await daemon.status()).zones.length === 0);

  await page.getByLabel("Kind").selectOption("Cover on left");
  await button(page, "Add a box").click();
  await button(page, "Remove Cover on left (1)").waitFor();
  assert.ok(await daemon.value("screens/left/covers/1/points"));
  await page.getByLabel("Kind").selectOption("Exclusion for 127.0.0.1");
  await button(page, "Add a box").click();
  await eventually(() => daemon.value("sources/tracker1/excludes/1/points"));
  await eventually(async () => (await daemon.status()).nodes.length === 0);
});

test("setting up one of two like trackers gives each a source, so that neither is shut out", async (t) => {
  const { page, daemon } = await open(t, "zones");
  startTracker(t, daemon, "north", "127.0.0.2");
  startTracker(t, daemon, "south", "127.0.0.3");
  await eventually(async () => (await page.getByRole("option", { name: "Exclusion" }).count()) === 2);
  await page.getByLabel("Kind").selectOption("Exclusion for 127.0.0.3");
  await button(page, "Add a box").click();
  await eventually(() => daemon.value("sources/tracker1/excludes/1/points"));
  await button(page, "Save").click();
  await eventually(() => daemon.read().includes("<source"));
  assert.match(daemon.read(), /<source name="tracker1" from="127.0.0.3" dialect="tuio">/);
  assert.match(daemon.read(), /<source from="127.0.0.2" dialect="tuio"\/>/);
});

test("saving keeps comments and a backup, and reverting returns to the file", async (t) => {
  const { page, daemon } = await open(t, "show");
  await type(page, "force", "300");
  await button(page, "Save").click();
  await page.getByText("Saved to the show file").waitFor();
  assert.match(daemon.read(), /<!-- The technician's note. -->[^]*force="300"\/> <!-- gentle -->/);
  assert.equal(daemon.read(".bak"), SHOW);

  await type(page, "force", "50");
  await button(page, "Revert").click();
  await page.getByText("Unsaved", { exact: true }).waitFor({ state: "hidden" });
  assert.equal(await daemon.value(FORCE), 300);
});

test("an edit made meanwhile is not overwritten", async (t) => {
  const { page, daemon } = await open(t, "show");
  await type(page, "force", "300");
  await button(page, "Save").waitFor();
  // A finished edit would be reloaded at once, and leave nothing to save.
  const unfinished = SHOW.replace("</show>", "<zone");
  writeFileSync(daemon.file, unfinished);
  await button(page, "Save").click();
  await page.getByRole("alert").getByText("edited meanwhile").waitFor();
  assert.equal(daemon.read(), unfinished);

  writeFileSync(daemon.file, SHOW.replace("125", "90"));
  await eventually(async () => (await daemon.value(FORCE)) === 90);
  assert.match(daemon.read(".unsaved"), /force="300"/);
});

test("markup in a tracker's name stays text", async (t) => {
  const { page, daemon } = await open(t, "status");
  const name = "<img id=x src=x><b>bold";
  startTracker(t, daemon, name);
  await page.getByRole("region", { name: "Sources" }).getByText(name).waitFor();
  assert.equal(await page.locator("#x").count(), 0);
});

test("the page reconnects to a restarted daemon, and says when it lacks the token", async (t) => {
  const { page, daemon } = await open(t, "show");
  const field = page.getByRole("spinbutton", { name: "force" });
  await field.waitFor();
  // The new daemon has another free port, and the old one may be anybody's by then.
  let forward = (route) => route.abort("connectionrefused");
  await page.route("**/*", (route) => forward(route));
  await daemon.stop();
  await page.getByText("Reconnecting").waitFor();
  writeFileSync(daemon.file, SHOW.replace("125", "90"));
  await daemon.start();
  forward = async (route) =>
    route.fulfill({ json: await daemon.get(new URL(route.request().url()).pathname) });
  await eventually(async () => (await field.inputValue()) === "90");
  await page.getByText("Reconnecting").waitFor({ state: "hidden" });

  forward = (route) => route.fulfill({ status: 401, json: {} });
  await page.getByText("The token is missing").waitFor();
  await page.unrouteAll({ behavior: "ignoreErrors" });
});

test("every view fits a phone, and names its controls", async (t) => {
  const { page } = await open(t, "status", PHONE);
  for (const name of ["Show", "Screens", "Calibrate", "Zones", "Status"]) {
    await page.getByRole("link", { name, exact: true }).tap();
    await page.locator(`main[data-view="#${name.toLowerCase()}"]`).waitFor();
    assert.ok(await page.locator("main").evaluate((main) => main.scrollWidth <= 390), name);
    const unnamed = /- (button|slider|textbox|spinbutton|combobox|switch)(?! ")/;
    assert.doesNotMatch(await page.locator("body").ariaSnapshot(), unnamed);
  }
});
