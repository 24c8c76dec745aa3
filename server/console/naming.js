// Renaming a part of the show.
import { command } from "./changes.js";
import { html } from "./dom.js";
import { entry, refusalAt, refuser } from "./entry.js";
import { partAt, store } from "./store.js";
import { field } from "./widgets.js";

/**
 * @param {string} address
 * @param {(name: string) => void} onRenamed
 * @param {() => boolean} isWanted Asked first.
 */
export function nameField(address, onRenamed, isWanted = () => true) {
  const key = `${address}/name`;
  const current = () => partAt(address)?.SCOOT.name ?? "";
  async function rename(/** @type {string} */ name) {
    store.refusals.delete(key);
    if (name === current() || !isWanted()) return;
    if (await command({ "/scoot/rename": [address, name] }, refuser(key))) onRenamed(name);
  }
  return html("div", {}, field("Rename", entry({}, current, rename)), refusalAt(key));
}
