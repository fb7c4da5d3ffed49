/** @import { HealthField, Source } from "../../types" */

/**
 * @param {string} bar The path of a `{value, max}` pair.
 * @param {Partial<HealthField>} [more]
 * @returns {HealthField}
 */
function pair(bar, more = {}) {
  return { path: `${bar}.value`, max: `${bar}.max`, ...more };
}

/**
 * Where each system keeps Health. An actor uses the first that it has. Buffers soak damage before Health does.
 * @type {Record<string, HealthField[]>}
 */
const HEALTH = {
  worldbuilding: [pair("health")],
  dnd5e: [pair("attributes.hp", { buffers: ["attributes.hp.temp"], maxBonus: "attributes.hp.tempmax" })],
  pf2e: [pair("attributes.hp", { buffers: ["attributes.hp.temp", "attributes.hp.sp.value"] })],
  pf1: [pair("attributes.hp", { buffers: ["attributes.hp.temp"], offset: "attributes.hp.offset" })],
  "cyberpunk-red-core": [pair("derivedStats.hp"), pair("stats.rez")],
  swade: [pair("wounds", { up: true })],
  starwarsffg: [pair("stats.wounds", { up: true }), pair("stats.hullTrauma", { up: true })],
  wfrp4e: [pair("status.wounds")],
  CoC7: [pair("attribs.hp")],
  lancer: [pair("hp")],
  shadowrun5e: [pair("track.physical", { up: true })],
  swnr: [pair("health")],
  // Its GMs invent their own keys, so these are only the likely ones.
  "custom-system-builder": ["health", "Health", "hp", "HP"].map((key) => ({ path: `props.${key}` })),
};

export function systemHealth() {
  return HEALTH[game.system.id] ?? [];
}

const TRAIT_LISTS = ["properties", "traits.value", "qualities.value", "tags", "itemmodifier", "weaponType"];

/**
 * @param {Item} item
 * @param {string} path
 * @returns {unknown}
 */
function itemValue(item, path) {
  return foundry.utils.getProperty(item, `system.${path}`);
}

/**
 * A weapon's name and traits, from whichever list its system keeps them in.
 * @param {Item} weapon
 * @returns {Source}
 */
export function describeWeapon(weapon) {
  const listed = TRAIT_LISTS.map((path) => itemValue(weapon, path))
    .flatMap((value) => (value instanceof Set ? [...value] : value))
    .map((entry) => (typeof entry === "string" ? entry : (Object(entry).name ?? Object(entry).lid)));
  // Simple Worldbuilding has free-form attributes: one named for a trait gives it, unless it is switched off.
  const attributes = game.system.id === "worldbuilding" ? Object.entries(itemValue(weapon, "attributes") ?? {}) : [];
  const switchedOn = attributes.filter(([, attribute]) => attribute?.value !== false).map(([key]) => key);
  return {
    name: weapon.name,
    traits: [...listed, ...switchedOn].filter((trait) => trait && typeof trait === "string"),
  };
}

/** @param {Item} item */
export function isInstalledCyberware(item) {
  const isCyberware = ["cyberware", "bioware"].includes(item.type) || /^cyberware\b/i.test(item.name);
  const isSpare = game.system.id === "cyberpunk-red-core" && itemValue(item, "isInstalledInActor") === false;
  const isOff = game.system.id === "swnr" && itemValue(item, "disabled") === true;
  return isCyberware && !isSpare && !isOff;
}
