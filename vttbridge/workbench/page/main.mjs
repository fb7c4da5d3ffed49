/** Signs in, keeps the header true, and shows one panel at a time. */

import { Connection, Disconnected } from "./connection.mjs";
import { offerOptions, part, report } from "./dom.mjs";
import { historyPanel } from "./history.mjs";
import { oddsPanel } from "./odds.mjs";
import { setupPanel } from "./setup.mjs";
import { tablePanel } from "./table.mjs";
import { tryPanel } from "./try.mjs";

const SETUP_POLL_MILLISECONDS = 2000;
const KEY_ITEM = "vttbridge.key";

const bridge = new Connection();
const worldPicker = part("world", HTMLSelectElement);
/** @type {Record<string, void | (() => void)>} Each panel's name, and what it does on being shown. */
const panels = {
  try: tryPanel(bridge),
  odds: oddsPanel(bridge),
  table: tablePanel(bridge),
  history: historyPanel(bridge),
  setup: setupPanel(bridge),
};
let isSignedIn = false;

function followAddress() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (key) {
    // Out of the address bar, where a shared screen would show it.
    history.replaceState(null, "", location.pathname + location.search);
    bridge.open(key, "");
  }
  showPanel();
}

function showPanel() {
  const wanted = Object.hasOwn(panels, location.hash.slice(1)) ? location.hash.slice(1) : "try";
  for (const name of Object.keys(panels)) part(`${name}-panel`).hidden = !isSignedIn || name !== wanted;
  for (const link of part("tabs").querySelectorAll("a")) link.ariaCurrent = link.hash === `#${wanted}` ? "page" : null;
  part("tabs").hidden = !isSignedIn;
  part("sign-in").hidden = isSignedIn || Boolean(bridge.key);
  if (bridge.isOpen) {
    report();
    panels[wanted]?.();
  }
}

/** @param {string} text @param {boolean} isGood */
function showStatus(text, isGood) {
  const status = part("status");
  if (status.textContent !== text) status.textContent = text;
  status.classList.toggle("on", isGood);
}

/** @param {string} type Listeners get the reply. */
function query(type) {
  bridge.ask({ type }).catch((error) => error instanceof Disconnected || report(error));
}

bridge.on("welcome", () => {
  isSignedIn = true;
  sessionStorage.setItem(KEY_ITEM, bridge.key);
  query("get_rules");
  query("get_setup");
  showPanel();
});

bridge.on("lost", () => {
  showStatus("Reconnecting to the bridge…", false);
  if (part("alert").hidden) report(new Disconnected());
});

bridge.on("refused", ({ reason }) => {
  sessionStorage.removeItem(KEY_ITEM);
  bridge.key = "";
  isSignedIn = false;
  part("world-picker").hidden = true;
  showStatus("Signed out", false);
  showPanel();
  report(reason);
  part("key").focus();
});

bridge.on("setup", (setup) => {
  /** @type {{id: string, title: string, connected: boolean}[]} */
  const worlds = setup.worlds;
  const connected = worlds.filter((world) => world.connected).length;
  showStatus(`Bridge running, ${connected || "no"} ${connected === 1 ? "world" : "worlds"} connected`, true);
  // Worlds are only ever added, so that the one being looked at does not vanish when its GM reloads.
  const listed = [...worldPicker.options].map((option) => option.value);
  for (const { id, title } of worlds) if (!listed.includes(id)) worldPicker.add(new Option(title, id));
  part("world-picker").hidden = worldPicker.length < 2;
});

offerOptions(worldPicker, [{ id: "", name: "a new world" }]);
worldPicker.onchange = () => bridge.open(bridge.key, worldPicker.value);
part("sign-in").onsubmit = (event) => {
  event.preventDefault();
  const field = part("key", HTMLInputElement);
  bridge.open(field.value.trim(), worldPicker.value);
  field.value = "";
};
addEventListener("hashchange", followAddress);
setInterval(() => bridge.isOpen && !document.hidden && query("get_setup"), SETUP_POLL_MILLISECONDS);

const remembered = sessionStorage.getItem(KEY_ITEM);
if (remembered) bridge.open(remembered, "");
followAddress();
