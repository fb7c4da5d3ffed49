/** @import { TraceEntry } from "../../types" */
import { setting } from "../settings.mjs";
import { t } from "../text.mjs";
import { el } from "./dom.mjs";

/** @param {number} amount */
function signed(amount) {
  return amount < 0 ? `−${-amount}` : `+${amount}`;
}

/**
 * The mark in the margin, and the words beside it.
 * @param {TraceEntry} entry
 */
function parts({ kind, text, reason, total, steps, amount, plugin }) {
  if (kind === "left_out" && plugin) return ["!", t("Trace.LeftOut", { plugin })];
  if (kind === "roll" && total !== undefined) return [String(total), text];
  if (kind === "step" && steps && reason)
    return [signed(steps), steps > 0 ? t("Trace.Up", { reason }) : t("Trace.Down", { reason })];
  if (kind === "modifier" && amount && reason) return [signed(amount), t("Trace.Modifier", { reason })];
  return [["row", "move", "repeat"].includes(kind) ? "→" : "", text];
}

/**
 * Core plugins go without saying; any other is named.
 * @param {TraceEntry} entry
 */
function credit({ plugin, kind }) {
  const known = setting("rules").plugins?.find(({ id }) => id === plugin);
  return known && known.kind !== "core" && kind !== "left_out" && el("small", "vttb-credit", known.name);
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
