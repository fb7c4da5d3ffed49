import { Document } from "./document.js";
import { pause } from "./faults.js";
import { Collection } from "./objects.js";
import { session, strict, violation } from "./strict.js";
import { request, send } from "./wire.js";

export const ROLES = { NONE: 0, PLAYER: 1, TRUSTED: 2, ASSISTANT: 3, GAMEMASTER: 4 };
const LEAST_ROLE = { QUERY_USER: ROLES.PLAYER, MANUAL_ROLLS: ROLES.TRUSTED, SETTINGS_MODIFY: ROLES.ASSISTANT };

export class User extends Document {
  static documentName = "User";
  static defaults = { name: "", role: ROLES.PLAYER, character: null, permissions: {} };
  active = false;
  targets = new Set();

  get isGM() {
    return this.role >= ROLES.ASSISTANT;
  }

  get isActiveGM() {
    return this === game.users.activeGM;
  }

  get isSelf() {
    return this.id === session.userId;
  }

  get character() {
    return game.actors.get(this._source.character) ?? null;
  }

  hasRole(role) {
    return this.role >= (ROLES[role] ?? role);
  }

  hasPermission(name) {
    return this.permissions[name] ?? this.role >= (LEAST_ROLE[name] ?? violation(`The permission ${name} is not modelled`));
  }

  can(name) {
    return this.hasPermission(name);
  }

  async query(name, data, { timeout } = {}) {
    if (!(name in CONFIG.queries)) throw new Error(`User query '${name}' is not registered`);
    if (!game.user.hasPermission("QUERY_USER")) throw new Error("You do not have permission to query users");
    const answer = request({ kind: "query", userId: this.id, name, data, timeout });
    if (timeout === undefined) return answer;
    return Promise.race([answer, pause(timeout).then(() => Promise.reject(new Error("operation has timed out")))]);
  }
}

export class Users extends Collection {
  get activeGM() {
    const present = this.filter((user) => user.active && user.isGM);
    return present.sort((a, b) => b.role - a.role || (a.id < b.id ? -1 : 1))[0] ?? null;
  }

  get players() {
    return this.filter((user) => !user.isGM);
  }

  get current() {
    return this.get(session.userId);
  }
}

const channels = new Map();

export const socket = strict("game.socket", {
  connected: true,
  emit: (channel, data) => send({ kind: "emit", channel, data }),
  on: (channel, listener) => channels.set(channel, [...(channels.get(channel) ?? []), listener]),
  off: (channel, listener) => channels.set(channel, (channels.get(channel) ?? []).filter((each) => listener && each !== listener)),
});

/** What Socket.IO tells a page when it loses or regains Foundry's server. Deliveries are not affected. */
export function setConnected(connected) {
  socket.connected = connected;
  for (const listener of channels.get(connected ? "connect" : "disconnect") ?? []) listener();
}

export const userMessages = {
  presence({ userId, active }) {
    const user = game.users.get(userId);
    user.active = active;
    Hooks.callAll("userConnected", user, active);
  },
  emit({ channel, data, senderId }) {
    for (const listener of channels.get(channel) ?? []) listener(data, senderId);
  },
  async query({ name, data, timeout, seat, request: id }) {
    const answer = { kind: "answer", seat, request: id };
    try {
      send({ ...answer, result: await CONFIG.queries[name](data, { timeout }) });
    } catch (error) {
      send({ ...answer, error: error.message });
    }
  },
};
