// Sends the operator's changes, at a rate that the daemon does not notice.
import { explain, pause, post } from "./api.js";
import { refresh } from "./dom.js";
import { store, sync } from "./store.js";
import { toast } from "./toast.js";

const GAP_MS = 100;

/**
 * Addresses whose drafts have yet to be sent, each with what to do about a refusal.
 * @type {Map<string, (why: string) => void>}
 */
const waiting = new Map();
/** @type {Promise<void> | undefined} */
let sending;

/** One request each, so that a refused value does not take others with it. */
async function sendWaiting() {
  for (const [address, onRefusal] of waiting) {
    waiting.delete(address);
    const draft = store.drafts.get(address);
    if (!draft) continue;
    try {
      draft.until = (await post("/api/control", { [address]: draft.text })).changes;
    } catch (error) {
      draft.until = 0;
      if (!waiting.has(address)) onRefusal(explain(error));
    }
    await pause(GAP_MS);
  }
  sending = undefined;
}

/**
 * Shows a value in the page without sending it.
 * @param {string} address
 * @param {string} text
 */
export function preview(address, text) {
  store.drafts.set(address, { text, until: Infinity, isPreview: true });
  refresh();
}

/**
 * Forgets a value that was only previewed, unless it is set first.
 * @param {string} address
 */
export function discardPreview(address) {
  setTimeout(() => store.drafts.get(address)?.isPreview && store.drafts.delete(address), GAP_MS);
}

/**
 * Sets a parameter. Of values that come in quick succession, only the latest is sent.
 * @param {string} address
 * @param {string} text
 * @param {(why: string) => void} onRefusal
 */
export function set(address, text, onRefusal = toast) {
  store.drafts.set(address, { text, until: Infinity });
  store.refusals.delete(address);
  refresh();
  waiting.set(address, onRefusal);
  sending ??= Promise.resolve().then(sendWaiting);
}

/**
 * Posts after any values that are waiting, and resolves to whether it was accepted.
 * @param {string} path
 * @param {unknown} [body]
 * @param {(why: string) => void} onRefusal
 */
export async function request(path, body, onRefusal = toast) {
  await sending;
  try {
    await post(path, body);
  } catch (error) {
    onRefusal(explain(error));
    return false;
  }
  await sync();
  return true;
}

/**
 * @param {Record<string, unknown>} messages All take effect, or none.
 * @param {(why: string) => void} [onRefusal]
 */
export function command(messages, onRefusal) {
  return request("/api/control", messages, onRefusal);
}
