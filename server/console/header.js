// The top of the page: the verdict, saving, undoing, the blackout, and word of a lost connection.
import { request } from "./changes.js";
import { deskSwitch } from "./desk.js";
import { html, keyed, live, saying, shownIf } from "./dom.js";
import { store } from "./store.js";
import { toast } from "./toast.js";
import { button, field, icon, plural } from "./widgets.js";

/** @returns {[tone: string, text: string]} */
function verdict() {
  if (store.link === "connecting") return ["quiet", "Connecting"];
  if (store.link !== "online") return ["bad", store.link === "locked" ? "Locked" : "Offline"];
  const { ok, reasons } = store.status.health;
  return ok ? ["good", "All is well"] : ["warn", plural(reasons.length, "problem")];
}

const show = () => (store.link === "online" ? store.status.show : undefined);

/** A Save must not pass for the saving of something that was refused. */
function announceSave() {
  const refused = [...store.refusals.keys()].map((address) => address.split("/").at(-1));
  if (refused.length === 0) toast("Saved to the show file.", "good");
  else toast(`Saved, but without what was refused for ${refused.join(", ")}.`);
}

function saveBar() {
  function revert() {
    if (!confirm("Drop the changes that have not been saved?")) return;
    store.refusals.clear();
    request("/api/revert");
  }
  const bar = html(
    "div",
    { class: "saving" },
    html("span", {}, "Unsaved"),
    button("Revert", revert),
    button("Save", () => request("/api/save"), { kind: "primary", enabled: () => !show()?.saving }),
  );
  let before = show();
  return live(bar, () => {
    const now = show();
    bar.hidden = !now?.unsaved;
    if (now && before && now.saves > before.saves) announceSave();
    if (now?.remark && before && now.remark !== before.remark) toast(now.remark);
    before = now ?? before;
  });
}

function undoButton() {
  const element = button(icon("M9 5l-5 5 5 5M4 10h10a5 5 0 0 1 0 10h-3"), () => request("/api/undo"), {
    kind: "undo",
    name: "Undo the last change",
    enabled: () => show()?.undo_steps,
  });
  addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => {
    // A text field has an undo of its own.
    const isText = target instanceof Element && target.matches("textarea, input[type=text]");
    if (key === "z" && (ctrlKey || metaKey) && !isText) element.click();
  });
  return element;
}

/** @param {Element} tabs */
export function createHeader(tabs) {
  const pill = saying(html("a", { href: "#status" }), () => verdict()[1]);
  return html(
    "header",
    {},
    html("h1", {}, html("img", { src: "icon.svg", alt: "" }), html("span", {}, "Scoot")),
    tabs,
    live(pill, () => (pill.className = `pill ${verdict()[0]}`)),
    saveBar(),
    undoButton(),
    deskSwitch("Blackout", "blackout"),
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
  return show()?.unsaved && show()?.save_problem ? `Not saved: ${show()?.save_problem}.` : "";
}

export function createBanner() {
  const banner = keyed(html("div", { class: "banner", role: "alert" }), trouble, (text) => [
    html("p", {}, text),
    store.link === "locked" && tokenForm(),
  ]);
  return shownIf(banner, trouble);
}
