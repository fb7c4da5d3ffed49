/** @import { Counter, HealthField } from "../../types" */
import { setting } from "../settings.mjs";
import { FLAGS, readRecord } from "./record.mjs";
import { systemHealth } from "./systems.mjs";

/** @type {Counter[]} */
export const COUNTERS = ["wounds", "scars", "experience", "strain"];

/**
 * The number at a path under `system`, in an actor or an update. Some systems keep numbers as text.
 * @param {object} holder
 * @param {string | undefined} path
 */
export function numberAt(holder, path) {
  const value = path ? foundry.utils.getProperty(holder, `system.${path}`) : null;
  const isNumeric = typeof value === "number" || (typeof value === "string" && value.trim() !== "");
  return isNumeric && Number.isFinite(Number(value)) ? Number(value) : null;
}

/**
 * The part of an update that sets a number, as text if the sheet keeps it so.
 * @param {Actor} actor
 * @param {string} path
 * @param {number} value
 */
export function numberUpdate(actor, path, value) {
  const key = `system.${path}`;
  return { [key]: typeof foundry.utils.getProperty(actor, key) === "string" ? String(value) : value };
}

/**
 * The paths of all the numbers on a sheet, for the GM to pick from.
 * @param {Actor} actor
 */
export function numberPaths(actor) {
  const paths = Object.keys(foundry.utils.flattenObject(actor.toObject().system));
  return paths.filter((path) => numberAt(actor, path) !== null);
}

/**
 * Where this actor's Health is: the GM's choice, or else the game system's.
 * @param {Actor} actor
 * @param {Partial<HealthField>} [chosen]
 * @returns {HealthField | undefined}
 */
export function healthField(actor, chosen = setting("health")) {
  const known = systemHealth();
  const { path } = chosen;
  if (!path) return known.find((field) => numberAt(actor, field.path) !== null);
  if (numberAt(actor, path) === null) return undefined;
  const max = chosen.max || (path.endsWith(".value") ? path.replace(/value$/, "max") : undefined);
  return { ...known.find((field) => field.path === path), path, max, up: chosen.up };
}

/**
 * Health counting down, whichever way the sheet counts. Null where the sheet does not say.
 * @param {Actor} actor
 * @param {HealthField | undefined} [field]
 */
export function readHealth(actor, field = healthField(actor)) {
  const stored = numberAt(actor, field?.path);
  const max = numberAt(actor, field?.max);
  if (stored === null) return null;
  if (!field?.up) return { value: stored, max };
  return max === null ? null : { value: max - stored, max };
}

/**
 * A counter's sheet field, if the GM mapped one and this actor has it.
 * @param {Actor} actor
 * @param {Counter} counter
 */
function counterPath(actor, counter) {
  const path = setting("counterFields")[counter];
  return path && foundry.utils.getProperty(actor, `system.${path}`) !== undefined ? path : undefined;
}

/**
 * A whole number that the bridge accepts.
 * @param {unknown} value
 * @param {number} [least]
 */
export function wholeNumber(value, least = 0) {
  return Math.min(Math.max(Math.trunc(Number(value)) || 0, least), 1e6);
}

/** @param {Actor} actor */
export function readCounters(actor) {
  const { counters } = readRecord(actor);
  const entries = COUNTERS.map((counter) => {
    const path = counterPath(actor, counter);
    return [counter, wholeNumber(path ? numberAt(actor, path) : counters[counter])];
  });
  return /** @type {Record<Counter, number>} */ (Object.fromEntries(entries));
}

/**
 * @param {Actor} actor
 * @param {Counter} counter
 * @param {number} value
 */
export function counterUpdate(actor, counter, value) {
  const path = counterPath(actor, counter);
  const count = wholeNumber(value);
  return path ? numberUpdate(actor, path, count) : { [`${FLAGS}.counters.${counter}`]: count };
}
