import { session } from "./strict.js";

/** The browser's own versions, which the stand-in uses so that faults reach only the module. */
export const native = {
  WebSocket,
  setTimeout: setTimeout.bind(globalThis),
  clearTimeout: clearTimeout.bind(globalThis),
};
export const pause = (milliseconds) => new Promise((resolve) => native.setTimeout(resolve, milliseconds));

const liveSockets = new Set();
const timers = new Map();
let lateness = 0;
let lastTimerId = 1e6;

/** A socket that never opens. */
class StalledSocket extends EventTarget {
  readyState = native.WebSocket.CONNECTING;

  constructor(url) {
    super();
    this.url = url;
  }

  send() {
    if (this.readyState === native.WebSocket.CONNECTING) throw new DOMException("Still connecting", "InvalidStateError");
  }

  close() {
    if (this.readyState === native.WebSocket.CLOSED) return;
    this.readyState = native.WebSocket.CLOSED;
    native.setTimeout(() => {
      for (const event of [new Event("error"), new CloseEvent("close", { code: 1006 })]) {
        this[`on${event.type}`]?.(event);
        this.dispatchEvent(event);
      }
    });
  }
}

function openSocket(url, protocols) {
  const mode = session.origin === "public-http" ? "drop" : session.websocket;
  if (mode === "throw") throw new DOMException("The operation is insecure.", "SecurityError");
  const socket = mode === "real" ? new native.WebSocket(url, protocols) : new StalledSocket(url);
  if (mode === "drop") native.setTimeout(() => socket.close());
  liveSockets.add(socket);
  socket.addEventListener("close", () => liveSockets.delete(socket));
  return socket;
}

function schedule(id, timer, wait = timer.delay + lateness) {
  native.clearTimeout(timer.handle);
  timer.due = performance.now() + wait;
  timer.handle = native.setTimeout(() => {
    if (timer.repeats) schedule(id, timer);
    else timers.delete(id);
    timer.callback(...timer.args);
  }, wait);
  timers.set(id, timer);
  return id;
}

export function installFaults() {
  delete Crypto.prototype.randomUUID;
  delete Crypto.prototype.subtle;
  globalThis.WebSocket = new Proxy(native.WebSocket, { construct: (_, args) => openSocket(...args) });
  const starter = (repeats) => (callback, delay = 0, ...args) => schedule(++lastTimerId, { callback, delay, args, repeats });
  globalThis.setTimeout = starter(false);
  globalThis.setInterval = starter(true);
  globalThis.clearTimeout = globalThis.clearInterval = (id) => {
    native.clearTimeout(timers.get(id)?.handle);
    timers.delete(id);
  };
}

export const faultControls = {
  setWebSocket(mode) {
    session.websocket = mode;
  },
  cutSockets() {
    for (const socket of liveSockets) socket.close();
  },
  delayTimers(milliseconds) {
    lateness = milliseconds;
  },
  async advanceTimers(milliseconds) {
    const now = performance.now();
    for (const [id, timer] of [...timers].sort(([, a], [, b]) => a.due - b.due)) {
      schedule(id, timer, Math.max(0, timer.due - now - milliseconds));
    }
    await pause(5);
  },
};
