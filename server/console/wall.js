// What is really on the wall: a small picture from each renderer, asked for only while it can be seen.
import { pause } from "./api.js";
import { html, keyed, shownIf } from "./dom.js";
import { store } from "./store.js";
import { card } from "./widgets.js";

const LOOK_MS = 500;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {number} renderer
 */
async function fetchInto(canvas, renderer) {
  const response = await fetch(`/api/picture?${renderer}`);
  // An old picture must not pass for a live one.
  canvas.classList.toggle("stale", response.status !== 200);
  if (response.status !== 200) return;
  const picture = await createImageBitmap(await response.blob());
  [canvas.width, canvas.height] = [picture.width, picture.height];
  canvas.getContext("2d")?.drawImage(picture, 0, 0);
  picture.close();
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {number} renderer
 */
async function follow(canvas, renderer) {
  let isInView = false;
  const observer = new IntersectionObserver(
    (entries) => (isInView = entries[entries.length - 1].isIntersecting),
  );
  observer.observe(canvas);
  do {
    // The status poll reports a lost daemon.
    if (isInView && !document.hidden) await fetchInto(canvas, renderer).catch(() => {});
    await pause(LOOK_MS);
  } while (canvas.isConnected);
  observer.disconnect();
}

/** @param {{number: number, name: string}} renderer */
function picture({ number, name }) {
  const canvas = html("canvas", {
    class: "stale",
    role: "img",
    "aria-label": `${name}, as its renderer shows it`,
  });
  follow(canvas, number);
  return html("figure", {}, canvas, html("figcaption", { class: "hint" }, name));
}

export function wallCard() {
  const renderers = () =>
    store.status.renderers.map(({ number, screen }) => ({ number, name: screen || "Whole stage" }));
  const pictures = keyed(html("div", { class: "wall" }), renderers, (all) => all.map(picture));
  return shownIf(card("On the wall", pictures), () => renderers().length);
}
