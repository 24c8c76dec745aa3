// Whether all is well, and who is connected.
import { areaOutlines } from "./areas.js";
import { html, keyed, saying, shownIf } from "./dom.js";
import { equipmentCards } from "./equipment.js";
import { historyCard } from "./history.js";
import { reportCard } from "./report.js";
import { store } from "./store.js";
import { wallCard } from "./wall.js";
import { card, hint, lineList, plural } from "./widgets.js";

/** @import {Line, Renderer, Source, View} from "./types.js" */

function healthCard() {
  const sentence = (/** @type {string} */ tone) => (/** @type {string} */ text) =>
    html("li", { class: tone }, text);
  const body = keyed(
    html("div"),
    () => store.status.health,
    ({ ok, reasons, notes }) => [
      html("p", { class: `verdict ${ok ? "good" : "warn"}` }, ok ? "All is well" : "Needs attention"),
      html("ul", { class: "reasons" }, ...reasons.map(sentence("warn")), ...notes.map(sentence("quiet"))),
    ],
  );
  return card("Health", body);
}

/**
 * @param {Source} source
 * @returns {Line}
 */
function sourceLine(source) {
  const refused = Object.values(source.rejections).reduce((sum, count) => sum + count, 0);
  const isSilent = source.silent_s > 2 && !source.connected;
  const details = [source.dialect, source.calls_itself, source.address, refused && `${refused} refused`];
  return {
    name: source.name,
    detail: details.filter(Boolean).join(" · "),
    figure: isSilent
      ? `silent ${Math.round(source.silent_s)} s`
      : `${plural(source.points, "point")} · ${source.rate}/s`,
    tone: isSilent ? "warn" : "good",
  };
}

/**
 * @param {Renderer} renderer
 * @returns {Line}
 */
function rendererLine({
  audible,
  backend,
  screen,
  display,
  connector,
  place,
  width,
  height,
  address,
  fps,
  lag_ms: lag,
}) {
  return {
    name: screen || "Whole stage",
    detail: [display, connector || place, width && `${width}×${height}`, backend, audible && "sound", address]
      .filter(Boolean)
      .join(" · "),
    figure: `${Math.round(fps)} fps · lag ${Math.round(lag)} ms`,
    tone: fps > 0 ? "good" : "quiet",
  };
}

/**
 * @param {{to: string, address: string | null}} send
 * @returns {Line}
 */
function sendLine({ to, address }) {
  return { name: to, detail: "", figure: address ?? "not found", tone: address ? "good" : "warn" };
}

/**
 * @param {string} title
 * @param {() => Line[]} lines
 * @param {string} ifNone
 */
function listCard(title, lines, ifNone) {
  return card(title, lineList(lines, ifNone));
}

function figures() {
  const megabytes = (/** @type {number} */ bytes) => `${(bytes / 1e6).toFixed(1)} MB`;
  /** @type {Record<string, () => string>} */
  const all = {
    "Here now": () => `${store.status.nodes.length}`,
    Scene: () => store.status.scene,
    Tick: () => `${store.status.timing.tick_ms.toFixed(1)} ms`,
    Recorded: () =>
      store.status.recording
        ? megabytes(store.status.recording.bytes + store.status.recording.asset_bytes)
        : "off",
  };
  const figure = (/** @type {string} */ name) =>
    html("div", {}, html("dt", {}, name), saying(html("dd"), all[name]));
  return html("dl", { class: "figures" }, ...Object.keys(all).map(figure));
}

/** @returns {View} */
export function statusView() {
  return {
    overlay: [areaOutlines((area) => area.kind === "zone")],
    below: [figures(), historyCard(), reportCard(), hint(`Scoot ${store.status.version}`)],
    panel: [
      healthCard(),
      wallCard(),
      ...equipmentCards(),
      listCard("Sources", () => store.status.sources.map(sourceLine), "No tracker is sending."),
      listCard("Renderers", () => store.status.renderers.map(rendererLine), "None is connected."),
      shownIf(
        listCard("Sends", () => store.status.sends.map(sendLine), ""),
        () => store.status.sends.length,
      ),
    ],
  };
}
