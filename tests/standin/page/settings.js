import { Document, collections } from "./document.js";
import { deepClone } from "./objects.js";
import { strict } from "./strict.js";

const registered = new Map();
const menus = new Map();

function definition(namespace, key) {
  const found = registered.get(`${namespace}.${key}`);
  if (!found) throw new Error(`"${namespace}.${key}" is not a registered game setting`);
  return found;
}

const userFor = ({ scope }) => (scope === "user" ? game.userId : null);

function storedText(setting) {
  if (setting.scope === "client") return localStorage.getItem(setting.id);
  return collections.Setting.find(({ key, user }) => key === setting.id && user === userFor(setting))?.value ?? null;
}

function read(setting) {
  const text = storedText(setting);
  if (text === null) return deepClone(setting.default);
  const value = JSON.parse(text);
  return value !== null && [String, Number, Boolean].includes(setting.type) ? setting.type(value) : value;
}

export class Setting extends Document {
  static documentName = "Setting";
  static defaults = { key: "", value: null, user: null };

  _onChange(action, changed, options, userId) {
    const setting = registered.get(this.key);
    if (setting && this.user === userFor(setting)) setting.onChange?.(read(setting), options, userId);
  }
}

/** Foundry translates these whenever it draws its settings window. */
export function localizeSettings() {
  for (const { name, hint, label, choices = {} } of [...registered.values(), ...menus.values()]) {
    for (const text of [name, hint, label, ...Object.values(choices)]) if (text) game.i18n.localize(text);
  }
}

export const settings = strict("game.settings", {
  settings: registered,
  menus,
  get storage() {
    return new Map([["client", localStorage], ["world", collections.Setting], ["user", collections.Setting]]);
  },
  register(namespace, key, data) {
    const id = `${namespace}.${key}`;
    registered.set(id, { scope: "client", ...data, namespace, key, id });
  },
  registerMenu(namespace, key, data) {
    if (!(data.type?.prototype instanceof foundry.applications.api.ApplicationV2)) {
      throw new Error("A menu's type must be a subclass of ApplicationV2");
    }
    menus.set(`${namespace}.${key}`, { ...data, namespace, key });
  },
  get: (namespace, key) => read(definition(namespace, key)),
  async set(namespace, key, value) {
    const setting = definition(namespace, key);
    const text = JSON.stringify(value);
    if (text === storedText(setting)) return value;
    if (setting.scope === "client") {
      localStorage.setItem(setting.id, text);
      setting.onChange?.(read(setting), {});
      Hooks.callAll("clientSettingChanged", setting.id, value, {});
    } else {
      // The server turns this into an update when the key is already stored.
      await Setting.create({ key: setting.id, user: userFor(setting), value: text });
    }
    return value;
  },
});
