// Setting up a room from the console: screens, zones and calibration.
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, drag, PHONE, within } from "./support/browser.js";
import { bystander, captureTargets, standAt } from "./support/camera.js";
import { eventually } from "./support/daemon.js";
import { isNear, open, pretendRenderer, restart, settled, SHOW, startTracker, type } from "./support/page.js";

const EXACT = Array(9).fill(0);

test("a calibration names its bad place, is not applied until that is redone, and then is right", async (t) => {
  const { page, daemon } = await open(t, "calibrate", PHONE);
  const tracker = startTracker(t, daemon);
  await button(page, "Start").tap();
  await captureTargets(page, daemon, tracker, EXACT.with(2, -100));
  await page.getByText("Place 3 is 141 px from where the others put it").waitFor();
  assert.ok(await button(page, "Apply").isDisabled());
  await button(page, "Redo place 3").tap();
  await captureTargets(page, daemon, tracker, [0], 3);
  await page.getByText("The places agree. Visitors would appear up to 1 px").waitFor();
  await button(page, "Apply").tap();
  await page.getByText("calibrated from 9 places").waitFor();
  await standAt(daemon, tracker, [700, 300]);
  await eventually(async () =>
    (await daemon.status()).nodes.some(({ x, y }) => isNear([x, y], [700, 300], 1)),
  );

  startTracker(t, daemon, "later", bystander);
  const later = await eventually(async () =>
    (await daemon.status()).nodes.find(({ source }) => source === bystander),
  );
  assert.ok(isNear([later.raw_x, later.raw_y], [960, 540], 0));
});

test("a tracker that is calibrated again keeps its exclusions, and its fellow is left as it was", async (t) => {
  const source = `<source name="all" coast="0.1"><exclude points="0,0 20,0 0,20"/>
    <point from="0 0" to="0 0"/><point from="1 0" to="1920 0"/><point from="1 1" to="1920 1080"/><point from="0 1" to="0 1080"/>
  </source>`;
  const { page, daemon } = await open(t, "calibrate", PHONE, SHOW.replace("<screen", `${source}<screen`));
  const tracker = startTracker(t, daemon, "north", "127.0.0.2");
  await page.getByText("calibrated from 4 places").waitFor();
  await button(page, "Start").tap();
  await captureTargets(page, daemon, tracker, EXACT);
  startTracker(t, daemon, "south", bystander);
  await eventually(async () => (await daemon.status()).sources.length === 2);
  await settled(page);
  await button(page, "Apply").tap();
  await eventually(() => daemon.value("sources/all/points/9/to"));
  assert.equal((await daemon.status()).show.undo_steps, 1);
  for (const name of ["all", "2"])
    assert.equal(await daemon.value(`sources/${name}/excludes/1/points`), "0,0 20,0 0,20");
  const south = (await daemon.status()).nodes.find(({ source }) => source === bystander);
  assert.ok(isNear([south.raw_x, south.raw_y], [960, 540], 0.01));
});

test("captured places outlast a double tap, Cancel, a reload and a restart", async (t) => {
  const { page, daemon } = await open(t, "calibrate", PHONE);
  const tracker = startTracker(t, daemon);
  const target = async () => `${(await daemon.status()).desk.target}`;
  await button(page, "Start").tap();
  await captureTargets(page, daemon, tracker, [0]);
  await page.getByText("Target 2 of 9").waitFor();
  await page.touchscreen.tap(...(await within(button(page, "Capture"), 0.5, 0.5)));
  await page.getByText("is still at another place").waitFor();
  await button(page, "Cancel").tap();
  await eventually(async () => (await target()) === "null");
  await page.reload();
  await button(page, "Resume").tap();
  await page.getByText("8 more places to go").waitFor();
  await eventually(async () => (await target()) === "960,108");
  await restart(daemon);
  await eventually(async () => (await target()) === "960,108");
});

test("visitors who are all off the stage are told apart as their tracker sees them", async (t) => {
  const { page, daemon } = await open(t, "calibrate", PHONE);
  startTracker(t, daemon, "one").at = [100, 100];
  await eventually(async () => (await daemon.status()).nodes.length === 1);
  startTracker(t, daemon, "other").at = [500, 400];
  await button(page, "Start").tap();
  await button(page, "Visitor 2").tap();
  await page.getByText("once visitor 2 stands still").waitFor();
  const [one, other] = await Promise.all(
    [1, 2].map((number) => button(page, `Visitor ${number}`).boundingBox()),
  );
  assert.ok(other.x > one.x + 100 && other.y > one.y + 50);
});

test("a picture is pinned only once its output is known, and then one nudge moves one corner", async (t) => {
  const { page, daemon } = await open(t, "screens", PHONE);
  await page.getByText("Start this screen's renderer first").waitFor();
  assert.equal(await button(page, "Nudge right").count(), 0);
  await pretendRenderer(page, "left", 1920, 1080);
  await page.getByText("Top left: 416, 0 px").waitFor();
  await button(page, "Nudge right").tap();
  const expected = [417 / 1920, 0, 1504 / 1920, 0, 1504 / 1920, 1, 416 / 1920, 1];
  await eventually(async () => isNear(await daemon.value("screens/left/corners"), expected, 1e-4));
});

test("corner pins and blends are dragged and nudged", async (t) => {
  const { page, daemon, stage } = await open(t, "screens");
  await pretendRenderer(page, "left", 1088, 1080);
  const corners = () => daemon.value("screens/left/corners");
  await drag(button(page, "Top right corner"), page.locator(".output"), 0.8, 0.25);
  await eventually(async () => isNear(await corners(), [0, 0, 0.8, 0.25, 1, 1, 0, 1], 0.01));
  await button(page, "Top left corner").press("Shift+ArrowRight");
  await button(page, "Nudge down").click();
  await eventually(async () => isNear((await corners()).split(" ")[0], [10 / 1088, 1 / 1080], 1e-4));
  await drag(button(page, "Right blend"), stage, 0.5, 0.5);
  await eventually(async () => isNear(await daemon.value("screens/left/blend"), [0, 0, 128, 0], 4));
});

test("a screen is added, given its region in order, renamed, removed once and brought back", async (t) => {
  const { page, daemon } = await open(t, "screens", PHONE);
  await button(page, "Add").tap();
  await button(page, "Remove screen1").waitFor();
  await type(page, "x", "832");
  await page.getByText("Not applied yet").waitFor();
  await type(page, "width", "1088");
  await eventually(async () => (await daemon.value("screens/screen1/region")) === "832 0 1088 1080");
  await type(page, "height", "2000");
  await page.getByRole("alert").getByText("Its region reaches past the 1920x1080 stage.").waitFor();

  const name = page.getByRole("textbox", { name: "Rename" });
  await name.fill("left");
  await name.press("Enter");
  await page.getByRole("alert").getByText('Another screen is already named "left".').waitFor();
  await name.fill("right");
  await name.press("Enter");
  const place = await within(button(page, "Remove right"), 0.5, 0.5);
  await page.touchscreen.tap(...place);
  await button(page, "right").waitFor({ state: "hidden" });
  await page.touchscreen.tap(...place);
  await settled(page);
  assert.deepEqual(Object.keys((await daemon.get("/scoot/screens")).CONTENTS), ["left"]);
  await button(page, "Undo the last change").tap();
  await eventually(async () => (await daemon.value("screens/right/region")) === "832 0 1088 1080");
});

test("zones, exclusions and covers are drawn, reshaped and removed", async (t) => {
  const { page, daemon, stage } = await open(t, "zones");
  startTracker(t, daemon);
  await page.getByRole("textbox", { name: "Name", exact: true }).fill("door");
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

test("a half-drawn zone outlasts another view and Cancel, and is then renamed", async (t) => {
  const { page, daemon, stage } = await open(t, "zones", PHONE);
  await page.getByRole("textbox", { name: "Name", exact: true }).fill("door");
  await button(page, "Draw").tap();
  for (const x of [0.25, 0.75]) await page.touchscreen.tap(...(await within(stage, x, 0.25)));
  await eventually(async () => (await page.locator(".dot").count()) === 2);
  for (const name of ["Status", "Zones"]) await page.getByRole("link", { name, exact: true }).tap();
  await button(page, "Cancel").tap();
  await button(page, "Resume").tap();
  await page.touchscreen.tap(...(await within(stage, 0.5, 0.75)));
  await button(page, "Finish").tap();
  const name = page.getByRole("textbox", { name: "Rename" });
  assert.equal(await name.inputValue(), "door");
  await name.fill("hall");
  await name.press("Enter");
  await button(page, "Remove hall").waitFor();
  assert.ok(isNear(await daemon.value("zones/hall/points"), [480, 270, 1440, 270, 960, 810], 8));
});

test("an exclusion for one of two like trackers shuts neither out", async (t) => {
  const { page, daemon } = await open(t, "zones");
  startTracker(t, daemon, "north", "127.0.0.2");
  startTracker(t, daemon, "south", "127.0.0.3");
  await eventually(async () => (await page.getByRole("option", { name: "Exclusion" }).count()) === 2);
  await page.getByLabel("Kind").selectOption("Exclusion for 127.0.0.3");
  await button(page, "Add a box").click();
  await eventually(() => daemon.value("sources/tracker1/excludes/1/points"));
  await button(page, "Save").click();
  await eventually(() => daemon.read().includes("<source"));
  assert.match(daemon.read(), /<source name="tracker1" from="127.0.0.3" dialect="tuio">[^]*<source\/>/);
  assert.deepEqual(
    (await daemon.status()).nodes.map(({ source }) => source),
    ["127.0.0.2"],
  );
});
