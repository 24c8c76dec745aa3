// The live view: the scene, with the visitors and their trails on top.
import { get, repeat } from "./api.js";
import { html, live } from "./dom.js";
import { stagePlane } from "./plane.js";
import { paintSketch } from "./sketch.js";
import { stageSize, store } from "./store.js";

/** @import {Point, Sketch} from "./types.js" */

const VIEW_MS = 100;
const TRAIL_POINTS = 25;

/** @type {Map<number, Point[]>} */
let trails = new Map();

function extendTrails() {
  trails = new Map(
    store.status.nodes.map(({ visitor, x, y }) => [
      visitor,
      [...(trails.get(visitor) ?? []).slice(1 - TRAIL_POINTS), stagePlane.confine([x, y])],
    ]),
  );
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} unit One CSS pixel, in the stage's.
 */
function paintVisitors(context, unit) {
  context.font = `600 ${11 * unit}px system-ui, sans-serif`;
  context.lineCap = context.lineJoin = "round";
  for (const [visitor, trail] of trails) {
    context.lineWidth = 2 * unit;
    for (let i = 1; i < trail.length; i++) {
      context.strokeStyle = `rgb(255 255 255 / ${(0.7 * i) / trail.length})`;
      context.beginPath();
      context.lineTo(...trail[i - 1]);
      context.lineTo(...trail[i]);
      context.stroke();
    }
    const [x, y] = trail[trail.length - 1];
    context.fillStyle = "#fff";
    context.strokeStyle = "#000b";
    context.lineWidth = 3 * unit;
    context.beginPath();
    context.arc(x, y, 5 * unit, 0, 2 * Math.PI);
    context.stroke();
    context.fill();
    context.strokeText(`${visitor}`, x + 8 * unit, y - 6 * unit);
    context.fillText(`${visitor}`, x + 8 * unit, y - 6 * unit);
  }
}

/**
 * What the sensors see: a lidar's echoes, and people's bodies.
 * @param {CanvasRenderingContext2D} context
 * @param {number} unit
 */
function paintSightings(context, unit) {
  const echoes = store.status.sensors.flatMap(({ points }) => points);
  const joints = store.status.nodes.flatMap((node) => Object.values(node.joints ?? {}));
  context.fillStyle = context.strokeStyle = "#5cf2a6";
  context.lineWidth = 1.5 * unit;
  for (const [x, y] of [...echoes, ...joints])
    context.fillRect(x - 1.5 * unit, y - 1.5 * unit, 3 * unit, 3 * unit);
  for (const { outline = [] } of store.status.nodes) {
    context.beginPath();
    for (const point of outline) context.lineTo(...point);
    context.closePath();
    context.stroke();
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Sketch} sketch
 */
function paint(canvas, sketch) {
  const [width, height] = stageSize();
  const context = canvas.getContext("2d");
  if (!context || canvas.clientWidth === 0) return;
  const density = Math.min(devicePixelRatio, 2);
  canvas.width = Math.round(canvas.clientWidth * density);
  canvas.height = Math.round(canvas.clientHeight * density);
  context.scale(canvas.width / width, canvas.height / height);
  context.fillStyle = sketch.background;
  context.fillRect(0, 0, width, height);
  paintSketch(context, sketch);
  // While the operator draws on it, the scene is only a backdrop.
  const brightness = sketch.brightness * (canvas.closest(".dimmed") ? 0.3 : 1);
  context.fillStyle = `rgb(0 0 0 / ${1 - brightness})`;
  context.fillRect(0, 0, width, height);
  paintSightings(context, width / canvas.clientWidth);
  paintVisitors(context, width / canvas.clientWidth);
}

/** @param {Element} overlay */
export function createStage(overlay) {
  const canvas = html("canvas", { role: "img", "aria-label": "The stage, live" });
  let isInView = true;
  new IntersectionObserver((entries) => (isInView = entries[entries.length - 1].isIntersecting)).observe(
    canvas,
  );
  repeat(VIEW_MS, async () => {
    if (!isInView || store.link !== "online") return;
    // The status poll reports a lost daemon.
    const sketch = await get("/api/view").catch(() => undefined);
    extendTrails();
    if (sketch) paint(canvas, sketch);
  });
  return live(html("div", { class: "plane stage" }, canvas, overlay), (stage) => {
    const [width, height] = stageSize();
    stage.style.setProperty("--aspect", `${width / height}`);
  });
}
