// Each script's cost, and why it has stopped.
import { shownIf } from "./dom.js";
import { store } from "./store.js";
import { card, lineList } from "./widgets.js";

/** @import {Line, Script} from "./types.js" */

/**
 * @param {Script} script
 * @returns {Line}
 */
function scriptLine({ scene, file, state, ms, bytes, problem }) {
  return {
    name: file,
    detail: problem || `in ${scene} · ${(bytes / 1e6).toFixed(1)} MB`,
    figure: state === "running" ? `${ms.toFixed(2)} ms` : state,
    tone: problem ? "bad" : state === "running" ? "good" : "quiet",
  };
}

export function scriptsCard() {
  const lines = lineList(() => store.status.scripts.map(scriptLine), "");
  return shownIf(card("Scripts", lines), () => store.status.scripts.length);
}
