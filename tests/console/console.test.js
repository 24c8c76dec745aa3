// Running a show from the console, in real Chromium against a real daemon.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { button, drag, PHONE, SIDEWAYS, swipe, within } from "./support/browser.js";
import { eventually, stop } from "./support/daemon.js";
import { FORCE, isNear, open, restart, settled, SHOW, startTracker, type } from "./support/page.js";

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
  await daemon.control({ [`/scoot/${FORCE}`]: 77 });
  await eventually(async () => (await field.inputValue()) === "77");
  await field.press("ArrowUp");
  await eventually(async () => (await daemon.value(FORCE)) === 78);
});

test("a decimal comma is read, and anything else is refused at its field, also after Save", async (t) => {
  const { page, daemon } = await open(t, "show", PHONE);
  const field = page.getByRole("spinbutton", { name: "force" });
  const refusal = page.locator(`[data-address="/scoot/${FORCE}"]`).getByRole("alert");
  await type(page, "force", "1,5");
  await eventually(async () => (await daemon.value(FORCE)) === 1.5);
  for (const [text, why] of [
    ["abc", "“abc” is not a number."],
    ["", "It needs a number."],
    ["1,5,0", "“1,5,0” is not a number."],
    ["20,000", "could be 20000 or 20.000"],
    ["-5", 'Force cannot be "-5": expected a number from 0 to 100000'],
  ]) {
    await type(page, "force", text);
    await refusal.getByText(why).waitFor();
    await eventually(async () => (await field.inputValue()) === "1.5");
  }
  await field.fill("20k");
  await button(page, "Save").tap();
  await page.getByText("Saved, but without what was refused for force.").waitFor();
  assert.match(await refusal.textContent(), /“20k” is not a number/);
  assert.match(daemon.read(), /force="1.5"/);
});

test("a scroll that starts on a slider, a tap and the wheel change nothing, and a drag does", async (t) => {
  const { page, daemon } = await open(t, "show", PHONE);
  const slider = page.getByRole("slider", { name: "force" });
  const field = page.getByRole("spinbutton", { name: "force" });
  await slider.evaluate((element) => element.scrollIntoView({ block: "center" }));
  await page.touchscreen.tap(...(await within(slider, 0.9, 0.5)));
  await field.click();
  await page.mouse.wheel(0, 1);
  const scrolled = () => page.locator("main").evaluate((main) => main.scrollTop);
  const start = await within(slider, 0.9, 0.5);
  const before = await scrolled();
  await swipe(page, start, [8, -80]);
  await eventually(async () => (await scrolled()) > before + 20);
  await settled(page);
  assert.equal((await daemon.status()).show.changes, 0);

  await page.reload();
  await slider.evaluate((element) => element.scrollIntoView({ block: "center" }));
  await swipe(page, await within(slider, 0.3, 0.5), [150, 4]);
  await eventually(async () => (await daemon.value(FORCE)) > 1000);
});

test("changes are undone one by one, and a value that is set back is not unsaved", async (t) => {
  const { page, daemon } = await open(t, "show");
  await type(page, "force", "300");
  await type(page, "columns", "20");
  await eventually(async () => (await daemon.status()).show.undo_steps === 2);
  await button(page, "Undo the last change").click();
  await eventually(async () => (await daemon.value("scenes/floor/tiles/columns")) === 16);
  assert.equal(await daemon.value(FORCE), 300);
  await type(page, "force", "125,0");
  await type(page, "gap", "0.31");
  await button(page, "Reset gap").click();
  await type(page, "opacity", "1");
  await page.getByText("Unsaved", { exact: true }).waitFor({ state: "hidden" });
  await settled(page);
  assert.equal((await daemon.status()).show.unsaved, false);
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
  assert.match((await daemon.status()).health.reasons[0], /No packets/);
  await page.mouse.up();
  await eventually(async () => (await daemon.status()).nodes.length === 0);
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

  await type(page, "force", "301");
  await page.getByText("edited meanwhile").waitFor({ state: "hidden" });

  writeFileSync(daemon.file, SHOW.replace("125", "90"));
  await page.getByRole("status").getByText("had not been saved").waitFor();
  assert.equal(await daemon.value(FORCE), 90);
  assert.match(daemon.read(".unsaved"), /force="301"/);
  await type(page, "force", "91");
  await button(page, "Save").click();
  await page.getByText("Saved to the show file").waitFor();
  await settled(page);
  assert.equal(await page.getByRole("status").getByText("had not been saved").count(), 0);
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
  await daemon.stop();
  await page.getByText("Reconnecting").waitFor();
  await restart(daemon, () => writeFileSync(daemon.file, SHOW.replace("125", "90")));
  await eventually(async () => (await field.inputValue()) === "90");
  await page.getByText("Reconnecting").waitFor({ state: "hidden" });

  await page.route("**/*", (route) => route.fulfill({ status: 401, json: {} }));
  await page.getByText("The token is missing").waitFor();
  await page.unrouteAll({ behavior: "ignoreErrors" });
});

test("a page that was hidden during a restart catches up before it can be used", async (t) => {
  const { page, daemon } = await open(t, "show");
  const field = page.getByRole("spinbutton", { name: "force" });
  const hide = (hidden) =>
    page.evaluate((value) => {
      const { document, Event } = globalThis;
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
      return document.querySelector("main").inert;
    }, hidden);
  await field.waitFor();
  await hide(true);
  const { tick } = await daemon.status();
  await restart(daemon, () => writeFileSync(daemon.file, SHOW.replace("125", "90")));
  await eventually(async () => (await daemon.status()).tick > tick);
  assert.equal(await hide(false), true);
  await eventually(async () => (await field.inputValue()) === "90");
});

test("Blackout is in sight on any phone, whatever else is", async (t) => {
  const show = SHOW.replace("night", "a very long name of a scene ".repeat(4));
  for (const device of [PHONE, SIDEWAYS, { ...PHONE, viewport: { width: 320, height: 568 } }]) {
    const { page, daemon } = await open(t, "show", device, show);
    await daemon.control({ [`/scoot/${FORCE}`]: 7 });
    await button(page, "Save").waitFor();
    const { x, y, width, height } = await button(page, "Blackout").boundingBox();
    assert.ok(x + width <= device.viewport.width && y + height < 64);
    await page.touchscreen.tap(x + width / 2, y + height / 2);
    await eventually(async () => (await daemon.status()).desk.blackout);
  }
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

test("words of several lines are typed, stay text, and appear on the stage", async (t) => {
  const show = '<show><scene name="s"><text size="900" color="#ff0000"/></scene></show>';
  const { page, daemon, stage } = await open(t, "show", undefined, show);
  const field = page.getByRole("textbox", { name: "text", exact: true });
  await field.fill("<b>███");
  await field.press("Shift+Enter");
  await field.pressSequentially("&");
  await field.press("Enter");
  await eventually(async () => (await daemon.value("scenes/s/text/text")) === "<b>███\n&");
  const hasRed = (canvas) => {
    const copy = Object.assign(canvas.ownerDocument.createElement("canvas"), {
      width: 64,
      height: 36,
    }).getContext("2d");
    copy.drawImage(canvas, 0, 0, 64, 36);
    return copy
      .getImageData(0, 0, 64, 36)
      .data.some((value, i, all) => i % 4 === 0 && value > 200 && all[i + 1] < 30);
  };
  await eventually(() => stage.locator("canvas").first().evaluate(hasRed));
});

test("the status shows what a renderer draws, and asks for it only while it is looked at", async (t) => {
  const { page, daemon } = await open(t, "status", undefined, '<show><scene background="#ff0000"/></show>');
  const renderer = spawn("scoot-render", [`${daemon.stream}`, "--headless", "--backend", "cpu"], {
    stdio: "ignore",
  });
  t.after(() => stop(renderer));
  const picture = page.getByRole("img", { name: "Whole stage, as its renderer shows it" });
  await picture.scrollIntoViewIfNeeded();
  await eventually(async () => {
    const [red, green] = await picture.evaluate((canvas) => {
      const copy = canvas.ownerDocument.createElement("canvas").getContext("2d");
      copy.drawImage(canvas, -9, -9);
      return [...copy.getImageData(0, 0, 1, 1).data];
    });
    return red > 240 && green < 15;
  });

  await page.goto(`${daemon.url}/console/#zones`);
  await picture.waitFor({ state: "hidden" });
  const asked = [];
  page.on("request", (request) => asked.push(new URL(request.url()).pathname));
  await eventually(() => asked.filter((path) => path === "/api/status").length > 10);
  assert.ok(asked.filter((path) => path === "/api/picture").length <= 1);
});

test("a trigger's button, Next, a projector's Off and the report all work", async (t) => {
  const rules = `<variable name="score" value="&lt;b&gt;"/><projector name="left" pjlink="127.0.0.1:1"/>
    <on event="trigger" name="go"><add variable="score" value="7"/></on></show>`;
  const { page, daemon } = await open(t, "show", undefined, SHOW.replace("</show>", rules));
  const card = page.getByRole("region", { name: "Rules" });
  await card.getByText("<b>").waitFor();
  await button(page, "go").click();
  await card.getByText("7", { exact: true }).waitFor();
  await card.getByText("1 time").waitFor();
  await button(page, "Next").click();
  await eventually(async () => (await daemon.status()).scene === "night");

  await page.getByRole("link", { name: "Status" }).click();
  await button(page, "left: Off").click();
  await eventually(async () => (await daemon.status()).projectors[0].wanted === "off");
  await button(page, "left: By the hours").click();
  await eventually(async () => (await daemon.status()).projectors[0].wanted === "on");
  assert.equal((await daemon.status()).show.unsaved, false);

  startTracker(t, daemon);
  await page.getByRole("img", { name: /By hour: 1 visit/ }).waitFor();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText("Download CSV").click(),
  ]);
  assert.match(readFileSync(await download.path(), "utf8"), /^date,visits,.*\n[-\d]+,1,/);
});
