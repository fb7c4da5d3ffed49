/** @import { Named } from "../../types" */
import { stableId } from "../ids.mjs";
import { isPlayerCharacter, nameOf } from "./actors.mjs";
import { readCounters, wholeNumber } from "./fields.mjs";
import { readRecord } from "./record.mjs";
import { isInstalledCyberware } from "./systems.mjs";

const MOST_ENTRIES = 500;
const LONGEST_NAME = 100;

/** @param {unknown} name */
export function shortName(name) {
  return String(name).trim().slice(0, LONGEST_NAME);
}

/**
 * Names within the protocol's limits, each once.
 * @param {unknown[]} names
 */
export function nameList(names) {
  return [...new Set(names.map(shortName))].filter(Boolean).slice(0, MOST_ENTRIES);
}

/**
 * @param {Actor} actor
 * @returns {Named[]}
 */
export function cyberwareItems(actor) {
  return actor.items.filter(isInstalledCyberware).map((item) => ({ id: String(item.id), name: shortName(item.name) }));
}

/**
 * The character as the bridge needs it, without Health and Turn, which are those of the moment of the hit.
 * @param {Actor} actor
 */
export function snapshot(actor) {
  const record = readRecord(actor);
  const typedCyberware = nameList(record.cyberware).map((name) => ({ id: stableId(name), name }));
  return {
    uuid: actor.uuid,
    name: shortName(nameOf(actor)),
    player: isPlayerCharacter(actor),
    modifier: wholeNumber(record.modifier, -1e6),
    ...readCounters(actor),
    injury_count: wholeNumber(record.injury_count),
    encounter_injuries: record.encounter_injuries.map((entry) => entry.injury),
    // Only the plugins know which names are traits, so every item's name goes.
    traits: nameList([...record.traits, ...actor.items.map((item) => item.name)]),
    cyberware: [...typedCyberware, ...cyberwareItems(actor)].slice(0, MOST_ENTRIES),
    conditions: record.conditions,
    uses: record.uses,
  };
}
