/** Builds the page. Strings only ever become text nodes, so users' text stays text. */

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} properties A string is the class.
 * @param {Child[]} children
 */
export function make(tag, properties = "", ...children) {
  const element = document.createElement(tag);
  if (properties) Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * @template {HTMLElement} [Kind=HTMLElement]
 * @param {string} id
 * @param {new () => Kind} [kind]
 */
export function part(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`The page has no ${id}.`);
  return /** @type {Kind} */ (element);
}

/** @typedef {{id: string, name: string, description?: string}} Choice */

/** Keeps the selection if it is still on offer. @param {HTMLSelectElement} select @param {Choice[]} choices */
export function offerOptions(select, choices) {
  const selected = select.value;
  fill(select, ...choices.map(({ id, name }) => new Option(name, id, false, id === selected)));
}

/** Keeps the ticks and the focus. @param {HTMLElement} box @param {string} name @param {Choice[]} choices */
export function offerChips(box, name, choices) {
  const offered = JSON.stringify(choices.map((choice) => [choice.id, choice.name]));
  if (box.dataset.offered === offered) return;
  box.dataset.offered = offered;
  const ticked = [...box.querySelectorAll("input")].filter((input) => input.checked).map((input) => input.value);
  const chips = choices.map(({ id, name: label, description = "" }) => {
    const input = make("input", { type: "checkbox", name, value: id, checked: ticked.includes(id) });
    return make("label", { className: "chip", title: description }, input, label);
  });
  fill(box, ...chips);
}

/** The ticked chips of that name, and whatever is typed beside them. @param {FormData} fields @param {string} name */
export function chosen(fields, name) {
  const typed = String(fields.get(`${name}-typed`) ?? "").split(/[,;]/);
  return [...fields.getAll(name).map(String), ...typed.map((text) => text.trim()).filter(Boolean)];
}

/** @param {string[]} names @returns {Choice[]} */
export const asChoices = (names) => names.map((name) => ({ id: name, name }));

/** @param {string} text @param {string} [tone] */
export const badge = (text, tone = "") => make("span", `badge ${tone}`, text);

/** @param {string} tone @param {number} share */
export function bar(tone, share) {
  const element = make("div", `bar ${tone}`);
  element.style.width = share > 0 ? `max(2px, ${share * 100}%)` : "0";
  return element;
}

/** Shows what went wrong above the page. With nothing, clears it. @param {unknown} [problem] */
export function report(problem) {
  const alert = part("alert");
  alert.textContent = problem instanceof Error ? problem.message : String(problem ?? "");
  alert.hidden = !problem;
  if (problem) alert.scrollIntoView({ block: "nearest" });
}
