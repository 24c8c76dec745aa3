// The trackers that are sending, and their places in the show.
import { command } from "./changes.js";
import { namesIn, store } from "./store.js";
import { freeName } from "./widgets.js";

/** @import {Source} from "./types.js" */

/** One for each name, since senders that share a name share their settings. */
export function trackers() {
  const senders = store.status.sources.filter(
    ({ dialect }) => dialect !== "pointer" && dialect !== "unknown",
  );
  return [...new Map(senders.map((sender) => [sender.name, sender])).values()];
}

/**
 * What a <source> must say to apply to a tracker that has none. Its address may change, so that is named only
 * where the dialect cannot tell it from another.
 * @param {Source} tracker
 * @returns {{from?: string, dialect: string}}
 */
function matchFor({ address, dialect }) {
  const rivals = trackers().filter((other) => !other.path && other.dialect === dialect);
  const from = address.replace(/:\d+$/, "").replace(/^\[|\]$/g, "");
  return rivals.length > 1 ? { from, dialect } : { dialect };
}

/**
 * The address of a tracker's <source>, which is added if it has none. Undefined if that is refused.
 * @param {Source} tracker
 */
export async function sourceFor(tracker) {
  const path = (trackers().find(({ name }) => name === tracker.name) ?? tracker).path;
  if (path) return path;
  const name = freeName("tracker", namesIn("/scoot/sources"));
  const match = matchFor(tracker);
  // Naming one host shuts out the others, so they get sources too.
  const others = match.from ? trackers().filter((other) => !other.path) : [];
  const matches = new Map(others.map(matchFor).map((other) => [JSON.stringify(other), other]));
  matches.delete(JSON.stringify(match));
  const sources = [{ name, ...match }, ...matches.values()];
  const isAdded = await command({
    "/scoot/add": sources.map((source) => ({ in: "/scoot/sources", ...source })),
  });
  return isAdded ? `/scoot/sources/${name}` : undefined;
}
