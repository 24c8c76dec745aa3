// Lining up projectors: regions, blends and corner pins.
import { areaOutlines } from "./areas.js";
import { command, set } from "./changes.js";
import { cornerPinCard } from "./corner-pin.js";
import { deskSwitch } from "./desk.js";
import { html, keyed, saying } from "./dom.js";
import { textInput } from "./entry.js";
import { centreOf, clamp, cornersOf, parseNumbers } from "./geometry.js";
import { group } from "./group.js";
import { kept } from "./kept.js";
import { nameField } from "./naming.js";
import { stagePlane } from "./plane.js";
import { namesIn, store, textAt } from "./store.js";
import { button, card, field, freeName, hint, row } from "./widgets.js";

/** @import {Point, View} from "./types.js" */

const SCREENS = "/scoot/screens";
const SIDES = ["Left", "Top", "Right", "Bottom"];

/** @type {(name: string, parameter: string) => number[]} */
const numbersOf = (name, parameter) => parseNumbers(textAt(`${SCREENS}/${name}/${parameter}`));

/** @param {string} name */
function blendBands(name) {
  const [x, y, width, height] = numbersOf(name, "region");
  const [left, top, right, bottom] = numbersOf(name, "blend");
  const bands = [
    [x, y, left, height],
    [x, y, width, top],
    [x + width - right, y, right, height],
    [x, y + height - bottom, width, bottom],
  ];
  return bands.filter((band) => band[2] > 0 && band[3] > 0).map(cornersOf);
}

/**
 * @param {string} name
 * @param {number} side
 */
function blendHandle(name, side) {
  const axis = side % 2;
  const inwards = side < 2 ? 1 : -1;
  const region = () => numbersOf(name, "region");
  const edge = () => region()[axis] + (side < 2 ? 0 : region()[axis + 2]);
  function at() {
    const point = centreOf(cornersOf(region()));
    point[axis] = edge() + inwards * numbersOf(name, "blend")[side];
    return point;
  }
  function move(/** @type {Point} */ to) {
    const blend = numbersOf(name, "blend");
    const room = region()[axis + 2] - blend[(side + 2) % 4];
    blend[side] = clamp(Math.round(inwards * (to[axis] - edge())), 0, room);
    set(`${SCREENS}/${name}/blend`, blend.join(" "));
  }
  return stagePlane.handle(`${SIDES[side]} blend`, at, move, axis ? "wide" : "tall");
}

/**
 * @param {string} name
 * @param {boolean} isChosen
 */
function screenOverlay(name, isChosen) {
  const corners = () => cornersOf(numbersOf(name, "region"));
  return [
    stagePlane.outline(isChosen ? "chosen" : "screen", () => [corners()]),
    isChosen && stagePlane.outline("blend", () => blendBands(name)),
    stagePlane.place(html("span", { class: "tag" }, name), () => centreOf(corners())),
    ...(isChosen ? SIDES.map((_, side) => blendHandle(name, side)) : []),
  ];
}

/** It outlives the view. `chosen` is empty for the first screen, and names none once that has been removed. */
const state = kept("screens", { chosen: "" });

/** @param {string} name */
function settingsCard(name) {
  const renderer = () => store.status.renderers.find(({ screen }) => screen === name);
  const whoShowsIt = () =>
    renderer()
      ? `Shown by ${renderer()?.address} at ${renderer()?.width}×${renderer()?.height}.`
      : `To show it: scoot-render ${location.hostname} --screen ${name} --fullscreen`;
  const mayRename = () =>
    !renderer() || confirm("Its renderer will be black until it is started with the new name. Rename it?");
  function remove() {
    // No other screen may take its place under the finger.
    state.chosen = name;
    return command({ "/scoot/remove": `${SCREENS}/${name}` });
  }
  return card(
    `Screen ${name}`,
    saying(hint(), whoShowsIt),
    nameField(`${SCREENS}/${name}`, (newName) => (state.chosen = newName), mayRename),
    group(`${SCREENS}/${name}`),
    row(button(`Remove ${name}`, remove, { kind: "danger" })),
  );
}

/** @returns {View} */
export function screensView() {
  const names = () => namesIn(SCREENS);
  if (!names().includes(state.chosen)) state.chosen = "";
  const chosen = () => names().find((name) => name === state.chosen || !state.chosen);
  const newName = textInput({ placeholder: "optional" });
  async function add() {
    const name = newName.value.trim() || freeName("screen", names());
    if (await command({ "/scoot/add": [{ in: SCREENS, name }] })) [state.chosen, newName.value] = [name, ""];
  }
  const choices = keyed(row(), names, (all) => [
    ...all.map((name) => button(name, () => (state.chosen = name), { pressed: () => chosen() === name })),
    deskSwitch("Test card", "testcard"),
  ]);
  const advice = saying(hint(), () =>
    names().length > 0
      ? "Drag the bars on the stage to set how far this screen overlaps its neighbours."
      : "Every renderer shows the whole stage. Add a screen for each projector to divide it, pin it or blend it.",
  );
  const overlay = keyed(
    html("div", { class: "layer" }),
    () => [names(), chosen()],
    () => names().flatMap((name) => screenOverlay(name, name === chosen())),
  );
  return {
    overlay: [areaOutlines((area) => area.kind === "cover"), overlay],
    below: [card("Screens", choices, advice, row(field("New screen", newName), button("Add", add)))],
    panel: [
      keyed(html("div", { class: "stack" }), chosen, (name) =>
        name
          ? [cornerPinCard(name), settingsCard(name)]
          : [names().length > 0 && hint("Choose a screen to set it up.")],
      ),
    ],
  };
}
