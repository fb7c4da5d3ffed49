/** The sample character: a snapshot as the protocol wants it, and its picture. */

import { bar, make } from "./dom.mjs";

/** @import { Message } from "./connection.mjs" */

const HEALTH_MAX = 20;
const COUNTERS = { wounds: "Wounds", scars: "Scars", strain: "Strain", experience: "Experience" };
const TREATMENT = 10;

/** @type {Record<string, {lasts?: string, button?: string, action?: Message}>} By a condition's `ends`. */
const ENDINGS = {
  next_check: { lasts: "until the next Check", button: "Make a Check", action: { kind: "rolled", roll: "check" } },
  next_attack: { lasts: "until the next Attack", button: "Attack", action: { kind: "rolled", roll: "attack" } },
  next_save: { lasts: "until the next Save", button: "Make a Save", action: { kind: "rolled", roll: "save" } },
  encounter: { lasts: "until the Encounter ends" },
  scene: { lasts: "until the Scene ends" },
  permanent: { lasts: "permanent" },
  removed: { lasts: "until removed" },
  action: { button: "Recover", action: { kind: "recover" } },
  stacks: { button: "Remove one", action: { kind: "remove_stacks", amount: 1 } },
  severity: { button: `Heal ${TREATMENT}`, action: { kind: "heal", amount: TREATMENT } },
  repair: { button: `Repair ${TREATMENT}`, action: { kind: "repair", amount: TREATMENT } },
};

export class Sheet {
  health = 6;
  round = 0;
  /** @type {Record<string, number>} */
  #counters = { wounds: 0, scars: 0, strain: 0, experience: 0, injury_count: 0 };
  /** @type {Map<string, Message>} */
  #conditions = new Map();
  /** @type {Map<string, Message>} */
  #injuries = new Map();
  /** @type {Map<string, Message>} */
  #uses = new Map();

  /** @param {unknown[]} traits */
  snapshot(traits) {
    return {
      uuid: "Actor.sample",
      name: "Sample character",
      player: true,
      health: this.health,
      health_max: HEALTH_MAX,
      ...this.#counters,
      traits,
      cyberware: [{ id: "cybereye", name: "Cybereye" }],
      conditions: [...this.#conditions.values()],
      encounter_injuries: [...this.#injuries.values()].map(({ injury }) => injury),
      uses: [...this.#uses.values()],
      turn: { combat: "sample", round: this.round },
    };
  }

  /** @param {Message} change */
  apply({ op, ...change }) {
    const { key } = change;
    if (op === "add") this.#count(change.counter, change.amount);
    if (op === "add_condition") this.#conditions.set(key, change);
    if (op === "adjust_condition") this.#adjust(change);
    if (op === "remove_condition") this.#conditions.delete(key);
    if (op === "record_injury") this.#injuries.set(key, change);
    if (op === "forget_injury") this.#injuries.delete(key);
    if (op === "record_injury" || op === "forget_injury") this.#count("injury_count", op === "record_injury" ? 1 : -1);
    if (op === "clear_injuries") this.#injuries.clear();
    if (op === "spend") this.#uses.set(key, change);
    if (op === "refund") this.#uses.delete(key);
  }

  /** @param {string} counter @param {number} amount */
  #count(counter, amount) {
    this.#counters[counter] = Math.max(this.#counters[counter] + amount, 0);
  }

  /** @param {Message} change */
  #adjust(change) {
    const held = this.#conditions.get(change.key);
    if (!held) return;
    for (const amount of ["severity", "stacks", "turns"]) {
      if (amount in change) held[amount] = Math.max((held[amount] ?? 0) + change[amount], 0);
    }
    if (change.counted_turn) held.counted_turn = change.counted_turn;
  }

  /** @param {(title: string, action: Message) => void} treat */
  picture(treat) {
    const counters = Object.entries(COUNTERS).map(([counter, name]) =>
      make("div", "", make("dt", "", name), make("dd", "", String(this.#counters[counter]))),
    );
    const conditions = [...this.#conditions.values()].map((held) => conditionItem(held, treat));
    const names = (/** @type {Map<string, Message>} */ entries) => [...entries.values()].map(({ name }) => name).join(", ");
    return [
      make(
        "div",
        "",
        make("p", "spread", "Health ", make("strong", "", `${this.health} / ${HEALTH_MAX}`)),
        make("div", "health", bar("house", this.health / HEALTH_MAX)),
      ),
      make("dl", "counters", ...counters),
      conditions.length ? make("ul", "plain stack tight", ...conditions) : make("p", "muted", "No conditions."),
      this.#injuries.size > 0 && make("p", "muted", `This Encounter: ${names(this.#injuries)}`),
      this.#uses.size > 0 && make("p", "muted", `Used: ${names(this.#uses)}`),
    ];
  }
}

/** @param {Message} held @param {(title: string, action: Message) => void} treat */
function conditionItem(held, treat) {
  const { lasts, button = "", action } = ENDINGS[held.ends] ?? {};
  const facts = [
    held.cyberware?.name,
    held.severity && `Severity ${held.severity}`,
    held.stacks && `${held.stacks} ${held.stacks === 1 ? "stack" : "stacks"}`,
    held.turns && `${held.turns} ${held.turns === 1 ? "Turn" : "Turns"}`,
    lasts,
  ];
  const title = `${button}: ${held.name}`;
  return make(
    "li",
    { className: "condition spread", title: held.text ?? "" },
    make("div", "", make("strong", "", held.name), make("p", "muted", facts.filter(Boolean).join(", "))),
    action && make("button", { ariaLabel: title, onclick: () => treat(title, { ...action, condition: held.key }) }, button),
  );
}
