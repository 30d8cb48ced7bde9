// Building the page. Strings only ever become text nodes, so no name can turn into markup.

import { Unreachable } from "./errors.js";

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

const TOAST_MS = 6000;

const ICONS = {
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "M15 5l-8 7 8 7",
  forward: "M9 5l8 7-8 7",
  last: "M18 5v14M6 5l8 7-8 7",
  theme: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18v18M15 5v14M17.5 6v12",
  keys: "M3 6h18v12H3zM7 10h.01M12 10h.01M17 10h.01M8 14h8",
};

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function listens for the event that follows `on` in its name.
 * @param {Child[]} children
 */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), guarded(value));
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : `${value}`);
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces the children. The focus stays on whichever has the same `data-key` as before.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const focused = document.activeElement;
  const key = element.contains(focused) && focused?.getAttribute("data-key");
  const present = children.flatMap((child) => (child === false || child == null ? [] : [child]));
  element.replaceChildren(...present.map((child) => (typeof child === "number" ? `${child}` : child)));
  const heir = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * Sets the text of a live region, which would be read out again if it were set to the same.
 * @param {Element} region
 * @param {string} text
 */
export function say(region, text) {
  if (region.textContent !== text) region.textContent = text;
}

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {Attributes} attributes
 */
export function button(label, action, attributes = {}) {
  const onclick = () => element.ariaDisabled === "true" || action();
  /** @type {HTMLButtonElement} */
  const element = h("button", { type: "button", onclick, ...attributes }, label);
  return element;
}

/**
 * A button whose action must not happen twice by a double click.
 * @param {string} label
 * @param {() => unknown} action
 * @param {Attributes} attributes
 */
export function singleClickButton(label, action, attributes = {}) {
  const element = button(label, action, attributes);
  element.addEventListener("click", (event) => event.detail > 1 && event.stopImmediatePropagation(), true);
  return element;
}

/**
 * Such as `1 move` or `2 moves`.
 * @param {number | string} amount
 * @param {string} noun
 */
export const count = (amount, noun) =>
  `${amount.toLocaleString("en")} ${noun}${`${amount}` === "1" ? "" : "s"}`;

/**
 * @param {keyof typeof ICONS} icon
 * @param {string} label
 * @param {() => unknown} action
 */
export function iconButton(icon, label, action) {
  const element = button("", action, { class: "icon", "aria-label": label, title: label });
  element.append(
    svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[icon] })),
  );
  return element;
}

/**
 * Unlike `disabled`, this does not drop the keyboard's focus.
 * @param {HTMLElement} control
 * @param {unknown} isEnabled
 */
export function enable(control, isEnabled) {
  control.ariaDisabled = isEnabled ? null : "true";
}

/**
 * @param {[string | number, string][]} options Each is a value and its label.
 * @param {string | number} chosen
 */
export function select(options, chosen) {
  return h(
    "select",
    {},
    ...options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );
}

/** @param {number[]} sizes */
export function sizeSelect(sizes) {
  return select(
    sizes.map((size) => [size, `${size} × ${size}`]),
    8,
  );
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/** @param {Child[]} children */
export function buttons(...children) {
  return h("div", { class: "buttons even" }, ...children);
}

/** @param {import("./types.js").Side} side */
export function chip(side) {
  return h("span", { class: `chip ${side}`, role: "img", "aria-label": side });
}

/**
 * Scrolls a list, and never the page, until an item of it is in view.
 * @param {HTMLElement} list
 * @param {HTMLElement | null} item
 */
export function reveal(list, item) {
  if (!item) return list.scrollTo(0, 0);
  const [outer, inner] = [list.getBoundingClientRect(), item.getBoundingClientRect()];
  // With a neighbour's room on either side.
  list.scrollTop += Math.min(
    inner.top - inner.height - outer.top,
    Math.max(0, inner.bottom + inner.height - outer.bottom),
  );
}

/**
 * Opens a form over the page. It stays open, with the cause, if `confirm` fails.
 * @param {string} title
 * @param {Child[]} contents
 * @param {{ label: string, confirm: () => unknown }} [action]
 */
export function ask(title, contents, action) {
  const fault = h("p", { class: "fault", role: "alert" });
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    try {
      await action?.confirm();
      dialog.close();
    } catch (error) {
      fault.textContent = sentence(error);
    }
  };
  const cancel = button(action ? "Cancel" : "Close", () => dialog.close());
  const row = h(
    "div",
    { class: "buttons end" },
    cancel,
    action && h("button", { class: "primary" }, action.label),
  );
  const form = h("form", { onsubmit }, h("h2", {}, title), ...contents, fault, row);
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() }, form);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {unknown} error */
export function sentence(error) {
  const text = error instanceof Error ? error.message : `${error}`;
  // A square at the start keeps its small letter.
  return text.replace(/^[a-z](?=[a-z ])/, (initial) => initial.toUpperCase()).replace(/\.?$/, ".");
}

let toastTimer = 0;

/** @param {unknown} problem */
export function complain(problem) {
  const toast = /** @type {HTMLElement} */ (document.querySelector(".toast"));
  toast.textContent = sentence(problem);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.replaceChildren(), TOAST_MS);
}

/**
 * The same action, with its failure shown. Being cancelled is no failure.
 * @template {unknown[]} Arguments
 * @param {(...values: Arguments) => unknown} action
 * @returns {(...values: Arguments) => Promise<void>}
 */
export function guarded(action) {
  return async (...values) => {
    try {
      await action(...values);
    } catch (error) {
      if (!(error instanceof DOMException && error.name === "AbortError")) complain(error);
    }
  };
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** @type {Promise<unknown>} */
let release = Promise.resolve();
addEventListener("pointerdown", () => {
  const ended = new AbortController();
  const lifted = new Promise((resolve) => {
    // A menu or a dialog may swallow the release, and then the next event tells of it.
    for (const name of ["pointerup", "pointercancel", "pointermove", "keydown", "blur"])
      addEventListener(name, (event) => ("buttons" in event && event.buttons) || resolve(null), ended);
  });
  // After a touch, the click comes a moment later.
  release = lifted.then(() => ended.abort()).then(() => pause(50));
});

/** Waits until no click is under way. */
export const pointerReleased = () => release;

/**
 * Tries again each second for as long as the server does not answer.
 * @template T
 * @param {() => Promise<T>} request
 * @param {AbortSignal} signal
 */
export async function persistently(request, signal) {
  for (;;) {
    signal.throwIfAborted();
    try {
      return await request();
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      complain(error);
      await pause(1000);
    }
  }
}
