/** A trace as a timeline, with homebrew credited. */

import { badge, make } from "./dom.mjs";

/** @param {string | undefined} plugin */
export const isHomebrew = (plugin) => Boolean(plugin && !plugin.startsWith("core."));

/** @param {{kind: string, text: string, plugin?: string}[]} trace */
export function traceList(trace) {
  const items = trace.map(({ kind, text, plugin = "" }) =>
    make("li", kind, `${text} `, isHomebrew(plugin) && kind !== "left_out" && badge(plugin, "house")),
  );
  return make("ol", "trace", ...items);
}
