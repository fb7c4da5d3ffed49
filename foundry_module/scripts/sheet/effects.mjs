/** @import { Condition, WriteOptions } from "../../types" */
import { isSteward, linkChanged } from "../bridge/link.mjs";
import { stableId } from "../ids.mjs";
import { inert } from "../text.mjs";
import { everyActor, inTurn } from "./actors.mjs";
import { removeCondition } from "./edits.mjs";
import { flagsOf, isNewer, isSecret, readRecord } from "./record.mjs";

const SHOW_ICON_ALWAYS = 2;
const V13_MODES = { custom: 0, multiply: 1, add: 2, downgrade: 3, upgrade: 4, override: 5 };

/** @type {Record<string, string[]>} */
const STATUS_ALIASES = { stunned: ["stun"], bleeding: ["bleed"] };

/**
 * Foundry's own icons, by status and then by how a condition ends.
 * @type {Record<string, string>}
 */
const ICONS = {
  prone: "falling",
  stunned: "daze",
  bleeding: "blood",
  dead: "skull",
  action: "unconscious",
  turns: "daze",
  stacks: "degen",
  severity: "bones",
  repair: "lightning",
  permanent: "hazard",
};

/**
 * The game system's own status for a condition. Systems replace the list late, so it is read at each use.
 * @param {Condition} condition
 */
function systemStatus({ status }) {
  if (!status) return undefined;
  const ids = status === "dead" ? [CONFIG.specialStatusEffects.DEFEATED] : [status, ...(STATUS_ALIASES[status] ?? [])];
  return Object.values(CONFIG.statusEffects).find((known) => ids.includes(known.id));
}

/** @param {Condition} condition */
export function iconOf(condition) {
  // A house rule may name a file of this Foundry, but not make every player's browser call another site.
  if (/^\w[^:\\]*\.(svg|png|webp|jpe?g|gif|avif)$/i.test(condition.icon ?? "")) return String(condition.icon);
  const fallback = ICONS[condition.status ?? ""] ?? ICONS[condition.ends ?? ""] ?? "downgrade";
  return systemStatus(condition)?.img ?? `icons/svg/${fallback}.svg`;
}

/**
 * It has no duration: the bridge ends conditions, and Foundry 14 would otherwise expire them too.
 * @param {Condition} condition
 */
function effectData(condition) {
  const { id, key, name, text, status, icon, changes = [] } = condition;
  const shared = {
    _id: stableId(JSON.stringify([key, name, text, status, icon, changes])),
    name: name || id,
    img: iconOf(condition),
    description: inert(foundry.utils.escapeHTML(text ?? "")),
    statuses: [systemStatus(condition)?.id ?? `vttbridge-${id}`],
    flags: { vttbridge: { key }, ...(status === "dead" && { core: { overlay: true } }) },
  };
  if (game.release.generation < 14) {
    return { ...shared, changes: changes.map((change) => ({ ...change, mode: V13_MODES[change.mode] })) };
  }
  const typed = changes.map((change) => ({ key: change.key, type: change.mode, value: change.value, phase: "initial" }));
  return { ...shared, showIcon: SHOW_ICON_ALWAYS, system: { changes: typed } };
}

/**
 * @param {ActiveEffect} effect
 * @returns {{key: string} | undefined}
 */
function mirroredBy(effect) {
  return flagsOf(effect);
}

/** @param {Actor} actor */
async function matchEffects(actor) {
  if (isNewer(actor)) return;
  const record = readRecord(actor);
  const wanted = record.conditions.filter((condition) => !isSecret(record, condition)).map(effectData);
  const stale = actor.effects.filter((effect) => !!mirroredBy(effect) && !wanted.some(({ _id }) => _id === effect.id));
  const missing = wanted.filter(({ _id }) => !actor.effects.get(_id));
  /** @type {object} */
  const own = { vttbridge: { own: true } };
  if (stale.length) await actor.deleteEmbeddedDocuments("ActiveEffect", stale.map(({ id }) => String(id)), own);
  if (missing.length) await actor.createEmbeddedDocuments("ActiveEffect", /** @type {ActiveEffect.CreateData[]} */ (missing), { keepId: true });
}

/**
 * Effects only display the record, and some systems refuse them, so a failure stops nothing.
 * @param {Actor} actor
 */
function mirror(actor) {
  inTurn(actor, matchEffects).catch((error) => console.warn("vttbridge | No token icon for", actor.name, error));
}

/** Keep one ActiveEffect for each condition, and take the deletion of one as the end of its condition. */
export function mirrorConditions() {
  Hooks.on("updateActor", (actor, changed) => {
    const flags = flagsOf(changed);
    if (isSteward() && (flags?.conditions || flags?.secrets)) mirror(actor);
  });
  linkChanged.on((state) => state === "connected" && everyActor().filter(flagsOf).forEach(mirror));
  Hooks.on("deleteActiveEffect", (effect, options, userId) => {
    const condition = mirroredBy(effect);
    const actor = effect.parent;
    if (!condition || /** @type {WriteOptions} */ (options).vttbridge?.own || actor?.documentName !== "Actor") return;
    if (!isNewer(actor) && isSteward(userId)) removeCondition(actor, condition);
  });
}
