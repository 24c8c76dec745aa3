// The show's lidars and cameras: how each is, where a lidar stands, and learning the room again.
import { request, set } from "./changes.js";
import { html, keyed, saying } from "./dom.js";
import { parseNumbers } from "./geometry.js";
import { group } from "./group.js";
import { stagePlane } from "./plane.js";
import { store, textAt } from "./store.js";
import { toast } from "./toast.js";
import { button, card, hint } from "./widgets.js";

/** @import {Point, Sensor} from "./types.js" */

const outlines = () =>
  store.status.sensors.map(({ name, number, path, placed }) => [name, number, path, placed]);

/** @param {Sensor} sensor */
function sensorCard({ name, number, path, placed, remote }) {
  function standing() {
    const now = store.status.sensors.find((sensor) => sensor.number === number);
    if (now?.problem) return `${now.problem}.`;
    const rate = `${Math.round(now?.rate ?? 0)} readings a second.`;
    return placed ? `${rate} Drag and turn it until the walls lie as they do in the room.` : rate;
  }
  async function learn() {
    if (await request("/api/learn", { number })) toast("It is learning the room again.", "good");
  }
  return card(
    name,
    saying(hint(), standing),
    placed && group(`${path}/place`),
    !remote && button("Learn the room again", learn),
  );
}

export function sensorCards() {
  return keyed(html("div", { class: "stack" }), outlines, () => store.status.sensors.map(sensorCard));
}

/** @param {Sensor} sensor */
function handleOf({ name, path }) {
  const address = `${path}/place/at`;
  const at = () => stagePlane.confine(/** @type {Point} */ (parseNumbers(textAt(address) || "0 0")));
  return stagePlane.handle(name, at, (to) => set(address, to.map(Math.round).join(" ")), "target");
}

export function sensorHandles() {
  return keyed(html("div", { class: "layer" }), outlines, () =>
    store.status.sensors.filter(({ placed }) => placed).map(handleOf),
  );
}
