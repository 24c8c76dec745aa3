// One calibration in progress: the target, the places measured so far, and how well they fit.
import { explain, post } from "./api.js";
import { command } from "./changes.js";
import { centreOf, parsePoints } from "./geometry.js";
import { stageSize, store } from "./store.js";
import { sourceFor, trackers } from "./trackers.js";

/** @import {Point, Source} from "./types.js" */

export const LEAST_PLACES = 4;
export const MOST_PLACES = 64;
/** In shares of the stage. The corners come first, because far-apart places fit best. */
const TARGETS = parsePoints(".15,.15 .85,.15 .85,.85 .15,.85 .5,.5 .5,.15 .85,.5 .5,.85 .15,.5");
const STEADYING_TICKS = 30;
/** Samples farther apart than this share of the way from the previous place are walking, not jitter. */
const STEADY_SHARE = 0.03;

export class Calibration {
  /** @type {{from: Point, to: Point}[]} */
  places = [];
  /** For each place, once there are enough. @type {number[]} */
  errorsPx = [];
  problem = "";
  /** @type {Point} */
  target = [0, 0];
  /** The visitor whom the operator has picked out of several. */
  picked = 0;
  /** @type {{tick: number, visitor: number, sample: Point}[]} */
  #recent = [];

  /** @param {Source} tracker */
  constructor(tracker) {
    this.tracker = tracker;
  }

  candidates() {
    return store.status.nodes.filter(({ source, sample }) => source === this.tracker.name && sample);
  }

  /** Whoever is on the target, if that is clear. */
  helper() {
    const all = this.candidates();
    return all.length === 1 ? all[0] : all.find(({ visitor }) => visitor === this.picked);
  }

  /** Call with each new status. */
  observe() {
    const { tick } = store.status;
    const helper = this.helper();
    this.#recent = this.#recent.filter(
      (seen) =>
        seen.visitor === helper?.visitor &&
        seen.tick !== tick &&
        Math.abs(tick - seen.tick) < STEADYING_TICKS,
    );
    if (helper?.sample) this.#recent.push({ tick, visitor: helper.visitor, sample: helper.sample });
  }

  /**
   * The mean of the last half second, which evens out jitter. The tracker's units are unknown, so steps
   * towards the target are told from jitter by the distance from the previous place.
   * @param {Point} latest
   */
  #steadied(latest) {
    const distance = (/** @type {Point} */ [x, y]) => Math.hypot(x - latest[0], y - latest[1]);
    const previous = this.places.at(-1)?.from;
    const limit = previous ? STEADY_SHARE * distance(previous) : 0;
    return centreOf([
      latest,
      ...this.#recent.map(({ sample }) => sample).filter((at) => distance(at) <= limit),
    ]);
  }

  /** @param {Point} target */
  aim(target) {
    this.target = [Math.round(target[0]), Math.round(target[1])];
    return command({ "/scoot/target": this.target });
  }

  aimAtNext() {
    const [width, height] = stageSize();
    const [x, y] = TARGETS[this.places.length % TARGETS.length];
    return this.aim([x * width, y * height]);
  }

  async capture() {
    const sample = this.helper()?.sample;
    if (!sample) return;
    this.places.push({ from: this.#steadied(sample), to: this.target });
    await Promise.all([this.#fit(), this.aimAtNext()]);
  }

  /**
   * Forgets a place, and shows its target again.
   * @param {number} index
   */
  async redo(index) {
    const [place] = this.places.splice(index, 1);
    await Promise.all([this.#fit(), this.aim(place.to)]);
  }

  async #fit() {
    [this.errorsPx, this.problem] = [[], ""];
    if (this.places.length < LEAST_PLACES) return;
    try {
      this.errorsPx = (await post("/api/fit", this.places)).errors_px;
    } catch (error) {
      this.problem = explain(error);
    }
  }

  /** Resolves to whether the show took it. */
  async apply() {
    const source = await sourceFor(this.tracker);
    if (!source) return false;
    // A new source renames its tracker, which matters if the points are refused and the work goes on.
    this.tracker = trackers().find(({ path }) => path === source) ?? this.tracker;
    const spell = (/** @type {Point} */ point) => point.map((value) => +value.toPrecision(7)).join(" ");
    return command({
      "/scoot/remove": [{ path: `${source}/range` }, { path: `${source}/points` }],
      "/scoot/add": this.places.map(({ from, to }) => ({
        in: `${source}/points`,
        from: spell(from),
        to: spell(to),
      })),
    });
  }
}
