/** @import { Prompt, PromptView, Reply } from "../../types" */
import { pendingEvent } from "../events/pending.mjs";
import { isFace } from "../limits.mjs";
import { findActor, nameOf, playersOf } from "../sheet/actors.mjs";
import { Signal } from "../signal.mjs";
import { send } from "./link.mjs";
import { onRelayed, relay } from "./relay.mjs";

/**
 * A prompt of the bridge, on the client that is connected to it.
 * @typedef {object} Open
 * @property {Prompt} prompt
 * @property {string} uuid
 * @property {boolean} gmOnly
 * @property {boolean} [takenOver] For the rest of this hit.
 * @property {number} since
 * @property {string} [to]
 * @property {string} [error]
 */

/** @type {Map<string, Open>} */
const open = new Map();
let tab = "";

/** The prompts on this user's screen. @type {Map<string, PromptView>} */
export const shown = new Map();
export const shownChanged = new Signal();

/** @param {string} id */
function hide(id) {
  if (shown.delete(id)) shownChanged.emit();
}

/** @param {PromptView} view */
function show(view) {
  shown.set(view.prompt.id, view);
  shownChanged.emit();
}

/**
 * The player whose character it is, else any owner who is online, else this GM.
 * @param {Open} entry
 */
function recipient({ uuid, gmOnly }) {
  const actor = findActor(uuid);
  const owners = actor && !gmOnly ? playersOf(actor).filter((user) => user.active) : [];
  return String((owners.find((user) => user.character?.id === actor?.id) ?? owners[0] ?? game.user).id);
}

/** @param {Open} entry */
function deliver(entry) {
  const { prompt, uuid, error } = entry;
  const actor = findActor(uuid);
  if (!actor) return;
  const to = recipient(entry);
  const secondsLeft = prompt.timeout && prompt.timeout - (Date.now() - entry.since) / 1000;
  /** @type {PromptView} */
  const view = {
    prompt,
    actor: uuid,
    name: nameOf(actor),
    to,
    tab,
    showing: foundry.utils.randomID(),
    secondsLeft,
    error,
  };
  // What is for the GM alone never goes on the socket, which every player hears.
  if (to !== game.user.id) relay("prompt", view);
  else withdraw(entry);
  entry.to = to;
  show(view);
}

/** @param {Open} entry */
function withdraw({ prompt, to }) {
  if (to && to !== game.user.id) relay("prompt_closed", { id: prompt.id, tab });
}

/**
 * @param {Actor} actor
 * @param {Prompt} prompt
 * @param {boolean} isPrivate
 */
export function openPrompt(actor, prompt, isPrivate) {
  const before = open.get(prompt.id);
  const showsResult = prompt.sides !== undefined || prompt.trace.some(({ kind }) => kind === "roll" || kind === "row");
  const takenOver = before?.takenOver;
  const gmOnly = takenOver || prompt.audience === "gm" || (isPrivate && showsResult);
  const entry = { prompt, uuid: actor.uuid, gmOnly, takenOver, since: Date.now(), to: before?.to };
  open.set(prompt.id, entry);
  deliver(entry);
}

/** @param {string} id */
export function closePrompt(id) {
  const entry = open.get(id);
  if (!entry) return;
  open.delete(id);
  withdraw(entry);
  hide(id);
}

/**
 * Put a prompt again, with the reason why its answer was refused. False if it is not open.
 * @param {string} id
 * @param {string} error
 */
export function repeatPrompt(id, error) {
  const entry = open.get(id);
  if (entry) deliver(Object.assign(entry, { error }));
  return Boolean(entry);
}

/** @param {string} id */
export function takeOver(id) {
  const entry = open.get(id);
  if (entry) deliver(Object.assign(entry, { gmOnly: true, takenOver: true }));
}

/**
 * @param {Prompt} prompt
 * @param {{steps: number, source_traits: string[]}} amendment
 */
export function amend({ id, step }, amendment) {
  send({ type: "amend", id, step, ...amendment });
}

/**
 * Pass an answer to the bridge, if it is this user's to give.
 * @param {Reply} reply
 * @param {User} user
 */
function forward({ id, step, choice, face }, user) {
  const entry = open.get(id);
  if (!entry || entry.prompt.step !== step || !entry.prompt.options.some((option) => option.id === choice)) return;
  const mayAnswer = user.isGM || (!entry.gmOnly && findActor(entry.uuid)?.testUserPermission(user, "OWNER"));
  if (!mayAnswer) return;
  const hasFace = entry.prompt.sides !== undefined && isFace(face);
  send({ type: "answer", id, step, choice, ...(hasFace && { face }) });
}

/** @param {Reply} reply */
export function answer(reply) {
  if (open.has(reply.id)) forward(reply, game.user);
  else relay("answer", reply);
}

export function startPrompts() {
  tab = foundry.utils.randomID();
  onRelayed("answer", forward);
  onRelayed("prompt", (view, sender) => {
    if (!sender.isGM || open.has(view.prompt.id)) return;
    if (view.to === game.user.id) show(view);
    else hide(view.prompt.id);
  });
  onRelayed(
    "prompt_closed",
    (closed, sender) => sender.isGM && shown.get(closed.id)?.tab === closed.tab && hide(closed.id),
  );
  onRelayed("prompts_wanted", (_data, sender) => {
    for (const entry of open.values()) if (recipient(entry) === sender.id) deliver(entry);
  });
  Hooks.on("userConnected", () => {
    for (const entry of open.values()) if (recipient(entry) !== entry.to) deliver(entry);
    if (!game.users.activeGM) [...shown.keys()].forEach(hide);
  });
  // A GM's tab that dies withdraws nothing.
  const hideFinished = (/** @type {string | undefined} */ uuid) => {
    for (const [id, { actor }] of shown) {
      if (!open.has(id) && (!uuid || uuid === actor) && !pendingEvent(findActor(actor), id)) hide(id);
    }
  };
  Hooks.on("updateActor", (actor) => hideFinished(actor.uuid));
  Hooks.on("deleteActor", () => hideFinished(undefined));
  Hooks.on("deleteToken", () => hideFinished(undefined));
  if (!game.user.isGM) relay("prompts_wanted", {});
}
