import { deprecated, strict } from "./strict.js";

const listeners = new Map();
let lastId = 0;
export const hookLog = [];

function dispatch(name, args, cancellable) {
  hookLog.push(name);
  for (const entry of listeners.get(name) ?? []) {
    if (entry.once) Hooks.off(name, entry.id);
    try {
      if (entry.listener(...args) === false && cancellable) return false;
    } catch (error) {
      console.error(`Error in a listener of ${name}: ${error.stack}`);
    }
  }
  return true;
}

export const Hooks = strict("Hooks", {
  on(name, listener, { once = false } = {}) {
    if (name === "renderChatMessage") deprecated("The renderChatMessage hook");
    listeners.set(name, [...(listeners.get(name) ?? []), { id: ++lastId, listener, once }]);
    return lastId;
  },
  once: (name, listener) => Hooks.on(name, listener, { once: true }),
  off(name, which) {
    listeners.set(name, (listeners.get(name) ?? []).filter(({ id, listener }) => id !== which && listener !== which));
  },
  call: (name, ...args) => dispatch(name, args, true),
  callAll: (name, ...args) => dispatch(name, args, false),
});

/** An application's classes, its own first. */
export function classChain(Class) {
  return Class?.name ? [Class, ...classChain(Object.getPrototypeOf(Class))] : [];
}

/** Fires a hook once for each class that an application inherits from. */
export function callForClasses(app, hookName, ...args) {
  for (const { name } of classChain(app.constructor)) Hooks.callAll(hookName(name), app, ...args);
}
