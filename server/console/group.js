// The controls for everything within a part of the show.
import { control } from "./control.js";
import { html, keyed, refresh } from "./dom.js";
import { membersOf } from "./store.js";

/** @import {Part} from "./types.js" */

/**
 * A group that is filled only while open: a show can have thousands of parameters.
 * @param {Part} part
 * @param {boolean} isOpen
 */
function fold({ FULL_PATH: address, DESCRIPTION: name, SCOOT: about }, isOpen = false) {
  const kind = !about.folder && about.element !== name && html("small", {}, ` ${about.element}`);
  const details = html("details", { open: isOpen, toggle: refresh }, html("summary", {}, name, kind));
  const contents = () => [html("p", { class: "hint" }, about.help.replaceAll("`", "")), group(address)];
  details.append(
    keyed(
      html("div"),
      () => details.open,
      (open) => (open ? contents() : []),
    ),
  );
  return details;
}

/**
 * @param {string} address
 * @param {{omit?: string[], opens?: (part: Part) => boolean}} options
 * @returns {HTMLElement}
 */
export function group(address, { omit = [], opens } = {}) {
  const parts = () =>
    membersOf(address).filter(
      (part) => !omit.includes(part.DESCRIPTION) && (!part.CONTENTS || Object.keys(part.CONTENTS).length > 0),
    );
  return keyed(
    html("div", { class: "group" }),
    () =>
      parts().map((part) => [
        part.DESCRIPTION,
        part.TYPE,
        part.SCOOT.element,
        part.SCOOT.default,
        part.RANGE,
      ]),
    () => parts().map((part) => (part.CONTENTS ? fold(part, opens?.(part)) : control(part))),
  );
}
