// Puts the page together, and switches between its views.
import { calibrateView } from "./calibrate-view.js";
import { html, keyed, live, refresh } from "./dom.js";
import { createBanner, createHeader } from "./header.js";
import { screensView } from "./screens-view.js";
import { showView } from "./show-view.js";
import { createStage } from "./stage.js";
import { statusView } from "./status-view.js";
import { startPolling, store } from "./store.js";
import { toasts } from "./toast.js";
import { icon } from "./widgets.js";
import { zonesView } from "./zones-view.js";

/** @import {View} from "./types.js" */

const TABS = [
  { name: "Status", create: statusView, icon: "M3 12h4l3-7 4 14 3-7h4" },
  { name: "Show", create: showView, icon: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4v6M9 14v6" },
  { name: "Screens", create: screensView, icon: "M3 5l18 2v10L3 19zM12 6v12", dims: true },
  {
    name: "Calibrate",
    create: calibrateView,
    icon: "M12 2v6m0 8v6M2 12h6m8 0h6M5 12a7 7 0 1 0 14 0 7 7 0 1 0-14 0",
    dims: true,
  },
  { name: "Zones", create: zonesView, icon: "M4 9l8-5 8 4-2 11-11 1z", dims: true },
];

const linkTo = (/** @type {{name: string}} */ tab) => `#${tab.name.toLowerCase()}`;
const currentTab = () => TABS.find((tab) => linkTo(tab) === location.hash) ?? TABS[0];

function createTabs() {
  const links = TABS.map((tab) =>
    live(html("a", { href: linkTo(tab) }, icon(tab.icon), tab.name), (link) =>
      link.setAttribute("aria-current", tab === currentTab() ? "page" : "false"),
    ),
  );
  return html("nav", { "aria-label": "Views" }, ...links);
}

function createWorkspace() {
  const overlay = html("div", { class: "layer" });
  const below = html("div", { class: "stack below" });
  const panel = html("div", { class: "stack panel" });
  const theatre = html("div", { class: "theatre" }, createStage(overlay));
  /** @type {View | undefined} */
  let view;
  function open() {
    view?.leave?.();
    view = currentTab().create();
    overlay.replaceChildren(...view.overlay);
    below.replaceChildren(...view.below);
    panel.replaceChildren(...view.panel);
    theatre.classList.toggle("dimmed", Boolean(currentTab().dims));
    theatre.closest("main")?.setAttribute("data-view", linkTo(currentTab()));
    for (const scrolled of [theatre.parentElement, below, panel]) scrolled?.scrollTo(0, 0);
    refresh();
  }
  addEventListener("hashchange", open);
  // Once it is in the page.
  queueMicrotask(open);
  return [theatre, below, panel];
}

const main = keyed(
  html("main"),
  () => "tick" in store.status,
  (hasStatus) => (hasStatus ? createWorkspace() : []),
);
// What is shown of a lost daemon is stale, and cannot be changed.
live(main, () => (main.inert = store.link !== "online"));
document.body.append(createHeader(createTabs()), createBanner(), main, toasts);
startPolling();
