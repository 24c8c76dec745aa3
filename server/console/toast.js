// A passing message.
import { html } from "./dom.js";

const SHOWN_MS = 6000;

export const toasts = html("div", { class: "toasts", role: "status" });

/**
 * @param {string} text
 * @param {"bad" | "good"} tone
 */
export function toast(text, tone = "bad") {
  const message = html("p", { class: tone }, text);
  toasts.replaceChildren(message);
  setTimeout(() => message.remove(), tone === "bad" ? SHOWN_MS : SHOWN_MS / 2);
}
