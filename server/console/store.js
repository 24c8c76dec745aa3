// What the page knows of the daemon, and the polling that keeps it so.
import { get, pause, Refusal, repeat } from "./api.js";
import { refresh } from "./dom.js";

/** @import {Part, Point, Status} from "./types.js" */

const STATUS_MS = 100;
/** The tree is the daemon's dearest answer, so it waits for a lull in the changes, though not for ever. */
const LULL_MS = 300;
const STALE_MS = 2000;
const RETRY_MS = 1000;

/** Views are built only once `status` and `tree` have arrived. */
export const store = {
  /** @type {"connecting" | "online" | "offline" | "locked"} */
  link: "connecting",
  status: /** @type {Status} */ ({}),
  tree: /** @type {Part} */ ({}),
  /**
   * Values that are newer than the tree, each until the tree has seen that many changes.
   * @type {Map<string, {text: string, until: number, isPreview?: boolean}>}
   */
  drafts: new Map(),
  /** Why the last value given for each of these addresses was not taken. @type {Map<string, string>} */
  refusals: new Map(),
};

let treeChanges = -1;
let treeTime = -Infinity;
let changeTime = -Infinity;

/** @param {boolean} isUrgent */
async function fetchState(isUrgent) {
  /** @type {Status} */
  const status = await get("/api/status");
  // A restarted daemon counts its changes afresh.
  const isNew = store.link !== "online" || status.started_ms !== store.status.started_ms;
  const now = performance.now();
  if (isNew || status.show.changes !== store.status.show.changes) changeTime = now;
  const isDue = isUrgent || now - changeTime > LULL_MS || now - treeTime > STALE_MS;
  // A tree that was fetched under a live value has that value in it.
  const hasReleased = !isNew && Object.keys(store.status.live).some((address) => !(address in status.live));
  if (isNew || hasReleased || (isDue && status.show.changes !== treeChanges)) {
    store.tree = await get("/scoot");
    treeChanges = status.show.changes;
    treeTime = now;
  }
  for (const [address, draft] of store.drafts)
    if (isNew || draft.until <= treeChanges) store.drafts.delete(address);
  store.status = status;
}

let latest = Promise.resolve();

/**
 * Each waits for the last, so that an old answer never replaces a newer one.
 * @param {boolean} isUrgent
 */
export function sync(isUrgent = true) {
  latest = latest.then(async () => {
    try {
      await fetchState(isUrgent);
      store.link = "online";
    } catch (error) {
      store.link = error instanceof Refusal && error.status === 401 ? "locked" : "offline";
    }
  });
  return latest.then(refresh);
}

export function startPolling() {
  // A hidden page is not kept current, so nothing in it may be used until it has caught up.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    store.link = "connecting";
    refresh();
    sync();
  });
  repeat(STATUS_MS, async () => {
    await sync(false);
    if (store.link !== "online") await pause(RETRY_MS);
  });
}

/** @param {string} address */
export function partAt(address) {
  /** @type {Part | undefined} */
  let part = store.tree;
  for (const name of address.split("/").slice(2)) part = part?.CONTENTS?.[name];
  return part;
}

/** @param {string} address */
export function membersOf(address) {
  return Object.values(partAt(address)?.CONTENTS ?? {});
}

/** @param {string} address */
export function namesIn(address) {
  return membersOf(address).map((part) => part.DESCRIPTION);
}

/**
 * A parameter's value, as the show file would have it.
 * @param {string} address
 */
export function textAt(address) {
  return store.drafts.get(address)?.text ?? store.status.live[address] ?? partAt(address)?.SCOOT.text ?? "";
}

/** @returns {Point} */
export function stageSize() {
  return [store.status.stage.width, store.status.stage.height];
}
