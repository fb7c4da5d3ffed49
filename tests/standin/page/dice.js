import { deepClone } from "./objects.js";
import { guardClass, violation } from "./strict.js";

export class Die {
  constructor({ number = 1, faces = 6, results = [], modifiers = [], options = {}, evaluated = false } = {}) {
    Object.assign(this, { number, faces, results, modifiers, options, _evaluated: evaluated });
  }

  get formula() {
    return `${this.number}d${this.faces}`;
  }

  get values() {
    return this.results.filter(({ active }) => active).map(({ result }) => result);
  }

  get total() {
    return this._evaluated ? this.values.reduce((sum, value) => sum + value, 0) : undefined;
  }

  toJSON() {
    const { number, faces, results, modifiers, options, _evaluated: evaluated } = this;
    return { class: "Die", number, faces, results, modifiers, options, evaluated };
  }
}
guardClass(Die);

function parseTerm(text) {
  const die = /^(\d*)d(\d+)$/i.exec(text);
  if (die) return new Die({ number: Number(die[1] || 1), faces: Number(die[2]) });
  if (/^[+-]$/.test(text)) return { class: "OperatorTerm", operator: text };
  if (/^\d+$/.test(text)) return { class: "NumericTerm", number: Number(text) };
  return violation(`The dice term "${text}" is not modelled`);
}

function sum(terms) {
  const signed = (term, index) => (terms[index - 1] instanceof Die || terms[index - 1]?.operator !== "-" ? 1 : -1);
  return terms.reduce((total, term, index) => total + signed(term, index) * (term instanceof Die ? term.total : (term.number ?? 0)), 0);
}

export class Roll {
  total = undefined;
  _evaluated = false;

  constructor(formula = "", data = {}, options = {}) {
    Object.assign(this, { formula, data, options });
    this.terms = formula.replaceAll(" ", "").split(/([+-])/).filter(Boolean).map(parseTerm);
  }

  get dice() {
    return this.terms.filter((term) => term instanceof Die);
  }

  async evaluate() {
    return this._roll();
  }

  _roll() {
    if (this._evaluated) throw new Error("The Roll has already been evaluated and is now immutable");
    for (const die of this.dice) {
      while (die.results.length < die.number) die.results.push({ result: 1 + Math.floor(Math.random() * die.faces), active: true });
      die._evaluated = true;
    }
    return Object.assign(this, { total: sum(this.terms), _evaluated: true });
  }

  toMessage(data = {}, options = {}) {
    if (!this._evaluated) this._roll();
    return ChatMessage.create({ content: String(this.total), ...data, rolls: [this] }, options);
  }

  toJSON() {
    const { formula, options, terms, total, _evaluated: evaluated } = this;
    return { class: "Roll", formula, options, terms, total, evaluated };
  }

  static fromData(data) {
    const terms = deepClone(data.terms).map((term) => (term.class === "Die" ? new Die(term) : term));
    const evaluated = data.evaluated ?? true;
    const roll = new Roll(data.formula, {}, data.options);
    return Object.assign(roll, { terms, total: evaluated ? data.total : undefined, _evaluated: evaluated });
  }

  static fromJSON(text) {
    return Roll.fromData(JSON.parse(text));
  }

  static fromTerms(terms) {
    const states = new Set(terms.filter((term) => term instanceof Die).map((die) => die._evaluated));
    if (states.size > 1) throw new Error("Terms must be either all evaluated or all unevaluated");
    const roll = new Roll(terms.map((term) => term.formula ?? term.operator ?? term.number).join(" "));
    return Object.assign(roll, { terms }, states.has(true) && { total: sum(terms), _evaluated: true });
  }
}
guardClass(Roll);
