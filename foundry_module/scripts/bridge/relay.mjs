/** @import { Relayed } from "../../types" */

const CHANNEL = "module.vttbridge";

/**
 * Tell every other client. All of them hear it, so it holds no secrets.
 * @template {keyof Relayed} K
 * @param {K} type
 * @param {Relayed[K]} data
 */
export function relay(type, data) {
  game.socket.emit(CHANNEL, { type, data });
}

/**
 * @template {keyof Relayed} K
 * @param {K} type
 * @param {(data: Relayed[K], sender: User) => unknown} listener Foundry's server vouches for `sender`.
 */
export function onRelayed(type, listener) {
  game.socket.on(CHANNEL, (/** @type {{type: string, data: Relayed[K]}} */ message, /** @type {string} */ senderId) => {
    const sender = game.users.get(senderId);
    if (sender && message?.type === type && message.data) listener(message.data, sender);
  });
}
