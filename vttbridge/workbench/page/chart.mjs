/** Draws an `odds` message. Each chart is a table, so it reads aloud as well. */

import { bar, make } from "./dom.mjs";

/** @import { Message } from "./connection.mjs" */
/** @typedef {[name: string, core: string, house: string, exact: boolean]} Line Chances are fractions, such as "1/20". */

export const HARMS = { death: "Death", permanent: "Permanent harm", wound: "A Wound", lasting: "A lasting condition" };

/** Only the impossible is 0%, and only the certain is 100%. @param {number} chance */
export function percent(chance) {
  if (chance === 0 || chance === 1) return `${chance * 100}%`;
  if (chance < 0.0005) return "<0.1%";
  return chance >= 0.9995 ? ">99.9%" : `${(chance * 100).toFixed(1)}%`;
}

/** An exact fraction can have more digits than a Number. @param {string} fraction */
function value(fraction) {
  const [above, below = 1n] = fraction.split("/").map(BigInt);
  return above ? Math.max(Number((above << 60n) / below), 1) / 2 ** 60 : 0;
}

/** @param {string} core @param {string} house */
function change(core, house) {
  const points = Math.abs(value(house) - value(core)) * 100;
  return core === house ? "" : `${value(house) > value(core) ? "+" : "−"}${points.toFixed(points < 0.05 ? 2 : 1)}`;
}

/** A simulation proves neither 0% nor 100%. @param {string} chance @param {boolean} exact */
function figure(chance, exact) {
  const text = `${!exact && ["0", "1"].includes(chance) ? "~" : ""}${percent(value(chance))}`;
  return make("td", { className: "number", title: exact ? chance : "Simulated" }, text);
}

/** @param {string} heading @param {Line[]} lines @param {number} full The chance that fills a bar. */
function barChart(heading, lines, full) {
  const rows = lines.map(([name, core, house, exact]) =>
    make(
      "tr",
      "",
      make("th", { scope: "row" }, name),
      make("td", "bars", bar("core", value(core) / full), bar("house", value(house) / full)),
      figure(core, exact),
      figure(house, exact),
      make("td", "number change", change(core, house)),
    ),
  );
  const headings = [make("th", "number", "Core"), make("th", "number", "House"), make("th", "number change", "Change")];
  const head = make("tr", "", make("th", { colSpan: 2 }, heading), ...headings);
  return make("table", "chart", make("thead", "", head), make("tbody", "", ...rows));
}

/** @param {string} text */
function title(text) {
  const keys = make("p", "keys", make("span", "key core", "Core rules"), make("span", "key house", "House rules"));
  return make("div", "spread", make("h2", "", text), keys);
}

/** @param {Message[]} sides */
function method(sides) {
  const simulations = sides.flatMap(({ simulation }) => simulation ?? []);
  if (!simulations.length) return "These odds are exact.";
  const margin = Math.max(...simulations.map((simulation) => simulation.margin)) * 100;
  return `A seeded simulation, to within ${margin.toFixed(2)} points at 95% confidence.`;
}

/** @param {Message} odds */
export function comparisonChart({ sides, rows, edition }) {
  const [core, house] = sides;
  const tiles = Object.entries(HARMS).map(([harm, name]) => {
    const [before, after] = [core.totals[harm], house.totals[harm]];
    const tone = value(after) > value(before) ? "worse" : "better";
    return make(
      "div",
      "",
      make("dt", "", name),
      make("dd", "figure", `${percent(value(after))} `, make("span", tone, change(before, after))),
      make("dd", "muted", `core: ${percent(value(before))}`),
    );
  });
  const chance = (/** @type {Message} */ side, /** @type {string} */ id) => (Object.hasOwn(side.rows, id) ? side.rows[id] : "0");
  /** @type {Line[]} */
  const lines = rows.map((/** @type {Message} */ { id, name }) => [name, chance(core, id), chance(house, id), core.exact && house.exact]);
  const longest = Math.max(...lines.flatMap(([, before, after]) => [value(before), value(after)]));
  return [
    title(`One Injury, ${edition} edition`),
    make("dl", "tiles", ...tiles),
    barChart("Result", lines, longest),
    make("p", "muted", `${method(sides)} Permanent harm includes death. A lasting condition outlasts the Scene.`),
  ];
}

/** @param {Message} odds */
export function fightChart({ sides }) {
  /** @type {Message[][]} */
  const [core, house] = sides.map((/** @type {Message} */ side) => side.fight);
  const charts = Object.entries(HARMS).map(([harm, name]) => {
    /** @type {Line[]} */
    const lines = core.map(({ injuries, totals, exact }, index) => [
      `By Injury ${injuries}`,
      totals[harm],
      house[index].totals[harm],
      exact && house[index].exact,
    ]);
    return make("div", "", barChart(name, lines, 1));
  });
  return [title(`A fight of ${core.length} Injuries`), make("div", "multiples", ...charts), make("p", "muted", method(sides))];
}
