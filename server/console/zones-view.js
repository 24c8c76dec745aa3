// Drawing and reshaping zones, exclusions and covers.
import { allAreas, areaFolders, areaOutlines, pointsOf } from "./areas.js";
import { command, set } from "./changes.js";
import { html, keyed, refresh, saying, shownIf } from "./dom.js";
import { cornersOf, formatPoints } from "./geometry.js";
import { group } from "./group.js";
import { stagePlane } from "./plane.js";
import { namesIn, stageSize } from "./store.js";
import { sourceFor, trackers } from "./trackers.js";
import { button, card, field, freeName, hint, row } from "./widgets.js";

/** @import {Point, View} from "./types.js" */
/** @typedef {{selected: string, drawn: Point[] | undefined}} Editing */

const MAX_POINTS = 128;

/** A tracker that has no <source> yet goes by its name rather than by an address. */
function destinations() {
  const newcomers = trackers().filter((tracker) => !tracker.path);
  return [
    ...areaFolders(),
    ...newcomers.map(({ label }) => ({ address: label, name: `Exclusion for ${label}` })),
  ];
}

/** @param {string} destination */
async function folderFor(destination) {
  const tracker = trackers().find(({ label, path }) => !path && label === destination);
  if (!tracker) return destination;
  const source = await sourceFor(tracker);
  return source && `${source}/excludes`;
}

/** @param {Editing} editing */
function drawingCard(editing) {
  const kind = keyed(html("select"), destinations, (all) =>
    all.map(({ address, name }) => html("option", { value: address }, name)),
  );
  const name = html("input", {
    type: "text",
    autocapitalize: "off",
    autocomplete: "off",
    placeholder: "optional",
  });
  const isZone = () => kind.value === "/scoot/zones";

  /** @param {Point[]} points */
  async function add(points) {
    const zoneName = isZone() ? name.value.trim() || freeName("zone", namesIn("/scoot/zones")) : undefined;
    const folder = await folderFor(kind.value);
    const area = { in: folder, name: zoneName, points: formatPoints(points) };
    if (!folder || !(await command({ "/scoot/add": [area] }))) return;
    Object.assign(editing, { selected: `${folder}/${zoneName ?? namesIn(folder).length}`, drawn: undefined });
    name.value = "";
  }
  function addBox() {
    const [width, height] = stageSize();
    return add(cornersOf([0.4 * width, 0.35 * height, 0.2 * width, 0.3 * height]));
  }

  const count = () => editing.drawn?.length ?? 0;
  const starting = row(
    button("Draw", () => Object.assign(editing, { selected: "", drawn: [] }), { kind: "primary" }),
    button("Add a box", addBox),
  );
  const finishing = row(
    button("Finish", () => add(editing.drawn ?? []), { kind: "primary", enabled: () => count() >= 3 }),
    button("Undo", () => editing.drawn?.pop(), { enabled: count }),
    button("Cancel", () => (editing.drawn = undefined)),
  );
  return card(
    "New area",
    row(field("Kind", kind), shownIf(field("Name", name), isZone)),
    shownIf(starting, () => !editing.drawn),
    shownIf(finishing, () => editing.drawn),
    saying(hint(), () =>
      editing.drawn
        ? "Tap each corner on the stage, three or more, and then finish."
        : "A zone counts its visitors. A tracker is not believed within its exclusions. A screen leaves its covers dark.",
    ),
  );
}

/** @param {Editing} editing */
function drawingLayer(editing) {
  const layer = html("div", { class: "layer touchable" });
  layer.onclick = (event) => {
    if (editing.drawn && editing.drawn.length < MAX_POINTS)
      editing.drawn.push(stagePlane.pointOf(event, layer));
    refresh();
  };
  keyed(
    layer,
    () => editing.drawn ?? [],
    (points) => [
      stagePlane.outline("chosen", () => [points]),
      ...points.map((point) => stagePlane.place(html("span", { class: "dot" }), () => point)),
    ],
  );
  return shownIf(layer, () => editing.drawn);
}

/** @param {Editing} editing */
function reshapingLayer(editing) {
  const points = () => pointsOf(editing.selected);
  const corner = (/** @type {number} */ i) =>
    stagePlane.handle(
      `Corner ${i + 1}`,
      () => points()[i],
      (to) => set(`${editing.selected}/points`, formatPoints(points().with(i, to))),
    );
  return keyed(
    html("div", { class: "layer" }),
    () => [editing.selected, points().length],
    () => [stagePlane.outline("chosen", () => [points()]), ...points().map((_, i) => corner(i))],
  );
}

/** @param {Editing} editing */
function listCard(editing) {
  const list = keyed(row(), allAreas, (areas) => [
    areas.length === 0 && hint("There are none yet."),
    ...areas.map(({ name, address }) =>
      button(name, () => Object.assign(editing, { selected: address, drawn: undefined }), {
        pressed: () => editing.selected === address,
      }),
    ),
  ]);
  // Those after it are renumbered, so the selection must not stay.
  const remove = async () =>
    (await command({ "/scoot/remove": editing.selected })) && (editing.selected = "");
  const details = keyed(
    html("div"),
    () => allAreas().find(({ address }) => address === editing.selected),
    (area) =>
      area ? [group(area.address), row(button(`Remove ${area.name}`, remove, { kind: "danger" }))] : [],
  );
  return card("Areas", list, details);
}

/** @returns {View} */
export function zonesView() {
  /** @type {Editing} */
  const editing = { selected: allAreas()[0]?.address ?? "", drawn: undefined };
  return {
    overlay: [areaOutlines(() => true), reshapingLayer(editing), drawingLayer(editing)],
    below: [drawingCard(editing)],
    panel: [listCard(editing)],
  };
}
