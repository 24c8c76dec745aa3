// The trackers that are sending, and their places in the show.
import { command } from "./changes.js";
import { namesIn, partAt, store } from "./store.js";
import { freeName } from "./widgets.js";

/** @import {Source} from "./types.js" */

/** @typedef {Pick<Source, "name" | "dialect" | "address">} Sender */

/** @type {(a: Sender, b: Sender) => boolean} */
const isSame = (a, b) => a.name === b.name && a.dialect === b.dialect && hostOf(a) === hostOf(b);

/** @param {Sender} tracker */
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

/** @param {Source} tracker */
export function visitorsOf(tracker) {
  return store.status.nodes.filter(
    ({ source: name, dialect, address }) => dialect && address && isSame({ name, dialect, address }, tracker),
  );
}

/**
 * Those that the same <source>, or none, applies to.
 * @param {Source} tracker
 */
function fellowsOf(tracker) {
  return trackers().filter((other) => other.path === tracker.path && !isSame(other, tracker));
}

/**
 * Changes a <source> that applies to this tracker alone, now and when others come. One that is shared becomes its
 * own, with all its settings, and the others are left a copy. Resolves to whether the show took it.
 * @param {Source} known
 * @param {(source: string) => Record<string, unknown>} messagesFor
 */
export async function changeSourceOf(known, messagesFor) {
  const tracker = trackers().find((other) => isSame(other, known)) ?? known;
  const { path, dialect } = tracker;
  const isAlone = fellowsOf(tracker).length === 0;
  if (path && (tracker.dialled || (isAlone && (tracker.own_host || tracker.own_port))))
    return command(messagesFor(path));
  const name = path && partAt(path)?.SCOOT.name ? undefined : freeName("tracker", namesIn("/scoot/sources"));
  const claim = { "/scoot/claim": { path: path ?? "/scoot/sources", name, from: hostOf(tracker), dialect } };
  if (path) return command({ ...claim, ...messagesFor(path) });
  return (await command(claim)) && command(messagesFor(`/scoot/sources/${name}`));
}
