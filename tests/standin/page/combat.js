import { Document } from "./document.js";
import { expireEffects } from "./effect.js";

export class Combatant extends Document {
  static documentName = "Combatant";
  static defaults = { actorId: null, tokenId: null, sceneId: null, initiative: null, hidden: false, defeated: false };

  get combat() {
    return this.parent;
  }

  get token() {
    return game.scenes.get(this.sceneId)?.tokens.get(this.tokenId) ?? null;
  }

  get actor() {
    return this.token?.actor ?? game.actors.get(this.actorId) ?? null;
  }

  get name() {
    return this.token?.name ?? this.actor?.name ?? "";
  }

  get isDefeated() {
    return this.defeated || !!this.actor?.statuses.has(CONFIG.specialStatusEffects.DEFEATED);
  }

  getUserLevel(user) {
    return this.actor?.getUserLevel(user) ?? 0;
  }
}

export class Combat extends Document {
  static documentName = "Combat";
  static embedded = { Combatant: "combatants" };
  static defaults = { round: 0, turn: null, active: false, scene: null };

  prepareData() {
    const initiative = (combatant) => combatant.initiative ?? -Number.MAX_VALUE;
    this.turns = this.combatants.contents.sort((a, b) => initiative(b) - initiative(a));
    const { round, turn, combatant } = this;
    const state = { round, turn, combatantId: combatant?.id ?? null, tokenId: combatant?.tokenId ?? null };
    this.previous = "current" in this ? this.current : state;
    this.current = state;
  }

  get scene() {
    return game.scenes.get(this._source.scene) ?? null;
  }

  get started() {
    return this.round > 0;
  }

  get combatant() {
    return this.turns[this.turn];
  }

  getCombatantsByActor(actor) {
    if (typeof actor !== "string" && actor.isToken) return this.combatants.filter(({ tokenId }) => tokenId === actor.token.id);
    return this.combatants.filter(({ actorId }) => actorId === (actor.id ?? actor));
  }

  async #move(hook, round, turn, direction) {
    const [changes, options] = [{ round, turn }, direction ? { direction } : {}];
    Hooks.callAll(hook, this, changes, ...(direction ? [options] : []));
    await this.update(changes, options);
    return this;
  }

  startCombat() {
    return this.#move("combatStart", 1, 0);
  }

  nextTurn() {
    const turn = (this.turn ?? -1) + 1;
    return this.started && turn < this.turns.length ? this.#move("combatTurn", this.round, turn, 1) : this.nextRound();
  }

  previousTurn() {
    return this.turn > 0 ? this.#move("combatTurn", this.round, this.turn - 1, -1) : this.previousRound();
  }

  nextRound() {
    return this.#move("combatRound", this.round + 1, 0, 1);
  }

  previousRound() {
    const round = Math.max(this.round - 1, 0);
    return this.#move("combatRound", round, round ? this.turns.length - 1 : null, -1);
  }

  endCombat() {
    return this.delete();
  }

  activate() {
    return Combat.updateDocuments(game.combats.map(({ _id }) => ({ _id, active: _id === this.id })));
  }

  _onChange(action, changed) {
    if (action === "delete") expireEffects(this, "combatEnd", this.turns);
    if (!changed || !("round" in changed || "turn" in changed)) return;
    const { previous, current } = this;
    if (current.round > previous.round || (current.round === previous.round && current.turn > previous.turn)) {
      expireEffects(this, "turnEnd", [this.combatants.get(previous.combatantId)]);
      if (current.round > previous.round) {
        expireEffects(this, previous.round ? "roundEnd" : "combatStart", this.turns);
        expireEffects(this, "roundStart", this.turns);
      }
      expireEffects(this, "turnStart", [this.combatant]);
    }
    Hooks.callAll("combatTurnChange", this, previous, current);
  }
}
