// The trackers that are sending, and their places in the show.
import { command } from "./changes.js";
import { namesIn, store } from "./store.js";
import { freeName } from "./widgets.js";

/** @import {Source} from "./types.js" */

/** @type {(a: Source, b: Source) => boolean} */
const isSame = (a, b) => a.name === b.name && a.dialect === b.dialect && hostOf(a) === hostOf(b);

/** @param {Source} tracker */
function hostOf({ address }) {
  return address.replace(/:\d+$/, "").replace(/^\[|\]$/g, "");
}

/** One for each that a <source> could tell from the rest, with a `label` that does so too. */
export function trackers() {
  const all = store.status.sources
    .filter(({ dialect }) => dialect !== "pointer" && dialect !== "unknown")
    .filter((sender, i, senders) => senders.findIndex((other) => isSame(sender, other)) === i);
  return all.map((tracker) => {
    const { name, dialect } = tracker;
    const isOnly = all.filter((other) => other.name === name).length === 1;
    const details = name === hostOf(tracker) ? dialect : `${dialect}, ${hostOf(tracker)}`;
    return { ...tracker, label: isOnly ? name : `${name} (${details})` };
  });
}

/**
 * Those that the same <source>, or none, applies to.
 * @param {Source} tracker
 */
function fellowsOf(tracker) {
  return trackers().filter((other) => other.path === tracker.path && !isSame(other, tracker));
}

/**
 * What a <source> of its own must say. Its address may change, so that is named only where the dialect cannot
 * tell it from another.
 * @param {Source} tracker
 * @returns {{from?: string, dialect: string}}
 */
function matchFor(tracker) {
  const { dialect } = tracker;
  const from = hostOf(tracker);
  // A source that they share may name their host, and would then outrank one that names only a dialect.
  const isRival = (/** @type {Source} */ other) =>
    other.dialect === dialect || (other.path && hostOf(other) === from);
  return fellowsOf(tracker).some(isRival) ? { from, dialect } : { dialect };
}

/**
 * The address of a tracker's <source>, which is added if it has none or shares one. Undefined if that is refused.
 * @param {Source} known
 */
export async function sourceFor(known) {
  const tracker = trackers().find((other) => isSame(other, known)) ?? known;
  // A console cannot give a new source the maps or the port of the old one.
  const mustStay = tracker.dialect === "mapped" || tracker.own_port;
  if (tracker.path && (mustStay || fellowsOf(tracker).length === 0)) return tracker.path;
  const name = freeName("tracker", namesIn("/scoot/sources"));
  const match = matchFor(tracker);
  // Naming one host shuts out those that have no source, so they get one too.
  const others = match.from && !tracker.path ? fellowsOf(tracker) : [];
  const matches = new Map(others.map(matchFor).map((other) => [JSON.stringify(other), other]));
  const sources = [{ name, ...match }, ...matches.values()];
  const isAdded = await command({
    "/scoot/add": sources.map((source) => ({ in: "/scoot/sources", ...source })),
  });
  return isAdded ? `/scoot/sources/${name}` : undefined;
}
