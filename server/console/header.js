// The top of the page: the verdict, saving, and word of a lost connection.
import { request } from "./changes.js";
import { html, keyed, live, saying, shownIf } from "./dom.js";
import { store } from "./store.js";
import { toast } from "./toast.js";
import { button, field, plural } from "./widgets.js";

/** @returns {[tone: string, text: string]} */
function verdict() {
  if (store.link === "connecting") return ["quiet", "Connecting"];
  if (store.link !== "online") return ["bad", store.link === "locked" ? "Locked" : "Offline"];
  const { ok, reasons } = store.status.health;
  return ok ? ["good", "All is well"] : ["warn", plural(reasons.length, "problem")];
}

function saveBar() {
  const show = () => (store.link === "online" ? store.status.show : undefined);
  const revert = () => confirm("Drop the changes that have not been saved?") && request("/api/revert");
  const bar = html(
    "div",
    { class: "saving" },
    html("span", {}, "Unsaved"),
    button("Revert", revert),
    button("Save", () => request("/api/save"), { kind: "primary", enabled: () => !show()?.saving }),
  );
  let saves = Infinity;
  let wasUnsaved = false;
  return live(bar, () => {
    bar.hidden = !show()?.unsaved;
    if ((show()?.saves ?? 0) > saves) toast("Saved to the show file.", "good");
    saves = show()?.saves ?? Infinity;
    const remark = show()?.remark;
    if (wasUnsaved && bar.hidden && remark) toast(remark);
    wasUnsaved = !bar.hidden;
  });
}

/** @param {Element} tabs */
export function createHeader(tabs) {
  const pill = saying(html("a", { href: "#status" }), () => verdict()[1]);
  return html(
    "header",
    {},
    html("h1", {}, html("img", { src: "icon.svg", alt: "" }), html("span", {}, "Scoot")),
    live(pill, () => (pill.className = `pill ${verdict()[0]}`)),
    tabs,
    saveBar(),
  );
}

function tokenForm() {
  return html(
    "form",
    { action: "/console/", class: "row" },
    field("Token", html("input", { name: "token", type: "text", required: true, autocapitalize: "off" })),
    html("button", {}, "Unlock"),
  );
}

function trouble() {
  if (store.link === "offline") return "The daemon is not answering. Reconnecting…";
  if (store.link === "locked")
    return "The token is missing or wrong. Open the link in the daemon's log, or enter it.";
  const show = store.status.show;
  return show?.unsaved && show.save_problem ? `Not saved: ${show.save_problem}.` : "";
}

export function createBanner() {
  const banner = keyed(html("div", { class: "banner", role: "alert" }), trouble, (text) => [
    html("p", {}, text),
    store.link === "locked" && tokenForm(),
  ]);
  return shownIf(banner, trouble);
}
