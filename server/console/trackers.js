// The trackers that are sending, and their places in the show.
import { command } from "./changes.js";
import { namesIn, partAt, store } from "./store.js";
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
 * The address of a <source> that applies to this tracker alone, now and when others come. One that is shared
 * becomes its own, with all its settings, and the others are left a copy. Undefined if that is refused.
 * @param {Source} known
 */
export async function sourceFor(known) {
  const tracker = trackers().find((other) => isSame(other, known)) ?? known;
  const { path, dialect } = tracker;
  const isAlone = fellowsOf(tracker).length === 0;
  if (path && (tracker.dialled || (isAlone && (tracker.own_host || tracker.own_port)))) return path;
  const isNamed = path && partAt(path)?.SCOOT.name;
  const name = isNamed ? undefined : freeName("tracker", namesIn("/scoot/sources"));
  const isClaimed = await command({
    // An earlier calibration was this tracker's, and is no use to one that comes later.
    ...(path && isAlone && { "/scoot/remove": `${path}/points` }),
    "/scoot/claim": {
      path: path ?? "/scoot/sources",
      name,
      from: hostOf(tracker),
      dialect: dialect === "mapped" ? undefined : dialect,
    },
  });
  if (!isClaimed) return undefined;
  return isNamed ? path : `/scoot/sources/${name}`;
}
