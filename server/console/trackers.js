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
 * The address of a tracker's <source>, which is added if it has none. Undefined if that is refused.
 * @param {Source} tracker
 */
export async function sourceFor(tracker) {
  const path = (trackers().find(({ name }) => name === tracker.name) ?? tracker).path;
  if (path) return path;
  const name = freeName("tracker", namesIn("/scoot/sources"));
  const from = tracker.address.replace(/:\d+$/, "").replace(/^\[|\]$/g, "");
  // Its address may change, so it is named only where the dialect cannot tell it from another tracker.
  const rivals = trackers().filter((other) => !other.path && other.dialect === tracker.dialect);
  const match = rivals.length > 1 ? { from } : { dialect: tracker.dialect };
  const isAdded = await command({ "/scoot/add": [{ in: "/scoot/sources", name, ...match }] });
  return isAdded ? `/scoot/sources/${name}` : undefined;
}
