/** @import { TraceEntry } from "../../types" */
import { t } from "../text.mjs";
import { el } from "./dom.mjs";

/** @param {number} amount */
export function signed(amount) {
  return amount < 0 ? `−${-amount}` : `+${amount}`;
}

/**
 * The mark in the margin, and the words beside it.
 * @param {TraceEntry} entry
 */
function parts({ kind, text, reason, total, steps, amount }) {
  if (kind === "roll" && total !== undefined) return [String(total), text];
  if (kind === "step" && steps && reason) return [signed(steps), steps > 0 ? t("Trace.Up", { reason }) : t("Trace.Down", { reason })];
  if (kind === "modifier" && amount && reason) return [signed(amount), t("Trace.Modifier", { reason })];
  return [["row", "move", "repeat"].includes(kind) ? "→" : "", text];
}

/**
 * Core plugins go without saying; any other is named.
 * @param {TraceEntry} entry
 */
function credit({ plugin, kind }) {
  return plugin && kind !== "left_out" && !/^core\b/.test(plugin) && el("small", "vttb-credit", plugin);
}

/** @param {TraceEntry[]} trace */
export function traceList(trace) {
  const lines = trace.map((entry) => {
    const [mark, words] = parts(entry);
    const direction = Math.sign(entry.steps ?? entry.amount ?? 0);
    return el(
      "li",
      { class: `vttb-trace-${entry.kind}${direction < 0 ? " vttb-good" : ""}` },
      el("span", "vttb-mark", mark),
      " ",
      el("span", {}, words, " ", credit(entry)),
    );
  });
  return el("ol", "vttb-trace", lines);
}
