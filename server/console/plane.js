// Outlines, labels and handles on a plane: the stage, or a projector's output.
import { html, live, refresh, svg } from "./dom.js";
import { clamp, formatPoints } from "./geometry.js";
import { stageSize } from "./store.js";

/** @import {Point} from "./types.js" */

/** @type {Record<string, Point>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowRight: [1, 0] };

export class Plane {
  /** @param {() => Point} size In the plane's own pixels. What it makes goes in an element of that shape. */
  constructor(size) {
    this.size = size;
  }

  /**
   * @param {MouseEvent} event
   * @param {Element} area
   * @returns {Point}
   */
  pointOf(event, area) {
    const box = area.getBoundingClientRect();
    const [width, height] = this.size();
    return [
      ((event.clientX - box.left) / box.width) * width,
      ((event.clientY - box.top) / box.height) * height,
    ];
  }

  /**
   * @param {Point} point
   * @returns {Point}
   */
  confine([x, y]) {
    const [width, height] = this.size();
    return [clamp(x, 0, width), clamp(y, 0, height)];
  }

  /**
   * @param {string} kind
   * @param {() => Point[][]} outlines
   */
  outline(kind, outlines) {
    const path = svg("path", { class: kind });
    return live(
      svg("svg", { class: "layer", preserveAspectRatio: "none", "aria-hidden": "true" }, path),
      (layer) => {
        const drawn = outlines().filter((points) => points.length > 0);
        layer.setAttribute("viewBox", `0 0 ${this.size().join(" ")}`);
        path.setAttribute("d", drawn.map((points) => `M${formatPoints(points, 1)}Z`).join(""));
      },
    );
  }

  /**
   * @template {HTMLElement} E
   * @param {E} element
   * @param {() => Point} at
   */
  place(element, at) {
    element.classList.add("placed");
    return live(element, () => {
      const [x, y] = this.confine(at());
      const [width, height] = this.size();
      element.style.left = `${(100 * x) / width}%`;
      element.style.top = `${(100 * y) / height}%`;
    });
  }

  /**
   * A point that is dragged, or moved by the arrow keys: a pixel at a time, or ten with Shift.
   * @param {string} name
   * @param {() => Point} at
   * @param {(to: Point) => void} move
   * @param {string} kind
   */
  handle(name, at, move, kind = "") {
    const element = html("button", {
      type: "button",
      class: `handle ${kind}`,
      "aria-label": name,
      title: name,
    });
    const pointOf = (/** @type {MouseEvent} */ event) => this.pointOf(event, element.offsetParent ?? element);
    // A finger lands off centre, and the point must not jump to it.
    let grip = [0, 0];
    element.onpointerdown = (event) => {
      element.setPointerCapture(event.pointerId);
      element.focus();
      grip = pointOf(event).map((value, axis) => value - at()[axis]);
      refresh();
    };
    element.onpointermove = (event) => {
      if (!element.hasPointerCapture(event.pointerId)) return;
      const [x, y] = pointOf(event);
      move(this.confine([x - grip[0], y - grip[1]]));
    };
    element.onkeydown = (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow) return;
      event.preventDefault();
      const step = event.shiftKey ? 10 : 1;
      move(this.confine([at()[0] + step * arrow[0], at()[1] + step * arrow[1]]));
    };
    return this.place(element, at);
  }
}

export const stagePlane = new Plane(stageSize);
