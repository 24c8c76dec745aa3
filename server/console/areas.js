// The outlines that a show has on its stage: zones, trackers' exclusions and screens' covers.
import { html, keyed, saying } from "./dom.js";
import { centreOf, parsePoints } from "./geometry.js";
import { stagePlane } from "./plane.js";
import { membersOf, store, textAt } from "./store.js";

/** @typedef {{kind: "zone" | "exclude" | "cover", address: string, name: string}} Area */

/**
 * Where an area can be added.
 * @returns {Area[]}
 */
export function areaFolders() {
  /** @type {(owners: string, kind: Area["kind"], title: string) => Area[]} */
  const within = (owners, kind, title) =>
    membersOf(owners).map((owner) => ({
      kind,
      address: `${owner.FULL_PATH}/${kind}s`,
      name: `${title} ${owner.DESCRIPTION}`,
    }));
  return [
    { kind: "zone", address: "/scoot/zones", name: "Zone" },
    ...within("/scoot/sources", "exclude", "Exclusion for"),
    ...within("/scoot/screens", "cover", "Cover on"),
  ];
}

/** @returns {Area[]} */
export function allAreas() {
  return areaFolders().flatMap(({ kind, address, name }) =>
    membersOf(address).map((part) => ({
      kind,
      address: part.FULL_PATH,
      name: kind === "zone" ? part.DESCRIPTION : `${name} (${part.DESCRIPTION})`,
    })),
  );
}

/** @param {string} address */
export function pointsOf(address) {
  return parsePoints(textAt(`${address}/points`));
}

/** @param {Area} area */
function zoneLabel({ name, address }) {
  const count = () => store.status.zones.find((zone) => zone.name === name)?.count ?? 0;
  const label = saying(html("span", { class: "tag" }), () => `${name} · ${count()}`);
  return stagePlane.place(label, () => centreOf(pointsOf(address)));
}

/** @param {(area: Area) => boolean} isWanted */
export function areaOutlines(isWanted) {
  return keyed(
    html("div", { class: "layer" }),
    () => allAreas().filter(isWanted),
    (areas) =>
      areas.flatMap((area) => [
        stagePlane.outline(area.kind, () => [pointsOf(area.address)]),
        area.kind === "zone" && zoneLabel(area),
      ]),
  );
}
