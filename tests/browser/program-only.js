// What only `menagerie web` has: a process that can go away, and threads.

import assert from "node:assert/strict";
import { eventually, scenario, server } from "./harness.js";
import { startServer } from "./program.js";

const runs = (count) => eventually(async () => assert.equal(await server.running(), count));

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
    await (await user.anotherTab(own.url)).seesGame("c2c3 d6d5");
  } finally {
    await own.stop();
  }
});

scenario("a closed tab stops its search and no other", async (user) => {
  await runs(0);
  await user.begin({ variant: "courier" });
  await user.press("Analyse");
  await runs(1);
  const other = await user.anotherTab();
  await other.page.keyboard.press("Escape");
  await other.press("Analyse");
  await runs(2);
  await other.page.close();
  await runs(1);
  await user.page.close();
  await runs(0);
});

scenario("while the program is away the controls say that they must wait, and the clock waits too", async (user) => {
  const { page } = user;
  const own = await startServer();
  try {
    await user.begin({ variant: "congo", url: own.url, seat: "white", level: 0, clock: { minutes: 5, increment: 0 } });
    await user.type("c2c3");
    await page.waitForSelector("#near-clock.running");
  } finally {
    await own.stop();
  }
  await user.press("Export");
  await user.sees("#pgn-problem", /must wait/);
  assert.match(await page.inputValue("#export-fen"), / w /);
  await page.keyboard.press("Escape");
  await user.sees("#headline", /Waiting for Menagerie/);
  assert.equal(await page.locator(".clock.running").count(), 0);
  await user.press("New game");
  await user.press("Start the game");
  await user.sees("#new-game-problem", /must wait/);
});

scenario("analysis asks for the threads that are chosen, and a search that has ended can go on", async (user) => {
  const { page } = user;
  const requests = [];
  const abilities = await (await fetch(`${server.url}api/abilities`, { method: "POST" })).json();
  page.on("request", (request) => request.url().endsWith("/analyse") && requests.push(request.postDataJSON()));
  // The minute is cut short: the search's first lines are reported as its last.
  await page.route("**/api/collect", async (route) => {
    const bulletin = await (await route.fetch()).json();
    const isLimited = !requests.at(-1).unlimited && bulletin.news.length > 0;
    await route.fulfill({ json: isLimited ? { ...bulletin, status: "done" } : bulletin });
  });
  try {
    await user.study("2l4/ppp4/7/7/7/PPPP3/4L2 w", { hasEngine: true });
    await user.press("Engine settings");
    assert.equal(await page.locator("#thread-count option").count(), abilities.threads);
    await page.selectOption("#thread-count", String(abilities.threads), { force: true });
    await user.press("Search on");
    await user.sees("#basis", /nodes\/s/);
    await eventually(() =>
      assert.deepEqual([requests.at(-1).threads, requests.at(-1).unlimited], [abilities.threads, true]),
    );
  } finally {
    page.removeAllListeners("request");
    await page.unrouteAll({ behavior: "ignoreErrors" });
  }
});

scenario("a move is on the board before the program answers, and is taken back if it refuses", async (user) => {
  const { page } = user;
  const before = "2l4/ppp4/7/7/7/PPPP3/4L2 w";
  const after = "2l4/ppp4/7/7/P6/1PPP3/4L2 b";
  const held = [];
  await user.study(before);
  await page.route("**/api/play", (route) => held.push(route));
  try {
    await user.click("a2 a3");
    await user.seesPosition(after);
    await eventually(() => assert.equal(held.length, 1));
    assert.deepEqual(await user.moves(), []);
    await held.pop().fulfill({ status: 422, body: "no room" });
    await user.sees("#notice", /No room/);
    await user.seesPosition(before);

    await page.keyboard.press("Escape");
    await user.click("a2 a3");
    await eventually(() => held.pop().continue());
    await user.seesMoves("a2a3");
    await user.seesPosition(after);
  } finally {
    await page.unrouteAll({ behavior: "ignoreErrors" });
  }
});
