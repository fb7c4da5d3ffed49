import { messageOf, notify } from "../text.mjs";

/** @typedef {Node | string | false | 0 | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

const FIELDS = "input, select, textarea";

/**
 * Strings become text nodes, so nothing that a user wrote is ever parsed as HTML.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string | Attributes} attributes A string is the class.
 * @param {...(Child | Child[])} children Falsy ones are left out.
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) {
    if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

/** @param {string} name A Font Awesome icon, which Foundry ships. */
export function icon(name) {
  return el("i", { class: `fa-solid fa-${name}`, "aria-hidden": "true" });
}

/**
 * Run something that the user asked for, and tell them if it fails.
 * @param {() => unknown} action
 */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    notify("error", messageOf(error));
  }
}

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} action A second press does nothing until it is done.
 * @param {Attributes} [attributes]
 */
export function button(label, action, attributes = {}) {
  const element = el("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", async (event) => {
    event.preventDefault();
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    await attempt(action);
    element.ariaBusy = null;
  });
  return element;
}

/**
 * @template {HTMLInputElement | HTMLSelectElement} T
 * @param {T} field
 * @param {(field: T) => unknown} action
 */
export function onChange(field, action) {
  field.addEventListener("change", () => {
    delete field.dataset.edited;
    attempt(() => action(field));
  });
  return field;
}

/**
 * @param {HTMLElement} field
 * @param {HTMLButtonElement} submit Pressed by Enter in the field.
 */
export function submitOnEnter(field, submit) {
  field.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target instanceof HTMLElement && event.target.matches("input")) submit.click();
  });
}

/**
 * @param {string} key Tells the field from others across redraws. It is no `name`, which a sheet would submit.
 * @param {[value: string, label: string][]} options
 * @param {string} chosen
 */
export function select(key, options, chosen) {
  return el("select", { "data-key": key }, options.map(([value, label]) => el("option", { value, selected: value === chosen }, label)));
}

/**
 * @param {string} key
 * @param {string} type
 * @param {string | number | boolean} value
 * @param {Attributes} [attributes]
 */
export function input(key, type, value, attributes = {}) {
  return el("input", { "data-key": key, type, [type === "checkbox" ? "checked" : "value"]: value, ...attributes });
}

/**
 * @param {string} label
 * @param {HTMLElement} field
 * @param {string} [hint]
 */
export function labelled(label, field, hint) {
  const isCheckbox = field.matches("[type=checkbox]");
  const row = el("label", isCheckbox ? "vttb-check" : "vttb-field", isCheckbox ? [field, el("span", {}, label)] : [el("span", {}, label), field]);
  return hint ? el("div", {}, row, el("p", "vttb-hint", hint)) : row;
}

/**
 * The root of something that this module draws. Foundry would take Tab and Space for the canvas, and a sheet around
 * it would submit itself on each change.
 * @param {string} className
 */
export function surface(className) {
  const root = el("div", `vttb ${className}`);
  root.addEventListener("change", (event) => event.stopPropagation());
  root.addEventListener("input", ({ target }) => /** @type {HTMLElement} */ (target).setAttribute("data-edited", ""));
  root.addEventListener("keydown", (event) => {
    if (["Tab", "Enter", " "].includes(event.key)) event.stopPropagation();
    if (event.key === "Enter" && /** @type {HTMLElement} */ (event.target).matches("input")) event.preventDefault();
  });
  return root;
}

/**
 * Replace what is in a surface, but keep the focus, what is being typed, what is unfolded and where it is scrolled.
 * @param {HTMLElement} root
 * @param {Child[]} children
 */
export function redraw(root, children) {
  const keyed = () => /** @type {HTMLElement[]} */ ([...root.querySelectorAll("[data-key]")]);
  const before = new Map(keyed().map((element) => [element.dataset.key, element]));
  const focused = root.ownerDocument.activeElement;
  const { scrollTop } = root;
  // Removing a field that has the focus would commit its half-typed value.
  const mute = (/** @type {Event} */ event) => event.stopImmediatePropagation();
  root.addEventListener("change", mute, true);
  root.replaceChildren(...children.flatMap((child) => child || []));
  root.removeEventListener("change", mute, true);
  for (const fresh of keyed()) {
    const old = before.get(fresh.dataset.key);
    if (old?.matches("details")) fresh.toggleAttribute("open", old.hasAttribute("open"));
    if (old?.matches(FIELDS) && "edited" in old.dataset) {
      const { value, checked } = /** @type {HTMLInputElement} */ (old);
      Object.assign(fresh, { value, checked }).dataset.edited = "";
    }
    if (old === focused) fresh.focus({ preventScroll: true });
  }
  root.scrollTop = scrollTop;
}
