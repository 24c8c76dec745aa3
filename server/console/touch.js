// A finger on the stage is a visitor, once the operator has asked for that.
import { pause, post } from "./api.js";
import { html, shownIf } from "./dom.js";
import { stagePlane } from "./plane.js";
import { stageSize } from "./store.js";
import { button } from "./widgets.js";

const SEND_MS = 50;

let isEnabled = false;
/** In shares of the stage; empty once the finger has lifted. @type {number[]} */
let finger = [];
let isSending = false;

/** A resting finger is repeated too, because a silent visitor leaves. */
async function sendWhileDown() {
  if (isSending) return;
  isSending = true;
  let sent;
  do {
    sent = finger;
    await Promise.all([post("/api/control", { "/scoot/pointer": sent }).catch(() => {}), pause(SEND_MS)]);
  } while (sent.length > 0 || finger.length > 0);
  isSending = false;
}

export function touchLayer() {
  const layer = html("div", { class: "layer touchable" });
  layer.onpointermove = (event) => {
    if (!layer.hasPointerCapture(event.pointerId)) return;
    finger = stagePlane
      .confine(stagePlane.pointOf(event, layer))
      .map((value, axis) => value / stageSize()[axis]);
    sendWhileDown();
  };
  layer.onpointerdown = (event) => {
    layer.setPointerCapture(event.pointerId);
    layer.onpointermove?.(event);
  };
  layer.onpointerup = layer.onlostpointercapture = liftFinger;
  return shownIf(layer, () => isEnabled);
}

export function liftFinger() {
  finger = [];
}

export function touchSwitch() {
  return button("Touch to visit", () => (isEnabled = !isEnabled), { pressed: () => isEnabled });
}
