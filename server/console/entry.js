// Fields to type in. What is typed is taken as it was meant, or refused where it was typed; never changed.
import { html, keyed, live, refresh } from "./dom.js";
import { store } from "./store.js";

/** @import {Attributes} from "./dom.js" */

/** @param {Attributes} attributes */
export function textInput(attributes) {
  return html("input", {
    type: "text",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    ...attributes,
  });
}

/**
 * A field that follows the daemon, except while it holds something that has been typed and not yet given.
 * @param {Attributes} attributes
 * @param {() => string} read
 * @param {(text: string) => void} write
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 */
export function entry(attributes, read, write, input = textInput(attributes)) {
  let isTyping = false;
  function give() {
    if (!isTyping) return;
    isTyping = false;
    write(input.value.trim());
    refresh();
  }
  input.oninput = () => (isTyping = true);
  input.onchange = input.onblur = give;
  input.onkeydown = (event) => {
    if (event.key === "Escape") isTyping = false;
    // An input method for Chinese or Japanese ends each word with Enter.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    give();
  };
  return live(input, () => {
    if (isTyping || input.value === read()) return;
    // The next key must still replace what was selected.
    const isSelected = document.activeElement === input && input.selectionEnd !== input.selectionStart;
    input.value = read();
    if (isSelected) input.select();
  });
}

/**
 * The browser's own number field drops letters and commas as they are typed, and turns with the wheel.
 * @param {Attributes & {min?: number}} attributes
 * @param {() => string} read
 * @param {(value: number) => void} write
 * @param {(why: string) => void} refuse
 */
export function numberEntry({ min = -Infinity, ...attributes }, read, write, refuse) {
  // A phone's keypad for numbers may have no minus.
  const input = entry(
    { role: "spinbutton", inputmode: min >= 0 && "decimal", ...attributes },
    read,
    (text) => {
      const spelt = text.replace(",", ".").replace("−", "-");
      const [, whole, rest] = /^([-+]?[1-9]\d{0,2}),(\d{3})$/.exec(text.replace("−", "-")) ?? [];
      if (whole) refuse(`“${text}” could be ${whole}${rest} or ${whole}.${rest}. Type one of those.`);
      else if (/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(spelt)) write(Number(spelt));
      else refuse(text ? `“${text}” is not a number.` : "It needs a number.");
    },
  );
  /** @type {HTMLElement} */ (input).addEventListener("keydown", (event) => {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!step || input.value !== read()) return;
    event.preventDefault();
    write(+(Number(read()) + step).toFixed(6));
  });
  return live(input, () => input.setAttribute("aria-valuenow", read()));
}

/**
 * What to do with a refusal so that refusalAt() shows it.
 * @param {string} address
 */
export function refuser(address) {
  return (/** @type {string} */ why) => {
    store.refusals.set(address, why);
    refresh();
  };
}

/** @param {string} address */
export function refusalAt(address) {
  return keyed(
    html("p", { class: "refusal", role: "alert" }),
    () => store.refusals.get(address),
    (why) => [why && `${why} Nothing was changed.`],
  );
}
