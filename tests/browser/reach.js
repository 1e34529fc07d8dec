// Fingers, keys and small screens.

import assert from "node:assert/strict";
import { DESKTOP, PHONE, PHONE_ON_ITS_SIDE, eventually, evochess, scenario } from "./harness.js";

const FULL_HANDS = evochess("Kg1 kg12 Le5 pe6", "[PWFNMLCARBTHJpwfnmcarbthj] w");

/** Whether all of each element is on the screen, with nothing over its middle. */
async function isInView(user, selector) {
  const check = (elements) =>
    elements.length > 0 &&
    elements.every((element) => {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      const isInside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight + 1;
      return isInside && element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
    });
  await eventually(async () => assert.ok(await user.page.locator(selector).evaluateAll(check), selector));
}

for (const device of [PHONE, PHONE_ON_ITS_SIDE]) {
  const { width, height } = device.viewport;
  scenario(
    `at ${width} × ${height} all that a move needs is in view, and a piece's card is one tap away`,
    async (user) => {
      await user.sitAt("evochess", FULL_HANDS);
      await isInView(user, ".stage [data-spot]");
      assert.ok((await user.spot("@P").boundingBox()).width >= 29);
      await user.click("e5");
      await isInView(user, "#pass, #cancel-move, #squares [data-spot]");
      await user.click("e6");
      await isInView(user, "#stop-here, #cancel-move, #squares [data-spot]");
      await user.press("Stop here");
      await user.seesGame("e5e6");
      await user.sitAt("evochess", evochess("Kg1 kg12 Ne5 pf7"));
      await user.click("e5 f7");
      await user.seesGame("e5f7");
      await isInView(user, "#to-card");
      await user.press("How the knight moves");
      await isInView(user, "#card h3, #card .diagram, #squares [data-spot]");
      assert.deepEqual(await user.page.evaluate(() => [document.documentElement.scrollWidth, scrollY]), [width, 0]);
    },
    device,
  );
}

scenario(
  "beside Courier's wide board, the modes and the theme share a line",
  async (user) => {
    await user.begin({ variant: "courier" });
    await isInView(user, ".top button");
    const [mode, theme] = await Promise.all(["#mode-edit", "#theme"].map((id) => user.page.locator(id).boundingBox()));
    assert.ok(theme.y < mode.y + mode.height / 2 && theme.x >= mode.x + mode.width);
  },
  PHONE_ON_ITS_SIDE,
);

scenario(
  "a swipe from a marked square plays nothing, and Rules has an index, the gestures and the marks",
  async (user) => {
    await user.begin({ variant: "congo" });
    await user.click("c2");
    await user.seesMarked("target", "b3 c3 d3");
    const [x, y] = await user.centre("c3");
    await user.drag("c3", [x, y - 120]);
    await user.type("a2a3");
    await user.seesGame("a2a3");
    await user.press("Rules");
    await user.press("Marks");
    await isInView(user, "#rules-index, .key li:first-child");
    await user.sees("#rules", /To jump on[^]*drowns unless it leaves the river/);
  },
  PHONE,
);

scenario("between a phone and a desktop the card is one click away too", async (user) => {
  await user.page.setViewportSize({ width: 1000, height: 700 });
  try {
    await user.begin({ variant: "congo" });
    await user.spot("g1").hover();
    await user.press("How the zebra moves");
    await isInView(user, "#card h3, #squares [data-spot]");
  } finally {
    await user.page.setViewportSize(DESKTOP.viewport);
  }
});

scenario("the keyboard gets everywhere quickly", async (user) => {
  const { page } = user;
  const focused = () => page.evaluate(() => document.activeElement.dataset.spot ?? document.activeElement.id);
  await user.begin({ variant: "congo" });
  await page.keyboard.press("/");
  await page.keyboard.type("e2e5\n");
  await user.sees("#notice", /e2e5/);
  await page.keyboard.type("e2-e3\n");
  await user.seesGame("e2e3");
  await page.keyboard.type("e6–e5\n");
  await user.seesGame("e2e3 e6e5");
  await user.play("a2a3 a6a5 b2b3 b6b5");
  await page.keyboard.press("Escape");
  assert.equal(await focused(), "");
  await user.spot("c3").focus();
  await page.keyboard.press("f");
  assert.equal(await focused(), "c3");
  for (let stops = 0; (await focused()) !== "undo"; stops += 1) {
    assert.ok(stops < 5);
    await page.keyboard.press("Tab");
  }
});
