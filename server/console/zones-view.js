// Drawing and reshaping zones, exclusions and covers.
import { allAreas, areaFolders, areaOutlines, pointsOf } from "./areas.js";
import { command, set } from "./changes.js";
import { html, keyed, live, refresh, saying, shownIf } from "./dom.js";
import { textInput } from "./entry.js";
import { cornersOf, formatPoints } from "./geometry.js";
import { group } from "./group.js";
import { kept } from "./kept.js";
import { nameField } from "./naming.js";
import { stagePlane } from "./plane.js";
import { namesIn, stageSize } from "./store.js";
import { changeSourceOf, trackers } from "./trackers.js";
import { button, card, field, freeName, hint, row } from "./widgets.js";

/** @import {Point, View} from "./types.js" */

const MAX_POINTS = 128;

/** The chosen area, and the one that is being drawn. Cancel only puts that aside. */
const editing = kept("zones", {
  selected: "",
  isDrawing: false,
  drawn: /** @type {Point[]} */ ([]),
  kind: "/scoot/zones",
  name: "",
});

/** A tracker that has no <source> yet goes by its name rather than by an address. */
function destinations() {
  const newcomers = trackers().filter((tracker) => !tracker.path);
  return [
    ...areaFolders(),
    ...newcomers.map(({ label }) => ({ address: label, name: `Exclusion for ${label}` })),
  ];
}

/**
 * Resolves to the address of the folder that took it, if one did.
 * @param {string} destination
 * @param {{name?: string, points: string}} area
 */
async function addTo(destination, area) {
  const tracker = trackers().find(({ label, path }) => !path && label === destination);
  let folder = destination;
  const adding = () => ({ "/scoot/add": [{ in: folder, ...area }] });
  const isAdded = tracker
    ? changeSourceOf(tracker, (source) => {
        folder = `${source}/excludes`;
        return adding();
      })
    : command(adding());
  return (await isAdded) && folder;
}

function drawingCard() {
  const kind = keyed(html("select"), destinations, (all) =>
    all.map(({ address, name }) => html("option", { value: address }, name)),
  );
  kind.onchange = () => (editing.kind = kind.value);
  live(
    kind,
    () =>
      kind.value === editing.kind ||
      destinations().every(({ address }) => address !== editing.kind) ||
      (kind.value = editing.kind),
  );
  const name = textInput({ placeholder: "optional", value: editing.name });
  name.oninput = () => (editing.name = name.value);
  const isZone = () => kind.value === "/scoot/zones";

  /** @param {Point[]} points */
  async function add(points) {
    const zoneName = isZone() ? name.value.trim() || freeName("zone", namesIn("/scoot/zones")) : undefined;
    const folder = await addTo(kind.value, { name: zoneName, points: formatPoints(points) });
    if (!folder) return false;
    editing.selected = `${folder}/${zoneName ?? namesIn(folder).length}`;
    editing.name = name.value = "";
    return true;
  }
  function addBox() {
    const [width, height] = stageSize();
    return add(cornersOf([0.4 * width, 0.35 * height, 0.2 * width, 0.3 * height]));
  }
  async function finish() {
    if (await add(editing.drawn)) Object.assign(editing, { isDrawing: false, drawn: [] });
  }

  const count = () => editing.drawn.length;
  const draw = (/** @type {Point[]} */ drawn) =>
    Object.assign(editing, { selected: "", isDrawing: true, drawn });
  const starting = row(
    button("Draw", () => draw([]), { kind: "primary" }),
    button("Add a box", addBox),
    shownIf(
      button("Resume", () => draw(editing.drawn)),
      count,
    ),
  );
  const finishing = row(
    button("Finish", finish, { kind: "primary", enabled: () => count() >= 3 }),
    button("Undo", () => editing.drawn.pop(), { enabled: count }),
    button("Cancel", () => (editing.isDrawing = false)),
  );
  return card(
    "New area",
    row(field("Kind", kind), shownIf(field("Name", name), isZone)),
    shownIf(starting, () => !editing.isDrawing),
    shownIf(finishing, () => editing.isDrawing),
    saying(hint(), () =>
      editing.isDrawing
        ? "Tap each corner on the stage, three or more, and then finish."
        : "A zone counts its visitors. A tracker is not believed within its exclusions. A screen leaves its covers dark.",
    ),
  );
}

function drawingLayer() {
  const layer = html("div", { class: "layer touchable" });
  layer.onclick = (event) => {
    if (editing.drawn.length < MAX_POINTS) editing.drawn.push(stagePlane.pointOf(event, layer));
    refresh();
  };
  keyed(
    layer,
    () => editing.drawn,
    (points) => [
      stagePlane.outline("chosen", () => [points]),
      ...points.map((point) => stagePlane.place(html("span", { class: "dot" }), () => point)),
    ],
  );
  return shownIf(layer, () => editing.isDrawing);
}

function reshapingLayer() {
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

function listCard() {
  const list = keyed(row(), allAreas, (areas) => [
    areas.length === 0 && hint("There are none yet."),
    ...areas.map(({ name, address }) =>
      button(name, () => Object.assign(editing, { selected: address, isDrawing: false }), {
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
      area
        ? [
            area.kind === "zone" &&
              nameField(area.address, (name) => (editing.selected = `/scoot/zones/${name}`)),
            group(area.address),
            row(button(`Remove ${area.name}`, remove, { kind: "danger" })),
          ]
        : [],
  );
  return card("Areas", list, details);
}

/** @returns {View} */
export function zonesView() {
  if (!editing.isDrawing) editing.selected ||= allAreas()[0]?.address ?? "";
  return {
    overlay: [areaOutlines(() => true), reshapingLayer(), drawingLayer()],
    below: [drawingCard()],
    panel: [listCard()],
  };
}
