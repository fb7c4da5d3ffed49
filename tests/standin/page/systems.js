import { Actor, Item, clamp } from "./actor.js";
import { ActiveEffect } from "./effect.js";
import { getProperty, setProperty } from "./objects.js";
import { ActorSheet, SystemSheetV2 } from "./sheets.js";

const HP = "system.attributes.hp";

class SimpleActor extends Actor {
  static Sheet = ActorSheet;
  static healthPath = "system.health.value";
  static listsEffects = false;
}

class CustomActor extends SimpleActor {
  static healthPath = "system.props.hp";
}

/** A system that does nothing with Health but keep it. */
function keeping(bar) {
  return class extends Actor {
    static Sheet = ActorSheet;
    static healthPath = `system.${bar}.value`;
    static listsEffects = true;
  };
}

/** Stores how far Health is below its maximum. A new value becomes that before any hook sees the update. */
class ActorPF1 extends keeping("attributes.hp") {
  prepareData() {
    const hp = getProperty(this, HP);
    hp.value = hp.max + hp.offset;
  }

  _preUpdate(changed) {
    const hp = getProperty(changed, HP);
    if (hp?.value === undefined) return;
    hp.offset ??= hp.value - (hp.max ?? this.system.attributes.hp.max);
    delete hp.value;
  }
}

/** CoC7 cancels a bar edit that lowers Health, and makes the update itself. */
function takeOverBarEdit(_typed, updates, actor) {
  const path = "system.attribs.hp.value";
  if (!(updates[path] < getProperty(actor, path))) return true;
  actor.update({ [path]: Math.max(0, updates[path]) });
  return false;
}

/** Hit points that are cast to numbers, stop at 0, and are shielded by temporary ones. */
class ClampedActor extends Actor {
  static healthPath = `${HP}.value`;
  static listsEffects = true;

  static _clean(data) {
    for (const path of [`${HP}.value`, `${HP}.temp`, `${HP}.max`]) {
      const value = getProperty(data, path);
      if (value != null) setProperty(data, path, value === "" ? null : Math.max(0, Number(value)));
    }
    return data;
  }

  prepareData() {
    const hp = getProperty(this, HP);
    if (hp?.value > hp?.max) hp.value = hp.max;
  }

  _damageUpdates(amount) {
    const { value, temp, max } = this.system.attributes.hp;
    const absorbed = clamp(amount, 0, temp ?? 0);
    return { [`${HP}.temp`]: (temp ?? 0) - absorbed, [`${HP}.value`]: clamp(value - (amount - absorbed), 0, max) };
  }
}

class Actor5e extends ClampedActor {
  static Sheet = SystemSheetV2;

  async applyDamage(damages, options = {}) {
    const amount = Array.isArray(damages) ? damages.reduce((sum, { value }) => sum + value, 0) : damages;
    const updates = this._damageUpdates(amount);
    if (!Hooks.call("dnd5e.preApplyDamage", this, amount, updates, options)) return this;
    const edit = { attribute: "attributes.hp", value: amount, isDelta: false, isBar: true };
    if (!Hooks.call("modifyTokenAttribute", edit, updates)) return this;
    await this.update(updates);
    Hooks.callAll("dnd5e.applyDamage", this, amount, options);
    return this;
  }

  async modifyTokenAttribute(attribute, value, isDelta, isBar) {
    if (attribute !== "attributes.hp") return super.modifyTokenAttribute(attribute, value, isDelta, isBar);
    const { hp } = this.system.attributes;
    return this.applyDamage(isDelta ? -value : hp.value + hp.temp - value);
  }

  _preUpdate(changed, options) {
    if (getProperty(changed, HP)) setProperty(options, "dnd5e.hp", { ...this.system.attributes.hp });
  }

  _onChange(action, changed, options, userId) {
    const before = options.dnd5e?.hp;
    if (!before || options.isRest || options.isAdvancement) return;
    const now = this.system.attributes.hp;
    const [hp, temp] = [now.value - before.value, now.temp - before.temp];
    const total = hp + temp;
    if (total) Hooks.callAll(total < 0 ? "dnd5e.damageActor" : "dnd5e.healActor", this, { hp, temp, total }, changed, userId);
  }
}

class Item5e extends Item {
  prepareData() {
    if (this.system.properties) this.system.properties = new Set(this.system.properties);
  }
}

class ActorPF2e extends ClampedActor {
  static Sheet = ActorSheet;

  async applyDamage({ damage, item = null }) {
    // pf2e awaits its dice, and perhaps a shield's update, before it writes.
    await Promise.resolve();
    const before = this.system.attributes.hp.value;
    await this.update(this._damageUpdates(damage), { damageTaken: damage });
    const lost = before - this.system.attributes.hp.value;
    const appliedDamage = { uuid: this.uuid, isHealing: damage < 0, updates: lost ? [{ path: `${HP}.value`, value: lost }] : [] };
    const pf2e = { context: { type: "damage-taken" }, appliedDamage, origin: item && { uuid: item.uuid } };
    await ChatMessage.create({ content: `Damage taken: ${damage}`, flags: { pf2e } });
    return this;
  }

  async modifyTokenAttribute(attribute, value, isDelta, isBar) {
    if (attribute === "attributes.hp" && isDelta) return this.applyDamage({ damage: -value });
    return super.modifyTokenAttribute(attribute, value, isDelta, isBar);
  }

  get itemTypes() {
    return { condition: [], ...super.itemTypes };
  }

  get statuses() {
    return new Set([...super.statuses, ...this.itemTypes.condition.map((item) => item.system.slug)]);
  }

  getCondition(slug) {
    return this.items.find((item) => item.type === "condition" && item.system.slug === slug) ?? null;
  }

  hasCondition(slug) {
    return !!this.getCondition(slug);
  }

  async increaseCondition(slug) {
    const status = Object.values(CONFIG.statusEffects).find(({ id }) => id === slug);
    if (!status) throw new Error(`Unrecognized condition: ${slug}`);
    const held = this.getCondition(slug);
    if (held?.system.value.value) await held.update({ "system.value.value": held.system.value.value + 1 });
    if (held) return held;
    const system = { slug, value: { value: slug === "stunned" ? 1 : null } };
    return Item.create({ name: status.name, img: status.img, type: "condition", system }, { parent: this });
  }

  async decreaseCondition(slug, { forceRemove = false } = {}) {
    const held = this.getCondition(slug);
    if (held?.system.value.value > 1 && !forceRemove) await held.update({ "system.value.value": held.system.value.value - 1 });
    else await held?.delete();
  }
}

class ActiveEffectPF2e extends ActiveEffect {
  _preCreate(data, options) {
    return this.statuses.has("dead") && super._preCreate(data, options);
  }
}

/** `bar` is the system's primaryTokenAttribute; `statuses` renames or removes core status ids; `hooks` run before a module's. */
export const SYSTEMS = {
  worldbuilding: { bar: "health", classes: { Actor: SimpleActor }, statuses: {} },
  "custom-system-builder": { bar: null, classes: { Actor: CustomActor }, statuses: {} },
  swade: { bar: null, classes: { Actor: keeping("wounds") }, statuses: { stun: "stunned" } },
  pf1: { bar: null, classes: { Actor: ActorPF1 }, statuses: {} },
  CoC7: { bar: "attribs.hp", classes: { Actor: keeping("attribs.hp") }, statuses: {}, hooks: { modifyTokenAttribute: takeOverBarEdit } },
  "cyberpunk-red-core": { bar: "derivedStats.hp", classes: { Actor: keeping("derivedStats.hp") }, statuses: {} },
  starwarsffg: { bar: "wounds", classes: { Actor: keeping("stats.wounds") }, statuses: {} },
  wfrp4e: { bar: "status.wounds", classes: { Actor: keeping("status.wounds") }, statuses: {} },
  lancer: { bar: "hp", classes: { Actor: keeping("hp") }, statuses: {} },
  shadowrun5e: { bar: "track.physical", classes: { Actor: keeping("track.physical") }, statuses: {} },
  swnr: { bar: "health", classes: { Actor: keeping("health") }, statuses: {} },
  dnd5e: { bar: "attributes.hp", classes: { Actor: Actor5e, Item: Item5e }, statuses: { stun: "stunned" } },
  pf2e: {
    bar: "attributes.hp",
    classes: { Actor: ActorPF2e, ActiveEffect: ActiveEffectPF2e },
    statuses: { stun: "stunned", bleeding: null },
  },
};
