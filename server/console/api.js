// Requests to the daemon.

const PATIENCE_MS = 4000;

/** The daemon answered, and said no. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} why
   */
  constructor(status, why) {
    super(why);
    this.status = status;
  }
}

/**
 * @param {string} path
 * @param {RequestInit} options
 * @returns {Promise<any>}
 */
export async function get(path, options = {}) {
  const response = await fetch(path, { signal: AbortSignal.timeout(PATIENCE_MS), ...options });
  if (response.ok) return response.json();
  const answer = await response.json().catch(() => ({}));
  throw new Refusal(response.status, answer.error ?? `The daemon answered ${response.status}.`);
}

/**
 * It is sent even while the page closes, so that no target is left on the stage.
 * @param {string} path
 * @param {unknown} body
 */
export function post(path, body = {}) {
  return get(path, { method: "POST", body: JSON.stringify(body), keepalive: true });
}

/**
 * As a sentence, and without the element that the daemon names for somebody who has the file before them.
 * @param {unknown} error
 */
export function explain(error) {
  if (!(error instanceof Refusal)) return "The daemon did not answer.";
  const text = error.message.replace(/^<[^>]*>: /, "").replace(/^the (\w+) on line \d+/, "another $1");
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
}

/** @param {number} ms */
export function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/**
 * Runs a job over and over: never two at once, and not while the page is hidden.
 * @param {number} periodMs
 * @param {() => Promise<unknown>} job
 */
export async function repeat(periodMs, job) {
  for (;;) await Promise.all([pause(periodMs), document.hidden || job().catch(reportError)]);
}
