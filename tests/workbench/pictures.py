"""Takes the workbench's pictures for the docs: python -m tests.workbench.pictures"""

import asyncio
import tempfile
from pathlib import Path

from playwright.async_api import async_playwright, expect

from tests.standin.fixtures import launch_chromium
from tests.support.bridge import BridgeProcess

IMAGES = Path(__file__).parents[2] / "docs" / "images"


async def photograph(page):
    await page.get_by_label("Dice, if you roll").fill("53")
    await page.locator("#hit-button").click()
    await page.locator(".option").first.click()
    await expect(page.locator("#log")).to_contain_text("Result")
    await page.locator("#hit").get_by_label("Brutal").check()
    await page.get_by_label("Dice, if you roll").fill("88")
    await page.locator("#hit-button").click()
    await expect(page.locator(".option-odds")).to_have_count(2)
    await page.screenshot(path=IMAGES / "workbench-try.png", full_page=True)

    await page.get_by_role("link", name="Odds").first.click()
    situation = page.locator("#situation")
    for label in ("Gritty", "Brutal", "Vicious"):
        await situation.get_by_label(label).check()
    for label, value in {"Wounds": "4", "Scars": "2", "Damage": "16"}.items():
        await situation.get_by_role("spinbutton", name=label).fill(value)
    await expect(page.locator("#comparison")).to_contain_text("Leg Loss")
    await page.mouse.move(0, 0)
    await page.wait_for_timeout(1000)
    await page.screenshot(path=IMAGES / "odds-comparison.png", full_page=True)


async def main():
    with tempfile.TemporaryDirectory() as folder:
        bridge = await BridgeProcess(Path(folder) / "home").start()
        try:
            async with async_playwright() as playwright:
                browser = await launch_chromium(playwright)
                page = await browser.new_page(viewport={"width": 1150, "height": 700})
                await page.goto(f"http://127.0.0.1:{bridge.port}/#key={bridge.key}")
                await photograph(page)
        finally:
            await bridge.kill()


if __name__ == "__main__":
    asyncio.run(main())
