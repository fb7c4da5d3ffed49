import { native } from "./faults.js";
import { randomID } from "./objects.js";

const waiting = new Map();
let socket;

export function send(message) {
  socket.send(JSON.stringify(message));
}

export function request(message) {
  return new Promise((resolve, reject) => {
    const id = randomID();
    waiting.set(id, { resolve, reject });
    send({ ...message, request: id });
  });
}

export function finishRequest({ request: id, result, error }) {
  if (error) waiting.get(id)?.reject(new Error(error));
  else waiting.get(id)?.resolve(result);
  waiting.delete(id);
}

/** Resolves to the server's welcome, and to `listen`, before which later messages wait in order. */
export function connect() {
  const query = new URLSearchParams(location.search);
  socket = new native.WebSocket(`ws://127.0.0.1:${query.get("port")}/vtt/socket/${query.get("seat")}`);
  const backlog = [];
  let deliver = (message) => backlog.push(message);
  const listen = (handlers) => {
    deliver = (message) => handlers[message.kind](message);
    backlog.forEach(deliver);
  };
  return new Promise((resolve, reject) => {
    socket.onerror = () => reject(new Error("The stand-in's server cannot be reached"));
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.kind === "welcome") resolve({ welcome: message, listen });
      else deliver(message);
    };
  });
}
