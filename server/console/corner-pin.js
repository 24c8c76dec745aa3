// A projector's output, with the picture's four corners to drag.
import { set } from "./changes.js";
import { html, live, saying, shownIf } from "./dom.js";
import { cornersOf, formatPoints, parseNumbers, parsePoints, perspective } from "./geometry.js";
import { ARROWS, Plane } from "./plane.js";
import { store, textAt } from "./store.js";
import { button, card, hint, icon, row } from "./widgets.js";

/** @import {Point} from "./types.js" */

const CORNERS = ["Top left", "Top right", "Bottom right", "Bottom left"];
const GRID = [1, 2, 3, 4, 5, 6, 7].map((eighths) => eighths / 8);

const UNPINNED = "0,0 1,0 1,1 0,1";

/**
 * @param {string} name
 * @returns {Point}
 */
function pictureSize(name) {
  const [, , width = 1920, height = 1080] = parseNumbers(textAt(`/scoot/screens/${name}/region`));
  return Number(textAt(`/scoot/screens/${name}/rotate`)) % 180 ? [height, width] : [width, height];
}

/** @param {string} name */
function rendererOf(name) {
  return store.status.renderers.find(({ screen, width }) => screen === name && width > 0);
}

/**
 * The renderer's own size if one is connected, so that a nudge is one of its pixels.
 * @param {string} name
 * @returns {Point}
 */
function outputSize(name) {
  const renderer = rendererOf(name);
  return renderer ? [renderer.width, renderer.height] : pictureSize(name);
}

/**
 * Where the renderer puts a picture that has not been pinned, so that the first nudge moves only one corner.
 * @param {string} name
 */
function letterbox(name) {
  const [width, height] = outputSize(name);
  const picture = pictureSize(name);
  const scale = Math.min(width / picture[0], height / picture[1]);
  const [across, down] = picture.map((side) => Math.round(side * scale));
  return cornersOf([Math.floor((width - across) / 2), Math.floor((height - down) / 2), across, down]);
}

/** @param {Point[]} corners */
function gridWithin(corners) {
  const at = perspective(corners);
  return GRID.flatMap((share) => [
    [at(share, 0), at(share, 1)],
    [at(0, share), at(1, share)],
  ]);
}

/** @param {string} name */
export function cornerPinCard(name) {
  const address = `/scoot/screens/${name}/corners`;
  const plane = new Plane(() => outputSize(name));
  /** @returns {Point[]} */
  function corners() {
    const [width, height] = plane.size();
    // What is being typed may not be four points.
    const typed = parsePoints(textAt(address));
    const isPinned =
      typed.length === 4 && typed.flat().every(Number.isFinite) && textAt(address) !== UNPINNED;
    return isPinned ? typed.map(([x, y]) => [x * width, y * height]) : letterbox(name);
  }
  /** @type {(i: number, to: Point) => void} */
  function move(i, to) {
    const [width, height] = plane.size();
    const moved = corners().with(i, to);
    const shares = moved.map(([x, y]) => /** @type {Point} */ ([x / width, y / height]));
    set(address, formatPoints(shares, 5));
  }

  let chosen = 0;
  const handles = CORNERS.map((corner, i) => {
    const handle = plane.handle(
      `${corner} corner`,
      () => corners()[i],
      (to) => move(i, to),
    );
    handle.onfocus = () => (chosen = i);
    return live(handle, () => handle.classList.toggle("current", chosen === i));
  });
  const output = html(
    "div",
    { class: "plane output" },
    plane.outline("grid", () => gridWithin(corners())),
    plane.outline("chosen", () => [corners()]),
    ...handles,
  );
  live(output, () => output.style.setProperty("--aspect", `${plane.size()[0] / plane.size()[1]}`));

  const nudges = Object.entries(ARROWS).map(([key, [x, y]]) =>
    button(
      icon(
        `M${12 - 3 * x - 6 * y} ${12 - 3 * y - 6 * x}L${12 + 3 * x} ${12 + 3 * y}L${12 - 3 * x + 6 * y} ${12 - 3 * y + 6 * x}`,
      ),
      () => move(chosen, [corners()[chosen][0] + x, corners()[chosen][1] + y]),
      { name: `Nudge ${key.replace("Arrow", "").toLowerCase()}` },
    ),
  );
  const where = saying(
    hint(),
    () => `${CORNERS[chosen]}: ${corners()[chosen].map(Math.round).join(", ")} px`,
  );
  // Pins are shares of the output. Until its shape is known, pinning would stretch the picture to fill it.
  const canPin = () => rendererOf(name) || textAt(address) !== UNPINNED;
  return card(
    "Corner pin",
    shownIf(html("div", { class: "stack" }, output, row(...nudges, where)), canPin),
    shownIf(
      hint("Start this screen's renderer first, so that the shape of its output is known."),
      () => !canPin(),
    ),
  );
}
