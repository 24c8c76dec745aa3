// Chromium, and what a hand does in it.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export const LAPTOP = { viewport: { width: 1440, height: 900 } };
export const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };

export const SIDEWAYS = { ...PHONE, viewport: { width: 844, height: 390 } };

export function launch() {
  const executablePath = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
  // No name resolves, so neither the page nor the browser can reach beyond this machine.
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ];
  return chromium.launch({ executablePath, args });
}

export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

/** The place on the page that is at these shares of an element. */
export async function within(locator, x, y) {
  await locator.scrollIntoViewIfNeeded();
  const box = await locator.boundingBox();
  return [box.x + x * box.width, box.y + y * box.height];
}

/** Moves a real finger by so many pixels, from a place on the page. */
export async function swipe(page, [x, y], [across, down]) {
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x, y });
  for (let step = 1; step <= 10; step++)
    await touch("touchMove", { x: x + (across * step) / 10, y: y + (down * step) / 10 });
  await touch("touchEnd");
  await session.detach();
}

/** Drags a handle to these shares of a plane. */
export async function drag(handle, plane, x, y) {
  const { mouse } = handle.page();
  await handle.hover();
  await mouse.down();
  await mouse.move(...(await within(plane, x, y)), { steps: 5 });
  await mouse.up();
}
