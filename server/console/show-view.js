// Running the show: scenes, and every parameter.
import { areaOutlines } from "./areas.js";
import { command } from "./changes.js";
import { deskSwitch } from "./desk.js";
import { html, keyed, live, saying } from "./dom.js";
import { group } from "./group.js";
import { rulesCard } from "./rules.js";
import { scriptsCard } from "./scripts.js";
import { membersOf, partAt, store } from "./store.js";
import { liftFinger, touchLayer, touchSwitch } from "./touch.js";
import { button, card, hint, row } from "./widgets.js";

/** @import {Part, View} from "./types.js" */

/** These have a view or a button of their own. */
const ELSEWHERE = [
  "scene",
  "scenes",
  "screens",
  "zones",
  "blackout",
  "testcard",
  "count",
  "next",
  "go",
  "trigger",
];

function sceneNames() {
  return partAt("/scoot/scene")?.RANGE?.[0].VALS?.slice(1) ?? [];
}

/** @param {string} name */
function addressOfScene(name) {
  return membersOf("/scoot/scenes").find((scene) => scene.SCOOT.name === name)?.FULL_PATH ?? "/scoot/none";
}

function scenesCard() {
  const choose = (/** @type {string} */ name) =>
    button(html("span", {}, name), () => command({ "/scoot/scene": name }), {
      name,
      pressed: () => store.status.scene === name,
    });
  const isHeld = () => store.status.desk.held;
  return card(
    "Scenes",
    keyed(html("div", { class: "scenes" }), sceneNames, (names) => names.map(choose)),
    html(
      "div",
      { class: "switches" },
      button("Playlist", () => command({ "/scoot/scene": isHeld() ? "auto" : store.status.scene }), {
        pressed: () => !isHeld(),
      }),
      button("Next", () => command({ "/scoot/next": true })),
      deskSwitch("Test card", "testcard"),
      touchSwitch(),
    ),
    saying(hint(), () =>
      isHeld() ? "This scene is held until you return to the playlist." : "Choosing a scene holds it.",
    ),
  );
}

/** It follows the stage until it is touched, so that the playlist cannot take a slider from under a finger. */
function parametersCard() {
  let edited = store.status.scene;
  let isFollowing = true;
  const menu = html("select", { "aria-label": "Scene to adjust" });
  menu.onchange = () => (edited = menu.value);
  keyed(menu, sceneNames, (names) => names.map((name) => html("option", { value: name }, name)));
  live(menu, () => {
    if (isFollowing || !sceneNames().includes(edited)) edited = store.status.scene;
    if (menu.value !== edited) menu.value = edited;
  });
  const controls = keyed(
    html("div"),
    () => addressOfScene(edited),
    (address) => {
      const layers = membersOf(address).filter((part) => part.CONTENTS);
      const size = (/** @type {Part} */ part) => Object.keys(part.CONTENTS ?? {}).length;
      const [main] = layers.sort((a, b) => size(b) - size(a));
      return [group(address, { opens: (part) => part.FULL_PATH === main.FULL_PATH })];
    },
  );
  const element = card("Parameters", row(menu), controls);
  for (const type of ["pointerdown", "focusin"]) element.addEventListener(type, () => (isFollowing = false));
  return { element, follow: () => (isFollowing = true) };
}

/** @returns {View} */
export function showView() {
  const parameters = parametersCard();
  const scenes = scenesCard();
  scenes.querySelector(".scenes")?.addEventListener("click", parameters.follow);
  return {
    overlay: [areaOutlines((area) => area.kind === "zone"), touchLayer()],
    below: [scenes, scriptsCard(), rulesCard()],
    panel: [parameters.element, card("The whole show", group("/scoot", { omit: ELSEWHERE }))],
    leave: liftFinger,
  };
}
