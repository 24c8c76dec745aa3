// Paints the daemon's sketch of the scene. The context is scaled to the stage's pixels.

/** @import {Batch, Sketch} from "./types.js" */

/** x, y, size, red, green, blue, alpha. With an image, the angle and the frame follow. */
const STRIDE = 7;

/** By their ids. One that is on its way is undefined. @type {Map<string, ImageBitmap | undefined>} */
const images = new Map();
const scrap = document.createElement("canvas");

/** @param {string} id */
async function fetchImage(id) {
  images.set(id, undefined);
  try {
    const bytes = await (await fetch(`/api/image?${id}`)).arrayBuffer();
    images.set(
      id,
      await createImageBitmap(
        new ImageData(new Uint8ClampedArray(bytes, 4), new DataView(bytes).getUint32(0)),
      ),
    );
  } catch {
    images.delete(id);
  }
}

/**
 * The daemon cannot see into a film.
 * @param {CanvasRenderingContext2D} context
 * @param {number} width
 * @param {number} height
 */
function paintFilm(context, width, height) {
  const side = Math.min(width, height) / 6;
  context.fillStyle = "#2a3040";
  context.fillRect(-width / 2, -height / 2, width, height);
  context.fillStyle = "#aab2c8";
  context.fill(new Path2D(`M ${-side / 2} ${-side} L ${side} 0 L ${-side / 2} ${side}`));
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Batch} batch
 */
function paintImages(
  context,
  { points, image: id = "", film, aspect = 1, frames: [across, down] = [1, 1], picture },
) {
  if (!film && !images.has(id)) fetchImage(id);
  const image = images.get(id);
  for (let at = 0; at < points.length; at += STRIDE + 2) {
    const [x, y, width, , , , alpha, degrees, frame] = points.slice(at, at + STRIDE + 2);
    const height = width * aspect;
    context.save();
    context.globalAlpha *= alpha / 255;
    context.translate(x, y);
    context.rotate((degrees * Math.PI) / 180);
    if (film) paintFilm(context, width, height);
    if (image) {
      const [wide, tall] = picture ? [width / picture[2], height / picture[3]] : [1 / across, 1 / down];
      const [left, top] = picture
        ? [(1 - wide) / 2, (1 - tall) / 2]
        : [(frame % across) * wide, Math.floor(frame / across) * tall];
      context.drawImage(
        image,
        left * image.width,
        top * image.height,
        wide * image.width,
        tall * image.height,
        -width / 2,
        -height / 2,
        width,
        height,
      );
    }
    context.restore();
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Batch} batch
 */
function paintField(context, { colors = "", run, picture: [x, y, width, height] = [0, 0, 0, 0] }) {
  const bytes = new Uint8ClampedArray(colors.length / 2).map((_, i) =>
    parseInt(colors.slice(2 * i, 2 * i + 2), 16),
  );
  const cells = new ImageData(bytes, run);
  Object.assign(scrap, { width: cells.width, height: cells.height });
  scrap.getContext("2d")?.putImageData(cells, 0, 0);
  context.drawImage(scrap, x, y, width, height);
}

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
 * It takes one colour, from its middle.
 * @param {CanvasRenderingContext2D} context
 * @param {number[]} points
 * @param {boolean} isFill
 */
function paintRun(context, points, isFill) {
  const run = points.length / STRIDE;
  const half = run >> 1;
  if (run < 2) return;
  context.beginPath();
  for (let i = 0; i < run; i++) {
    // Both sides of a fill run the same way, so the second is walked backwards.
    const at = STRIDE * (isFill && i >= half ? run - 1 - (i - half) : i);
    context.lineTo(points[at], points[at + 1]);
  }
  const middle = STRIDE * (isFill ? half >> 1 : half);
  context.fillStyle = context.strokeStyle = colorAt(points, middle);
  context.lineWidth = Math.max(points[middle + 2], 1);
  if (isFill) context.fill();
  else context.stroke();
}

/**
 * A strip may be many lines, with unseen points between them.
 * @param {CanvasRenderingContext2D} context
 * @param {Batch} batch
 */
function paintRuns(context, { points, run, shape }) {
  for (let first = 0, at = 0; run > 0 && at < points.length; at += STRIDE) {
    const isUnseen = shape === "strips" && points[at + STRIDE - 1] === 0;
    if (!isUnseen && (at / STRIDE + 1) % run !== 0) continue;
    paintRun(context, points.slice(first, isUnseen ? at : at + STRIDE), shape === "fills");
    first = at + STRIDE;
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
    if (batch.image) paintImages(context, batch);
    else if (batch.shape === "field") paintField(context, batch);
    else (batch.shape === "sprites" ? paintSprites : paintRuns)(context, batch);
  }
  for (const id of images.keys()) if (sketch.batches.every(({ image }) => image !== id)) images.delete(id);
  context.restore();
}
