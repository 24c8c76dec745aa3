// Paints the daemon's sketch of the scene. The context is scaled to the stage's pixels.

/** @import {Batch, Sketch} from "./types.js" */

/** x, y, size, red, green, blue, alpha */
const STRIDE = 7;

/**
 * @param {number[]} points
 * @param {number} at
 * @param {number} opacity
 */
function colorAt(points, at, opacity = 1) {
  return `rgb(${points[at + 3]} ${points[at + 4]} ${points[at + 5]} / ${(opacity * points[at + 6]) / 255})`;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Batch} batch
 */
function paintSprites(context, { points, brush }) {
  const onePixel = 1 / context.getTransform().a;
  for (let at = 0; at < points.length; at += STRIDE) {
    const [x, y, radius] = [points[at], points[at + 1], Math.max(points[at + 2], onePixel) / 2];
    // A gradient is slow, and lost on a small dot.
    if (brush === "glow" && radius > 8 * onePixel) {
      const glow = context.createRadialGradient(x, y, 0, x, y, radius);
      for (const share of [0, 0.25, 0.5, 0.75, 1])
        glow.addColorStop(share, colorAt(points, at, (1 - share) ** 2));
      context.fillStyle = glow;
    } else {
      context.fillStyle = colorAt(points, at, brush === "glow" ? 0.6 : 1);
    }
    if (brush === "square" || radius < onePixel) {
      context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
    } else {
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      context.fill();
    }
  }
}

/**
 * Each line or outline takes one colour, from its middle.
 * @param {CanvasRenderingContext2D} context
 * @param {Batch} batch
 */
function paintRuns(context, { points, run, shape }) {
  const half = run >> 1;
  for (let first = 0; run > 0 && first < points.length; first += run * STRIDE) {
    context.beginPath();
    for (let i = 0; i < run; i++) {
      // Both sides of a fill run the same way, so the second is walked backwards.
      const at = first + STRIDE * (shape === "fills" && i >= half ? run - 1 - (i - half) : i);
      context.lineTo(points[at], points[at + 1]);
    }
    const middle = first + STRIDE * (shape === "fills" ? half >> 1 : half);
    context.fillStyle = context.strokeStyle = colorAt(points, middle);
    context.lineWidth = Math.max(points[middle + 2], 1);
    if (shape === "fills") context.fill();
    else context.stroke();
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Sketch} sketch
 */
export function paintSketch(context, sketch) {
  context.save();
  for (const batch of sketch.batches) {
    context.globalCompositeOperation = batch.add ? "lighter" : "source-over";
    (batch.shape === "sprites" ? paintSprites : paintRuns)(context, batch);
  }
  context.restore();
}
