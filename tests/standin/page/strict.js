/** What the server said of this world and this client. Filled before any module loads. */
export const session = {};

// The language and its tools look for these on any object.
const PROBES = new Set(["then", "toJSON", "nodeType", "splice", "length"]);

/** Logs as well as throws, so that a test fails even when the module catches the error. */
export function violation(message) {
  const error = new Error(`Stand-in: ${message}`);
  console.error(error.stack);
  throw error;
}

export function deprecated(form) {
  violation(`${form} is deprecated or absent in Foundry v${session.generation}`);
}

/** Throws on reading a member that is not modelled. Those in `absent` are known to be undefined. */
export function strict(label, target, absent = []) {
  return new Proxy(target, {
    get(object, key, receiver) {
      if (typeof key === "symbol" || key in object || PROBES.has(key) || absent.includes(key)) {
        return Reflect.get(object, key, receiver);
      }
      return violation(`${label ?? receiver.constructor.name}.${key} is not modelled`);
    },
  });
}

/** A strict tree of namespaces: every nested plain object is strict too. */
export function namespace(label, members, absent = []) {
  const entries = Object.entries(members).map(([key, value]) => [
    key,
    value?.constructor === Object ? namespace(`${label}.${key}`, value, absent) : value,
  ]);
  return strict(label, Object.fromEntries(entries), absent);
}

/** The guard ends the prototype chain, so instances keep their identity and their private fields. */
export function guardClass(Class) {
  Object.setPrototypeOf(Class.prototype, strict(null, {}));
  Object.setPrototypeOf(Class, strict(Class.name, Object.create(Function.prototype)));
}
