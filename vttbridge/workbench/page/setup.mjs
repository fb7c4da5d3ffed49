/** Set-up: which worlds are connected, and what to enter in Foundry. */

import { ADDRESS } from "./connection.mjs";
import { fill, make, part } from "./dom.mjs";

/** @import { Connection, Message } from "./connection.mjs" */

/** @param {Connection} bridge */
export function setupPanel(bridge) {
  let drawn = "";

  /** @param {boolean} isShown */
  function showKey(isShown) {
    part("show-key").ariaPressed = String(isShown);
    part("shown-key").textContent = isShown ? bridge.key : "•".repeat(12);
  }

  /** @param {string} name @param {string} text */
  async function copy(name, text) {
    try {
      await navigator.clipboard.writeText(text);
      part("copied").textContent = `The ${name} is copied.`;
    } catch {
      part("copied").textContent = `The browser does not allow copying here. Show the ${name}, select it and copy it.`;
    }
  }

  part("address").textContent = ADDRESS;
  part("show-key").onclick = () => showKey(part("show-key").ariaPressed !== "true");
  part("copy-key").onclick = () => copy("key", bridge.key);
  part("copy-address").onclick = () => copy("address", ADDRESS);

  bridge.on("setup", ({ worlds, plugins_folder: folder }) => {
    const state = JSON.stringify([worlds, folder]);
    if (state === drawn) return;
    drawn = state;
    part("plugins-folder").textContent = folder;
    const none = !worlds.length && make("li", "muted", "No world is connected. The rest of the workbench works without one.");
    fill(part("worlds"), none, ...worlds.map(worldItem));
  });
  return () => showKey(false);
}

/** @param {Message} world */
function worldItem({ title, module, connected }) {
  const state = connected ? `Connected${module ? `, module ${module}` : ""}` : "Not connected";
  return make("li", "", make("strong", "", title), make("p", connected ? "status on" : "status", state));
}
