import { describeWeapon } from "../sheet/systems.mjs";

/** The calls of pf2e's `applyDamage` that are under way. @type {Set<{uuid: string, item?: Item | null}>} */
const underWay = new Set();

/** pf2e has no hook that names the weapon, and its update does not carry it. */
export function watchPf2eStrikes() {
  const prototype = /** @type {{applyDamage(strike: {item?: Item | null}): Promise<unknown>}} */ (
    /** @type {unknown} */ (CONFIG.Actor.documentClass.prototype)
  );
  const original = prototype.applyDamage;
  /** @this {Actor} pf2e's buttons pass a clone, which has the same uuid. */
  prototype.applyDamage = async function (...args) {
    const strike = { uuid: this.uuid, item: args[0]?.item };
    underWay.add(strike);
    try {
      return await original.apply(this, args);
    } finally {
      underWay.delete(strike);
    }
  };
}

/**
 * With different weapons under way at once, there is no telling whose update this is.
 * @param {Actor} actor
 */
export function pf2eSource(actor) {
  const [weapon, ...others] = [...underWay].filter(({ uuid }) => uuid === actor.uuid).map(({ item }) => item);
  return weapon && others.every((other) => other?.uuid === weapon.uuid) ? describeWeapon(weapon) : {};
}
