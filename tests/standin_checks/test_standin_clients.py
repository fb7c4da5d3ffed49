"""The stand-in's users, windows and faults behave as Foundry and browsers are documented to."""

import pytest
from playwright.async_api import Error, expect
from websockets.asyncio.server import serve

CONNECT = """url => new Promise(resolve => {
    probe.socket = new WebSocket(url);
    probe.socket.onopen = probe.socket.onclose = event => resolve(event.type);
})"""


async def test_permissions_and_setting_scopes(probed):
    world = await probed(settings={"probe.world": "shared"})
    npc = world.add_actor("Guard")
    gm, alice = await world.join("gm", settings={"probe.client": "secret"}), await world.join("alice")
    with pytest.raises(Error, match="lacks permission"):
        await alice.update(npc, {"name": "Mine"})
    with pytest.raises(Error, match="lacks permission"):
        await alice.run("game.settings.set('probe', 'world', 'mine')")
    await gm.run("game.settings.set('probe', 'user', 'personal')")
    await gm.reload()
    read = "['world', 'user', 'client'].map(key => game.settings.get('probe', key))"
    assert await gm.run(read) == ["shared", "personal", "secret"]
    assert await alice.run(read) == ["shared", "", ""]
    assert "personal" in str(await alice.run("game.settings.storage.get('world')"))
    assert "personal" in world.everything_shared()
    assert "secret" not in world.everything_shared()
    world.fail_writes()
    with pytest.raises(Error, match="write failed"):
        await gm.update(npc, {"name": "Bob"})
    world.fail_writes(silently=True)
    assert [await gm.update(npc, {"name": "Bob"}) for _ in range(2)] == [False, True]


async def test_the_active_gm_is_a_user_not_a_tab(probed):
    world = await probed()
    alice = await world.join("alice")
    assert await alice.run("game.users.activeGM") is None
    assistant = await world.join("assistant")
    assert await assistant.run("game.user.isActiveGM")
    gm = await world.join("gm")
    tab = await world.join("gm", tab_of=gm)
    await world.settle()
    assert [await each.run("game.user.isActiveGM") for each in (assistant, gm, tab)] == [False, True, True]
    for leaving, active in ((gm, "gm"), (tab, "assistant")):
        await leaving.close()
        await world.settle()
        assert await alice.run("game.users.activeGM.name") == active
    assert await alice.run("standin.hookLog.filter(name => name === 'userConnected').length") == 3


async def test_sockets_queries_and_dialogs(probed):
    world = await probed()
    alice = await world.join("alice")
    await alice.run("game.socket.emit('module.probe', 'lost')")
    gm = await world.join("gm")
    world.delay = 0.02
    await alice.run("game.socket.emit('module.probe', 'heard')")
    await world.settle()
    assert [await each.run("probe.heard") for each in (gm, alice)] == [[["heard", alice.user_id]], []]
    query = "(user, name, timeout) => game.users.getName(user).query(name, 1, {timeout})"
    assert await alice.run(query, "gm", "probe.echo", 9000) == [1, {"timeout": 9000}]
    with pytest.raises(Error, match="timed out"):
        await alice.run(query, "gm", "probe.never", 20)
    with pytest.raises(Error, match="not active"):
        await alice.run(query, "bob", "probe.echo", 9000)
    ask = (
        "id => { probe.answer = foundry.applications.api.DialogV2.query(id, 'confirm', {content: 'Sure?'}); }"
    )
    for button, answer in (("Yes", True), ("Close Window", None)):
        await gm.run(ask, alice.user_id)
        await alice.page.get_by_role("button", name=button).click()
        assert await gm.run("probe.answer") is answer


@pytest.mark.parametrize(("system", "given"), [("worldbuilding", "jQuery"), ("dnd5e", "element")])
async def test_sheets_render_again_on_update(probed, system, given):
    world = await probed(system=system)
    jim = world.add_actor("Jim")
    token = world.add_token(jim, linked=True)
    gm = await world.join("gm")
    sheet = await gm.open_sheet(jim)
    await gm.update(jim, {"name": "James"})
    await expect(sheet.get_by_label("Name")).to_have_value("James")
    await expect(sheet.locator("form .probe-panel, .system-sheet .probe-panel")).to_have_text(given)
    await expect(sheet.locator(".probe-panel").first).to_have_css("font-weight", "700")
    await sheet.get_by_role("button", name="Count").click()
    await expect(await gm.open_hud(token)).to_contain_text("James")
    menu = await gm.open_menu("probe.menu")
    await expect(menu).to_contain_text("Probe window")
    await menu.get_by_role("button", name="Count").click()
    await menu.locator("input").fill("3")
    await menu.locator("input").press("Enter")
    await expect(menu).to_have_count(0)
    assert await gm.run("[probe.clicks, probe.saved]") == [2, {"size": 3}]


async def test_chat_enriches_hides_and_checks_rolls(probed, generation):
    world = await probed()
    jim = world.add_actor("Jim")
    gm, alice = await world.join("gm"), await world.join("alice")
    await gm.run("content => ChatMessage.create({content})", f"&#91;[1d1]] @UUID[{jim}]")
    await expect(alice.page.locator("#chat-log a")).to_have_text(["1", "Jim"])
    with pytest.raises(Error, match="must be evaluated"):
        await gm.run("ChatMessage.create({rolls: [new Roll('1d6')]})")
    modes = {13: {"rollMode": "gmroll"}, 14: {"messageMode": "gm"}}
    await gm.run("options => new Roll('2d1 + 5 - 1').toMessage({}, options)", modes.pop(generation))
    await expect(gm.page.locator(".dice-total")).to_have_text("6")
    await expect(alice.page.locator(".dice-total")).to_have_text("?")
    await gm.run("game.messages.contents[1].update({whisper: []})")
    await expect(alice.page.locator(".dice-total")).to_have_text("6")
    world.allow_errors("deprecated")
    with pytest.raises(Error, match="deprecated"):
        await gm.run("options => ChatMessage.create({}, options)", modes.popitem()[1])


@pytest.mark.parametrize("generation", [14])
async def test_browser_faults(probed):
    world = await probed()
    gm = await world.join("gm")
    assert await gm.run("['randomUUID' in crypto, 'subtle' in crypto]") == [False, False]
    await gm.delay_timers(60_000)
    await gm.run("setTimeout(() => probe.clicks++)")
    await world.settle()
    assert await gm.run("probe.clicks") == 0
    await gm.advance_timers(60_000)
    await gm.until("probe.clicks === 1")
    async with serve(lambda connection: connection.wait_closed(), "127.0.0.1", 0) as server:
        url = f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        assert await gm.run(CONNECT, url) == "open"
        await gm.cut_sockets()
        await gm.until("probe.socket.readyState === WebSocket.CLOSED")
        await gm.set_websocket("drop")
        assert await gm.run(CONNECT, url) == "close"
        await gm.set_websocket("hang")
        await gm.run("url => { probe.socket = new WebSocket(url); }", url)
        await world.settle()
        assert await gm.run("probe.socket.readyState") == 0
        await gm.set_websocket("throw")
        with pytest.raises(Error, match="insecure"):
            await gm.run(CONNECT, url)
        for origin, secure, outcome in (("https", True, "open"), ("public-http", False, "close")):
            client = await world.join("gm2", origin=origin)
            assert (await client.run("isSecureContext"), await client.run(CONNECT, url)) == (secure, outcome)


async def test_unmodelled_use_is_an_error_even_when_caught(probed):
    world = await probed(quench=True)
    world.add_actor("Jim")
    gm = await world.join("gm")
    assert await gm.run("game.i18n.format('PROBE.Greeting', {name: 'Jim'})") == "Hello, Jim"
    results = await gm.run_quench("probe.batch")
    assert [(each["title"], each["passed"]) for each in results] == [
        ("Probe passes", True),
        ("Probe fails", False),
    ]
    assert world.errors() == []
    uses = ["game.x", "foundry.utils.x", "CONFIG.x", "ui.x", "game.actors.x", "Actor.x", "game.user.x"]
    uses += ["TextEditor", "game.i18n.localize('PROBE.Missing')"]
    for use in uses:
        await gm.run(f"() => {{ try {{ {use}; }} catch {{}} }}")
    assert len(world.errors()) == len(uses)
    world.allow_errors("Stand-in")
