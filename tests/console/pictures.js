// Photographs every view of the console, on a laptop and on a phone. With Scoot's programs on PATH:
//     node tests/console/pictures.js FOLDER
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { button, LAPTOP, launch, PHONE } from "./support/browser.js";
import { captureTargets } from "./support/camera.js";
import { Daemon, eventually, stop } from "./support/daemon.js";
import { Tracker } from "./support/osc.js";

const ROOM = `
  <zone name="door" points="80,620 480,560 560,1000 80,1000"/>
  <screen name="left" region="0 0 1088 1080" blend="0 0 256 0" corners="0.07,0.04 0.95,0.1 0.92,0.93 0.04,0.97">
    <cover points="60,60 260,60 260,300 60,300"/>
  </screen>
  <screen name="right" region="832 0 1088 1080" blend="256 0 0 0"/>
  <variable name="arrivals"/>
  <light name="wash" to="sacn:127.0.0.1:1" color="#ff8000"/>
  <on event="enter" zone="door"><add variable="arrivals"/><wait seconds="1"/></on>
  <on event="trigger" name="finale"><go scene="orbits"/></on>
</show>`;
const SETTLE_MS = 2500;

const folder = process.argv[2] ?? ".";
const tour = readFileSync(new URL("../../server/shows/default.xml", import.meta.url), "utf8");

async function photograph(page, name) {
  await page.waitForTimeout(SETTLE_MS);
  await page.screenshot({ path: join(folder, `console-${name}.jpg`), quality: 82 });
}

async function withVisitors(page, daemon, device) {
  const run = (program, ...words) => spawn(program, words, { stdio: "ignore" });
  const children = [
    run("scoot", "fake", "circle", "--people", "5", "--seconds", "120", "--to", `127.0.0.1:${daemon.osc}`),
    ...["left", "right"].map((screen) =>
      run(
        "scoot-render",
        `127.0.0.1:${daemon.stream}`,
        "--screen",
        screen,
        "--headless",
        "--size",
        "640x400",
      ),
    ),
  ];
  try {
    await daemon.control({ "/scoot/playlist/fade": 0 });
    await eventually(async () => (await daemon.status()).nodes.length > 0);
    for (const [view, scene] of Object.entries({
      status: "tiles",
      show: "eye",
      screens: "wave",
      zones: "orbits",
    })) {
      await daemon.control({ "/scoot/scene": scene });
      await page.goto(`${daemon.url}/console/#${view}`);
      await photograph(page, `${view}-${device}`);
    }
  } finally {
    await Promise.all(children.map(stop));
  }
}

async function calibrating(page, daemon, device) {
  const tracker = new Tracker(daemon);
  try {
    await page.goto(`${daemon.url}/console/#calibrate`);
    await button(page, "Start").click();
    await captureTargets(page, daemon, tracker, [3, -4, 2, 5, -3, 90, 1, -2, 4]);
    await photograph(page, `calibrate-${device}`);
  } finally {
    tracker.close();
  }
}

const browser = await launch();
for (const [device, options] of Object.entries({
  laptop: LAPTOP,
  phone: { ...PHONE, deviceScaleFactor: 1.5 },
})) {
  for (const session of [withVisitors, calibrating]) {
    const range = '<source name="camera"><range x="640 0" y="0 480"/></source></show>';
    const daemon = new Daemon(tour.replace("</show>", session === calibrating ? range : ROOM));
    await daemon.start();
    const page = await browser.newPage(options);
    page.on("pageerror", console.error);
    try {
      await session(page, daemon, device);
    } finally {
      await page.close();
      await daemon.close();
    }
  }
}
await browser.close();
