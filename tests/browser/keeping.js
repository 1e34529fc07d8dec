// Games that outlast a reload and the program, and tabs that leave each other alone.

import assert from "node:assert/strict";
import { SAMPLE, User, eventually, scenario, server } from "./harness.js";
import { startServer } from "./program.js";

const runs = (count) => eventually(async () => assert.equal(await server.running(), count));

async function anotherTab(user, url) {
  const other = new User(await user.page.context().newPage());
  other.game = user.game;
  await other.visit(url);
  return other;
}

scenario("a game survives a reload, and the program going away and coming back", async (user) => {
  let own = await startServer();
  try {
    await user.begin({ variant: "congo", url: own.url });
    await user.click("c2 c3");
    await user.seesGame("c2c3");
    await user.page.reload();
    await user.seesGame("c2c3");
    await own.stop();
    await user.page.waitForSelector("#away:visible");
    await user.click("c6 c5");
    await user.seesGame("c2c3");
    own = await startServer(own.port);
    await user.page.waitForSelector("#away", { state: "hidden" });
    await user.click("d6 d5");
    await user.seesGame("c2c3 d6d5");
    await user.page.close();
    await (await anotherTab(user, own.url)).seesGame("c2c3 d6d5");
  } finally {
    await own.stop();
  }
});

scenario("two tabs go their own ways, and both games are kept", async (user) => {
  await user.begin({ variant: "congo" });
  await user.type("c2c3");
  await user.seesGame("c2c3");
  const other = await anotherTab(user);
  await other.type("c6c5");
  await other.seesGame("c2c3 c6c5");
  await user.page.reload();
  await user.seesGame("c2c3");
  await user.type("a6a5");
  await user.seesGame("c2c3 a6a5");
  await other.page.reload();
  await other.seesGame("c2c3 c6c5");
  await other.press("Open");
  assert.equal(await other.page.locator(".saved").count(), 2);
  await other.page.locator(".saved").first().click();
  await other.seesGame("c2c3 a6a5");
});

scenario("a closed tab stops its search and no other", async (user) => {
  await runs(0);
  await user.begin({ variant: "courier" });
  await user.press("Analyse");
  await runs(1);
  const other = await anotherTab(user);
  await other.page.keyboard.press("Escape");
  await other.press("Analyse");
  await runs(2);
  await other.page.close();
  await runs(1);
  await user.page.close();
  await runs(0);
});

scenario("a game saved in version 1 opens whole, and entries that cannot be read are left alone", async (user) => {
  const { page } = user;
  const entries = {
    [`menagerie.game.${JSON.parse(SAMPLE).id}`]: SAMPLE,
    "menagerie.game.later": '{"version":999}',
    "menagerie.game.damaged": '{"version":1,"ga',
  };
  await user.visit();
  await page.evaluate((stored) => Object.assign(localStorage, stored), entries);
  await user.visit();
  await page.keyboard.press("Escape");
  user.game = JSON.parse(SAMPLE).game;
  await user.seesGame("c3e3e5 c7d7 a2a3");
  await user.sees("#headline", /Black resigns/);
  await user.sees("#far-name", /Menagerie, level 7/);
  await user.sees(".move q", /Two at once/);
  await user.press("Export");
  await eventually(async () =>
    assert.match(await page.inputValue("#export-pgn"), /2026\.12\.26[^]*LionCapture "file"/),
  );
  await page.keyboard.press("Escape");
  await user.press("Analyse");
  await user.sees(".side-line", /Lion c7–c6/);
  assert.deepEqual(await page.evaluate(() => ({ ...localStorage })), entries);
});
