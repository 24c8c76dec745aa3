// The switches that act on every screen at once.
import { command } from "./changes.js";
import { store } from "./store.js";
import { button } from "./widgets.js";

/**
 * @param {string} label
 * @param {"blackout" | "testcard"} name
 */
export function deskSwitch(label, name) {
  const pressed = () => Boolean(store.status.desk?.[name]);
  return button(label, () => command({ [`/scoot/${name}`]: !pressed() }), { kind: "loud", pressed });
}
