// A module that only records what the stand-in shows it.
const probe = { seen: [], heard: [], saved: null, clicks: 0 };
globalThis.probe = probe;

const record = (hook) => (actor, changed, options, userId) => {
  probe.seen.push(JSON.parse(JSON.stringify({ hook, uuid: actor.uuid, system: actor.system, changed, options, userId })));
};
Hooks.on("preUpdateActor", record("pre"));
Hooks.on("updateActor", record("post"));

class ProbeMenu extends foundry.applications.api.ApplicationV2 {
  static DEFAULT_OPTIONS = {
    tag: "form",
    window: { title: "PROBE.Title" },
    actions: { count: () => probe.clicks++ },
    form: { closeOnSubmit: true, handler: (event, form, data) => (probe.saved = data.object) },
  };

  async _renderHTML() {
    return '<input name="size" type="number"><button type="button" data-action="count">Count</button><button>Save</button>';
  }

  _replaceHTML(html, content) {
    content.innerHTML = html;
  }
}

Hooks.once("init", () => {
  for (const scope of ["world", "user", "client"]) game.settings.register("probe", scope, { scope, type: String, default: "" });
  game.settings.registerMenu("probe", "menu", { name: "PROBE.Title", type: ProbeMenu, restricted: true });
  game.socket.on("module.probe", (data, sender) => probe.heard.push([data, sender]));
  CONFIG.queries["probe.echo"] = (...args) => args;
  CONFIG.queries["probe.never"] = () => new Promise(() => {});
});

const addPanel = (element, text) => element.insertAdjacentHTML("beforeend", `<p class="probe-panel">${text}</p>`);
Hooks.on("renderActorSheet", (app, html) => addPanel(html[0], html.jquery && "jQuery"));
Hooks.on("renderActorSheetV2", (app, element) => addPanel(element.querySelector(".system-sheet"), "element"));
Hooks.on("renderTokenHUD", (hud, element) => addPanel(element, hud.object.actor.name));
Hooks.on("getActorSheetHeaderButtons", (app, buttons) => buttons.push({ label: "Count", onclick: () => probe.clicks++ }));
Hooks.on("getHeaderControlsActorSheetV2", (app, list) => list.push({ label: "Count", onClick: () => probe.clicks++ }));

Hooks.on("quenchReady", (quench) => quench.registerBatch("probe.batch", ({ describe, it, before, assert }) => {
  describe("Probe", () => {
    let value;
    before(() => (value = 1));
    it("passes", () => assert.equal(value, 1));
    it("fails", () => assert.equal(value, 2));
  });
}));
