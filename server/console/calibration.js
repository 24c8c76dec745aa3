// One calibration in progress: its targets, the places measured so far, and how well they fit.
import { explain, post } from "./api.js";
import { command } from "./changes.js";
import { centreOf, distance, parsePoints } from "./geometry.js";
import { store } from "./store.js";
import { changeSourceOf, visitorsOf } from "./trackers.js";

/** @import {Fit, Point, Source} from "./types.js" */
/**
 * Plain data, so that it can be kept. `at` is the number of the place whose target is up.
 * @typedef {{tracker: Source, region: number[], places: {to: Point, from?: Point}[], at: number}} Progress
 */

export const MOST_PLACES = 64;
/** In shares of the region: once round it, and then its middle. With nine, a bad one stands out. */
const TARGETS = parsePoints(".1,.1 .5,.1 .9,.1 .9,.5 .9,.9 .5,.9 .1,.9 .1,.5 .5,.5");
const FURTHER_TARGETS = parsePoints(".3,.3 .7,.3 .7,.7 .3,.7");
const STEADYING_TICKS = 30;
/** Nobody walks to the next target faster. */
const WALKING_TICKS = 60;
/** Samples this close, as a share of the size of the tracker's view, differ only by jitter. */
const JITTER_SHARE = 0.03;

/** @type {(region: number[], shares: Point) => Point} */
const within = ([x, y, width, height], [across, down]) => [
  Math.round(x + across * width),
  Math.round(y + down * height),
];

/**
 * @param {Source} tracker
 * @param {number[]} region
 * @returns {Progress}
 */
export function freshProgress(tracker, region) {
  return { tracker, region, places: TARGETS.map((shares) => ({ to: within(region, shares) })), at: 0 };
}

export class Calibration {
  /** Once every place has been captured. @type {Fit | undefined} */
  fit;
  problem = "";
  /** The visitor whom the operator has picked out of several. */
  picked = 0;
  /** @type {{tick: number, visitor: number, sample: Point}[]} */
  #recent = [];
  #capturedTick = -Infinity;

  /** @param {Progress} progress */
  constructor(progress) {
    this.progress = progress;
  }

  /** Undefined when there is nothing left to capture. */
  target() {
    return this.progress.places.at(this.progress.at)?.to;
  }

  candidates() {
    return visitorsOf(this.progress.tracker);
  }

  /** Whoever is to stand on the target, if that is clear. */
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

  /** The samples of all the other places. */
  #others() {
    return this.progress.places.flatMap(({ from }, i) => (from && i !== this.progress.at ? [from] : []));
  }

  /**
   * The tracker's units are unknown, so they are judged by how far apart the places lie.
   * @param {Point} sample
   */
  #jitter(sample) {
    const [first = [0, 0], ...rest] = this.#others();
    const size =
      rest.length > 0 ? Math.max(...rest.map((other) => distance(first, other))) : distance(sample, [0, 0]);
    return JITTER_SHARE * size;
  }

  /**
   * False while the helper is still on another place, as at the second tap of a double one. One place says
   * little of the tracker's units, so time must pass as well.
   */
  canCapture() {
    const sample = this.helper()?.sample;
    const isTooSoon = Math.abs(store.status.tick - this.#capturedTick) < WALKING_TICKS;
    if (this.#others().length === 1 && isTooSoon) return false;
    return Boolean(
      sample &&
      this.target() &&
      this.#others().every((from) => distance(from, sample) > this.#jitter(sample)),
    );
  }

  /** Shows the target on the stage, or takes it away if there is none. */
  aim() {
    return command({ "/scoot/target": this.target() ?? [] });
  }

  /** Takes the mean of the last half second, without the steps that led there. */
  async capture() {
    const latest = this.helper()?.sample;
    if (!latest || !this.canCapture()) return;
    const { places, at } = this.progress;
    const recent = this.#recent
      .map(({ sample }) => sample)
      .filter((sample) => distance(sample, latest) <= this.#jitter(latest));
    places[at].from = centreOf([latest, ...recent]);
    this.#capturedTick = store.status.tick;
    const next = places.findIndex(({ from }) => !from);
    await this.turnTo(next < 0 ? places.length : next);
  }

  /**
   * Shows a place's target. What was captured there stands until it is captured again.
   * @param {number} index
   */
  async turnTo(index) {
    this.progress.at = index;
    await Promise.all([this.#judge(), this.aim()]);
  }

  addPlace() {
    const { places, region } = this.progress;
    places.push({
      to: within(region, FURTHER_TARGETS[(places.length - TARGETS.length) % FURTHER_TARGETS.length]),
    });
    return this.turnTo(places.length - 1);
  }

  /**
   * A place whose target has moved has to be captured anew.
   * @param {Point} to
   */
  moveTarget([x, y]) {
    this.progress.places[this.progress.at] = { to: [Math.round(x), Math.round(y)] };
    this.fit = undefined;
  }

  async #judge() {
    const { places, region } = this.progress;
    [this.fit, this.problem] = [undefined, ""];
    if (!places.every(({ from }) => from)) return;
    try {
      this.fit = await post("/api/fit", { places, region });
    } catch (error) {
      this.problem = explain(error);
    }
  }

  /** Resolves to whether the show took it. */
  async apply() {
    if (!this.fit?.trusted) return false;
    const spell = (/** @type {number[]} */ point = []) =>
      point.map((value) => +value.toPrecision(7)).join(" ");
    return changeSourceOf(this.progress.tracker, (source) => ({
      "/scoot/remove": [{ path: `${source}/range` }, { path: `${source}/points` }],
      "/scoot/add": this.progress.places.map(({ from, to }) => ({
        in: `${source}/points`,
        from: spell(from),
        to: spell(to),
      })),
    }));
  }
}
