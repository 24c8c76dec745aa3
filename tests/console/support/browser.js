// Chromium, and what a hand does in it.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export const LAPTOP = { viewport: { width: 1440, height: 900 } };
export const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };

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

/** Drags a handle to these shares of a plane. */
export async function drag(handle, plane, x, y) {
  const { mouse } = handle.page();
  await handle.hover();
  await mouse.down();
  await mouse.move(...(await within(plane, x, y)), { steps: 5 });
  await mouse.up();
}
