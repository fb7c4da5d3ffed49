import { callForClasses, classChain } from "./hooks.js";
import { cleanHTML, elementFrom, escapeHTML } from "./markup.js";
import { deepClone, isPlain } from "./objects.js";

export const instances = new Map();
let lastId = 0;
let topLayer = 100;

function mergeOptions(target, options) {
  for (const [key, value] of Object.entries(options)) {
    if (Array.isArray(value) && Array.isArray(target[key])) target[key] = [...target[key], ...value];
    else if (isPlain(value) && isPlain(target[key])) mergeOptions(target[key], value);
    else target[key] = deepClone(value);
  }
  return target;
}

function fieldValue(field) {
  if (field.type === "checkbox") return field.checked;
  if (field.type === "select-multiple") return [...field.selectedOptions].map(({ value }) => value);
  if (["number", "range"].includes(field.type)) return field.value === "" ? null : Number(field.value);
  return field.value;
}

export class FormDataExtended extends FormData {
  constructor(form) {
    super(form);
    const fields = [...form.elements].filter((field) => field.name && !field.matches(":disabled, button, [type=radio]:not(:checked)"));
    this.object = Object.fromEntries(fields.map((field) => [field.name, fieldValue(field)]));
  }
}

export function headerButton(label, onClick) {
  const button = elementFrom(`<button type="button" class="header-control">${escapeHTML(game.i18n.localize(label))}</button>`);
  button.addEventListener("click", onClick);
  return button;
}

export class ApplicationV2 extends EventTarget {
  static RENDER_STATES = { ERROR: -3, CLOSING: -2, CLOSED: -1, NONE: 0, RENDERING: 1, RENDERED: 2 };
  static DEFAULT_OPTIONS = {
    id: "app-{id}", classes: [], tag: "div", actions: {},
    window: { frame: true, positioned: true, title: "", icon: "", controls: [], contentTag: "section", contentClasses: [] },
    form: { handler: undefined, submitOnChange: false, closeOnSubmit: false },
    position: { width: "auto", height: "auto" },
  };
  #element = null;
  #queue = Promise.resolve();
  #state = ApplicationV2.RENDER_STATES.NONE;

  constructor(options = {}) {
    super();
    this.options = Object.freeze(this._initializeApplicationOptions(options));
    this.position = { ...this.options.position };
  }

  _initializeApplicationOptions(options) {
    const owners = classChain(this.constructor).reverse().filter((Class) => Object.hasOwn(Class, "DEFAULT_OPTIONS"));
    return [...owners.map((Class) => Class.DEFAULT_OPTIONS), options].reduce(mergeOptions, { uniqueId: String(++lastId) });
  }

  get id() {
    return this.options.id.replace("{id}", this.options.uniqueId);
  }

  get title() {
    return game.i18n.localize(this.options.window.title);
  }

  get element() {
    return this.#element;
  }

  get form() {
    return this.#element?.matches("form") ? this.#element : (this.#element?.querySelector("form.window-content") ?? null);
  }

  get window() {
    const part = (name) => this.#element?.querySelector(`.window-${name}`);
    return { header: part("header"), title: part("title"), content: part("content") };
  }

  get state() {
    return this.#state;
  }

  get rendered() {
    return this.#state === ApplicationV2.RENDER_STATES.RENDERED;
  }

  #enqueue(step) {
    const done = this.#queue.then(step).then(() => this);
    this.#queue = done.catch(() => {});
    return done;
  }

  render(options = {}) {
    return this.#enqueue(() => this.#render(typeof options === "boolean" ? { force: options } : { ...options }));
  }

  close(options = {}) {
    return this.#enqueue(() => this.#close(options));
  }

  async #render(options) {
    options.isFirstRender = !this.#element;
    if ((options.isFirstRender && !options.force) || this._canRender(options) === false) return;
    this._configureRenderOptions(options);
    const context = await this._prepareContext(options);
    if (options.isFirstRender) await this._preFirstRender(context, options);
    await this._preRender(context, options);
    this.#state = ApplicationV2.RENDER_STATES.RENDERING;
    this.#element ??= this.#frame(this.options);
    this._replaceHTML(await this._renderHTML(context, options), this.window.content ?? this.#element, options);
    if (options.isFirstRender) {
      document.getElementById(this.id)?.remove();
      document.body.append(this.#element);
      instances.set(this.id, this);
      if (this.options.window.frame) this.#fillHeader();
    }
    if (options.window?.title) this.window.title.textContent = options.window.title;
    this.setPosition(options.position);
    if (options.force) this.bringToFront();
    this.#state = ApplicationV2.RENDER_STATES.RENDERED;
    if (options.isFirstRender) await this._onFirstRender(context, options);
    await this._onRender(context, options);
    callForClasses(this, (name) => `render${name}`, this.#element, context, options);
    this.dispatchEvent(new Event("render"));
  }

  #frame({ tag, classes, window: { frame, contentTag, contentClasses } }) {
    const element = Object.assign(document.createElement(tag), { id: this.id });
    element.classList.add(...(frame ? ["application"] : []), ...classes);
    if (frame) {
      element.innerHTML = `<header class="window-header"><h1 class="window-title"></h1>
        <button type="button" class="header-control" data-action="close" aria-label="Close Window">×</button></header>
        <${contentTag} class="${["window-content", ...contentClasses].join(" ")}"></${contentTag}>`;
    }
    element.addEventListener("click", (event) => this.#onClick(event));
    element.addEventListener("submit", (event) => event.target === this.form && this._onSubmitForm(this.options.form, event));
    element.addEventListener("change", (event) => this.form && this._onChangeForm(this.options.form, event));
    return element;
  }

  #fillHeader() {
    const controls = this._getHeaderControls();
    callForClasses(this, (name) => `getHeaderControls${name}`, controls);
    const shown = controls.filter(({ visible }) => (typeof visible === "function" ? visible.call(this) : visible !== false));
    this.window.title.textContent = this.title;
    this.window.title.after(...shown.map(({ label, action, onClick }) => {
      const button = headerButton(label, (event) => onClick?.(event));
      if (action) button.dataset.action = action;
      return button;
    }));
  }

  #onClick(event) {
    const target = event.target.closest("[data-action]");
    if (!target) return;
    const action = this.options.actions[target.dataset.action];
    if (target.dataset.action === "close") this.close();
    else if (action) (action.handler ?? action).call(this, event, target);
    else this._onClickAction(event, target);
  }

  async #close(options) {
    if (!this.#element) return;
    await this._preClose(options);
    this.#element.remove();
    this.#element = null;
    this.#state = ApplicationV2.RENDER_STATES.CLOSED;
    instances.delete(this.id);
    this._onClose(options);
    callForClasses(this, (name) => `close${name}`);
    this.dispatchEvent(new Event("close"));
  }

  setPosition(position = {}) {
    Object.assign(this.position, position);
    for (const key of ["width", "height", "left", "top"]) {
      const value = this.position[key];
      if (this.#element && typeof value === "number") this.#element.style[key] = `${value}px`;
    }
    return this.position;
  }

  bringToFront() {
    this.#element.style.zIndex = ++topLayer;
  }

  async _onSubmitForm({ handler, closeOnSubmit }, event) {
    event.preventDefault();
    await handler?.call(this, event, this.form, new FormDataExtended(this.form));
    if (closeOnSubmit) await this.close({ submitted: true });
  }

  _onChangeForm(config, event) {
    if (config.submitOnChange) this._onSubmitForm(config, event);
  }

  submit() {
    return this._onSubmitForm({ handler: this.options.form.handler }, new SubmitEvent("submit"));
  }

  _getHeaderControls() {
    return [...this.options.window.controls];
  }

  async _prepareContext() {
    return {};
  }

  _renderHTML() {
    throw new Error(`${this.constructor.name} is not renderable: it must implement _renderHTML and _replaceHTML`);
  }

  _replaceHTML() {
    return ApplicationV2.prototype._renderHTML.call(this);
  }

  _canRender() {}
  _configureRenderOptions() {}
  async _preFirstRender() {}
  async _preRender() {}
  async _onFirstRender() {}
  async _onRender() {}
  async _preClose() {}
  _onClose() {}
  _onClickAction() {}
}

export class DialogV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = { id: "dialog-{id}", classes: ["dialog"], tag: "dialog", form: { closeOnSubmit: true } };

  constructor(options) {
    super(options);
    if (!options.buttons?.length) throw new Error("You must define at least one entry in config.buttons");
    if (options.content instanceof Element && (options.content.tagName !== "DIV" || options.content.attributes.length)) {
      throw new Error("config.content must be a <div> element with no attributes");
    }
  }

  async _renderHTML() {
    const { content = "", buttons } = this.options;
    const chosen = buttons.find((button) => button.default) ?? buttons[0];
    const footer = buttons.map((button) => `<button type="${button.type ?? "submit"}" data-action="${escapeHTML(button.action)}"
      ${button === chosen ? "autofocus" : ""} ${button.disabled ? "disabled" : ""}>${escapeHTML(game.i18n.localize(button.label))}</button>`);
    // An element is copied as markup, so its listeners and unreflected properties are lost.
    const form = elementFrom(`<form class="dialog-form standard-form">
      <div class="dialog-content standard-form">${typeof content === "string" ? cleanHTML(content) : content.innerHTML}</div>
      <footer class="form-footer">${footer.join("")}</footer></form>`);
    form.addEventListener("submit", (event) => this._onSubmit(event.submitter, event));
    return form;
  }

  _replaceHTML(form, content) {
    content.replaceChildren(form);
  }

  async _onFirstRender() {
    if (this.options.modal) this.element.showModal();
    else this.element.show();
    this.element.addEventListener("keydown", (event) => event.key === "Escape" && this.close());
  }

  _onClickAction(event, target) {
    if (this.options.buttons.some(({ action }) => action === target.dataset.action)) this._onSubmit(target, event);
  }

  async _onSubmit(target, event) {
    event.preventDefault();
    const button = this.options.buttons.find(({ action }) => action === target?.dataset.action);
    await this.options.submit?.((await button?.callback?.(event, target, this)) ?? button?.action, this);
    return this.options.form.closeOnSubmit ? this.close({ submitted: true }) : this;
  }

  static wait({ rejectClose = false, close, render, submit, ...config } = {}) {
    return new Promise((resolve, reject) => {
      const dialog = new this({
        ...config,
        async submit(result) {
          await submit?.(result, dialog);
          resolve(result);
        },
      });
      dialog.addEventListener("close", (event) => {
        const result = close?.(event, dialog);
        if (rejectClose) reject(new Error("Dialog was dismissed without pressing a button."));
        else resolve(result ?? null);
      });
      dialog.addEventListener("render", (event) => render?.(event, dialog));
      dialog.render({ force: true });
    });
  }

  static prompt({ ok, buttons = [], ...config } = {}) {
    return this.wait({ ...config, buttons: [{ action: "ok", label: "Confirm", default: true, ...ok }, ...buttons] });
  }

  static input({ ok, ...config } = {}) {
    return this.prompt({ ...config, ok: { callback: (_, button) => new FormDataExtended(button.form).object, ...ok } });
  }

  static confirm({ yes, no, buttons = [], ...config } = {}) {
    const accept = { action: "yes", label: "Yes", callback: () => true, ...yes };
    const decline = { action: "no", label: "No", default: true, callback: () => false, ...no };
    return this.wait({ ...config, buttons: [accept, decline, ...buttons] });
  }

  static query(user, type, config = {}) {
    return (game.users.get(user) ?? user).query("dialog", { type, config }).catch(() => null);
  }
}
