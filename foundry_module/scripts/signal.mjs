/**
 * News inside the module. Foundry's hooks are kept for the public API.
 * @template [T=void]
 */
export class Signal {
  /** @type {((value: T) => unknown)[]} */
  #listeners = [];

  /** @param {(value: T) => unknown} listener */
  on(listener) {
    this.#listeners.push(listener);
  }

  /** @param {T} value */
  emit(value) {
    for (const listener of this.#listeners) listener(value);
  }
}
