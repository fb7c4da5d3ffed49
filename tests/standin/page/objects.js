import { deprecated, session, strict } from "./strict.js";

export class ForcedDeletion {}

export class ForcedReplacement {
  constructor(value) {
    this.value = value;
  }

  static create(value) {
    return new ForcedReplacement(value);
  }
}

export const isPlain = (value) => !!value && [Object.prototype, null].includes(Object.getPrototypeOf(value));
const mapValues = (object, map) => Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value)]));
export const duplicate = (value) => JSON.parse(JSON.stringify(value));

export function deepClone(value) {
  if (Array.isArray(value)) return value.map(deepClone);
  return isPlain(value) ? mapValues(value, deepClone) : value;
}

export function getProperty(object, path) {
  if (!path || !object) return undefined;
  if (path in object) return object[path];
  return path.split(".").reduce((at, key) => (at && typeof at === "object" && key in at ? at[key] : undefined), object);
}

export const hasProperty = (object, path) => getProperty(object, path) !== undefined;

export function setProperty(object, path, value) {
  const keys = path.split(".");
  const last = keys.pop();
  const holder = keys.reduce((at, key) => (at[key] ??= {}), object);
  const changed = holder[last] !== value;
  holder[last] = value;
  return changed;
}

export function expandObject(value) {
  if (Array.isArray(value)) return value.map(expandObject);
  if (!isPlain(value)) return value;
  const expanded = {};
  for (const [path, inner] of Object.entries(value)) setProperty(expanded, path, expandObject(inner));
  return expanded;
}

export function isEmpty(value) {
  if (value == null) return true;
  if (value instanceof Set || value instanceof Map) return !value.size;
  return (Array.isArray(value) || isPlain(value)) && !Object.keys(value).length;
}

export function flattenObject(object) {
  const flat = {};
  for (const [key, value] of Object.entries(object)) {
    if (!isPlain(value) || isEmpty(value)) flat[key] = value;
    else for (const [path, inner] of Object.entries(flattenObject(value))) flat[`${key}.${path}`] = inner;
  }
  return flat;
}

export function objectsEqual(a, b) {
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return a === b;
  if (Array.isArray(a) !== Array.isArray(b) || Object.keys(a).length !== Object.keys(b).length) return false;
  return Object.keys(a).every((key) => objectsEqual(a[key], b[key]));
}

export function mergeObject(original, other = {}, { inplace = true, overwrite = true, insertKeys = true } = {}) {
  const target = inplace ? original : deepClone(original);
  for (const [key, value] of Object.entries(expandObject(other))) {
    if (isPlain(value) && isPlain(target[key])) mergeObject(target[key], value, { overwrite });
    else if (key in target ? overwrite : insertKeys) target[key] = value;
  }
  return target;
}

export function diffObject(original, changes) {
  const diff = {};
  for (const [key, value] of Object.entries(changes)) {
    if (key.startsWith("-=")) {
      if (key.slice(2) in original) diff[key] = null;
    } else if (isPlain(value) && isPlain(original[key])) {
      const inner = diffObject(original[key], value);
      if (!isEmpty(inner)) diff[key] = inner;
    } else if (value !== undefined && !objectsEqual(original[key.replace(/^==/, "")], value)) {
      diff[key] = value;
    }
  }
  return diff;
}

/** Rewrites this generation's deletions and replacements as the prefixes that the server reads. */
export function encodeOperators(changes) {
  if (!isPlain(changes)) return changes;
  const entries = Object.entries(changes).map(([key, value]) => {
    if (session.generation >= 14 && /^[-=]=/.test(key)) deprecated(`The update key "${key}"`);
    if (key.startsWith("-=") && value !== null) throw new Error(`Removing a key with "${key}" needs the value null`);
    if (value instanceof ForcedDeletion) return [`-=${key}`, null];
    if (value instanceof ForcedReplacement) return [`==${key}`, expandObject(value.value)];
    return [key, encodeOperators(value)];
  });
  return Object.fromEntries(entries);
}

export function decodeOperators(changes) {
  if (session.generation < 14 || !isPlain(changes)) return changes;
  const entries = Object.entries(changes).map(([key, value]) => {
    if (key.startsWith("-=")) return [key.slice(2), new ForcedDeletion()];
    if (key.startsWith("==")) return [key.slice(2), new ForcedReplacement(value)];
    return [key, decodeOperators(value)];
  });
  return Object.fromEntries(entries);
}

export function randomID(length = 16) {
  const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
  return Array.from(crypto.getRandomValues(new Uint32Array(length)), (n) => alphabet[n % alphabet.length]).join("");
}

export function isNewerVersion(candidate, baseline) {
  return String(candidate).localeCompare(String(baseline), "en", { numeric: true }) > 0;
}

export function debounce(callback, delay) {
  let timer;
  return (...args) => {
    clearTimeout(timer);
    timer = setTimeout(() => callback(...args), delay);
  };
}

/** Foundry's Map, which iterates over values. */
export class Collection extends Map {
  [Symbol.iterator]() {
    return this.values();
  }

  get contents() {
    return [...this.values()];
  }

  getName(name) {
    return this.find((entry) => entry.name === name);
  }

  toJSON() {
    return this.contents;
  }

  static {
    for (const method of ["find", "filter", "map", "some", "every", "reduce", "forEach"]) {
      this.prototype[method] = function (...args) {
        return this.contents[method](...args);
      };
    }
  }
}
Object.setPrototypeOf(Collection.prototype, strict("Collection", Object.create(Map.prototype)));
