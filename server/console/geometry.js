// Points, and their spelling in the show file.

/** @import {Point} from "./types.js" */

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/** @param {string} text */
export function parseNumbers(text) {
  return (text.match(/[^\s,]+/g) ?? []).map(Number);
}

/**
 * @param {string} text
 * @returns {Point[]}
 */
export function parsePoints(text) {
  const numbers = parseNumbers(text);
  return Array.from({ length: numbers.length >> 1 }, (_, i) => [numbers[2 * i], numbers[2 * i + 1]]);
}

/**
 * @param {Point[]} points
 * @param {number} decimals
 */
export function formatPoints(points, decimals = 0) {
  return points.map((point) => point.map((value) => +value.toFixed(decimals)).join(",")).join(" ");
}

/**
 * @param {number[]} box x, y, width and height.
 * @returns {Point[]}
 */
export function cornersOf([x, y, width, height]) {
  return [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
  ];
}

/**
 * @param {Point[]} points
 * @returns {Point}
 */
export function centreOf(points) {
  const mean = (/** @type {number} */ axis) =>
    points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return [mean(0), mean(1)];
}

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * @param {Point[]} points
 * @returns {number[]} x, y, width and height.
 */
export function boxAround(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return [x, y, Math.max(...xs) - x, Math.max(...ys) - y];
}

/**
 * The perspective map that takes the unit square to four corners.
 * @param {Point[]} corners
 * @returns {(u: number, v: number) => Point}
 */
export function perspective([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]) {
  const [skewX, skewY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2) || 1;
  const g = (skewX * (y3 - y2) - (x3 - x2) * skewY) / area;
  const h = ((x1 - x2) * skewY - skewX * (y1 - y2)) / area;
  return (u, v) => {
    const w = g * u + h * v + 1 || 1;
    return [
      ((x1 - x0 + g * x1) * u + (x3 - x0 + h * x3) * v + x0) / w,
      ((y1 - y0 + g * y1) * u + (y3 - y0 + h * y3) * v + y0) / w,
    ];
  };
}
