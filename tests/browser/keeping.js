// Work that outlasts a reload and a tab, and tabs that leave each other alone.

import assert from "node:assert/strict";
import { eventually, referee, sample, scenario, server } from "./harness.js";

const FILE = ["c2c3 c6c5", "d2d3 d6d5", "e2e6"]
  .map((moves, index) => `[Variant "congo"]\n[Round "${index + 1}"]\n[White "Ann"]\n\n${moves} *\n\n`)
  .join("");

const stored = (user) => user.page.evaluate(() => ({ ...localStorage }));
const isAtGame = (user, index) =>
  eventually(async () => assert.equal(await user.page.inputValue("#file-games"), index));

scenario("two tabs go their own ways, and both games are kept", async (user) => {
  await user.begin({ variant: "congo" });
  await user.type("c2c3");
  await user.seesGame("c2c3");
  const other = await user.anotherTab();
  await other.type("c6c5");
  await other.seesGame("c2c3 c6c5");
  await user.page.reload();
  await user.seesGame("c2c3");
  await user.type("a6a5");
  await user.seesGame("c2c3 a6a5");
  await user.waitForSaving();
  await other.page.reload();
  await other.seesGame("c2c3 c6c5");
  assert.equal((await other.savedGames()).length, 2);
  await other.press("Open");
  await other.page.locator(".saved").first().click();
  await other.seesGame("c2c3 a6a5");
});

scenario("a move is kept though the page goes before it is drawn", async (user) => {
  await user.begin({ variant: "congo" });
  // No more frames or timers, and those that are set already run out first.
  await user.page.evaluate(async () => {
    const lastTimer = new Promise((resolve) => setTimeout(resolve, 500));
    Object.assign(window, { requestAnimationFrame() {}, setTimeout() {} });
    await lastTimer;
  });
  await user.play("c2c3");
  assert.doesNotMatch(JSON.stringify(await stored(user)), /c2c3/);
  await user.reload();
  await user.seesGame("c2c3");
});

for (const version of [1, 2]) {
  scenario(
    `a game saved in format ${version} opens whole, and entries that cannot be read are left alone`,
    async (user) => {
      const { page } = user;
      const text = sample(`saved-game-${version}.json`);
      const others = { "menagerie.game.later": '{"version":999}', "menagerie.game.damaged": '{"version":1,"ga' };
      const key = `menagerie.game.${JSON.parse(text).id}`;
      await user.store("localStorage", { [key]: text, ...others });
      await user.visit();
      await page.keyboard.press("Escape");
      user.game = { variant: "congo", fen: "2l4/7/3p3/2p1p2/2Mp3/P6/4L2 w" };
      await user.seesGame("c3e3e5 c7d7 a2a3");
      await user.sees("#headline", /Black resigns/);
      await user.sees("#far-name", /Menagerie, level 7/);
      assert.match(await user.exported("pgn"), /2026\.12\.26[^]*LionCapture "file"/);
      assert.equal(await user.movetext(), "1. c3e3e5 {Two at once} c7d7 (1... c7c6) 2. a2a3 {Black resigns} 1-0");
      const after = await stored(user);
      assert.deepEqual(JSON.parse(after[key]), JSON.parse(sample("saved-game-2.json")));
      assert.deepEqual({ ...after, ...others }, after);
    },
  );
}

scenario("an imported game of format 1 keeps its own variations and marks, and its side line", async (user) => {
  const old = sample("imported-game-1.json");
  await user.store("localStorage", { [`menagerie.game.${JSON.parse(old).id}`]: old });
  await user.visit();
  const expected = "1. c2c3! (1. d2d3 d6d5) 1... c6c5 {solid} (1... a6a5 2. a2a3) 2. b2b3 (2. g1f3?!) 0-1";
  assert.equal(await user.movetext(), expected);
});

scenario("a new game and the dialog's settings are there again in a new tab, before any move", async (user) => {
  await user.begin({ variant: "courier", seat: "white", level: 11, rules: { Stalemate: "win" } });
  await user.page.close();
  const other = await user.anotherTab();
  await other.sees("#far-name", /level 11/);
  await other.sees("#status", /Stalemate wins for the side that gives it/);
  await other.press("New game");
  assert.deepEqual(
    [await other.page.inputValue("#level"), await other.page.inputValue("[name=Stalemate]:visible")],
    ["11", "win"],
  );
});

scenario("a half-made set-up survives another mode, another game, a reload and the tab", async (user) => {
  const made = "7/7/7/7/2Z4/7/7";
  await user.begin({ variant: "congo" });
  await user.press("Set up");
  await user.press("Clear");
  await user.click("=Z c3");
  await user.press("Analyse");
  await user.sees("#notice", /kept under Set up/);
  await user.press("Set up");
  await user.seesPosition(made);
  await user.page.selectOption("#editor-variant", "courier");
  await user.seesPosition(await referee.fen({ variant: "courier" }, []));
  await user.page.selectOption("#editor-variant", "congo");
  await user.seesPosition(made);
  await user.reload();
  await user.seesPosition(made);
  assert.equal(await user.exported("pgn"), "");
  await user.page.close();
  const other = await user.anotherTab();
  await other.seesPosition(made);
  await other.click("=L d1 =l c7");
  await other.page.waitForSelector("#editor-analyse:enabled");
  assert.match(await other.exported("pgn"), /FEN "2l4\/7\/7\/7\/2Z4\/7\/3L3 w/);
});

scenario("a file stays open, and each of its games keeps its lines and its review in one entry", async (user) => {
  const { page } = user;
  await user.study(FILE);
  await user.play("a2a3");
  await user.press("Review the game");
  await user.sees("#faults", /White: /);
  await page.selectOption("#file-games", "1");
  await user.seesMoves("d2d3 d6d5");
  await page.focus("#file-games");
  await page.keyboard.press("ArrowRight");
  await user.isAt("d2d3");
  await user.reload();
  await user.isAt("d2d3");
  await isAtGame(user, "1");
  await user.press("Next game");
  await user.sees("#status", /Game 3 cannot be read[^]*cannot reach e6/);
  await user.seesPosition("7/7/7/7/7/7/7");
  await page.selectOption("#file-games", "0");
  await user.sees("#faults", /White: /);
  await page.click("[data-move=a2a3]");
  await user.play("a6a5");
  await user.press("Play from here");
  await user.start({});
  assert.ok(await page.isVisible("#file"));
  await user.paste(FILE);
  await page.waitForSelector("[data-move=a6a5]");
  const entries = await user.savedGames();
  assert.equal(entries.length, 3);
  assert.equal(entries.filter((entry) => /Ann – Black.*round 1 · game 1 of Pasted games/.test(entry)).length, 1);
});

scenario("all games go out as one file and come in again, and a double click deletes none", async (user) => {
  const { page } = user;
  await user.study(FILE);
  await user.play("a2a3");
  await user.press("New game");
  await user.start({ variant: "courier" });
  await user.play("e2e3");
  const before = await user.savedGames();
  await user.press("Open");
  await page.waitForSelector(".thumbnail .piece");
  const { text } = await user.download("Export all");
  await page.locator(".deletion .link").first().dblclick();
  await user.press("Keep");
  for (let left = before.length; left > 0; left -= 1) {
    await eventually(async () => assert.equal(await page.locator(".saved").count(), left));
    await page.locator(".deletion .link").first().click();
    await user.press("Really delete");
  }
  await user.sees("#saved-games", /Games are saved here/);
  await user.upload("cut.json", text.slice(0, -40));
  await user.sees("#open-problem", /damaged or cut short/);
  await user.upload("games.json", `\ufeff${text}`);
  await user.sees("#open-report", /Added 2 games, and 1 file of games/);
  await user.upload("games.json", text);
  await user.sees("#open-report", /Added 0 games.* 2 were here already/);
  await page.keyboard.press("Escape");
  const undated = (entries) => entries.map((entry) => entry.replace(/ · [^·]*$/, "")).toSorted();
  assert.deepEqual(undated(await user.savedGames()), undated(before));
});

scenario("a full store is said for as long as it lasts, and the browser is asked to keep what it has", async (user) => {
  const { page } = user;
  await user.begin({ variant: "congo" });
  await page.evaluate(() => {
    navigator.storage.persist = async () => (window.wasAsked = true);
    for (let size = 1 << 22, count = 0; size >= 1; count += 1) {
      try {
        localStorage.setItem(`ballast${count}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await user.play("c2c3 c6c5");
  await user.waitForSaving();
  assert.ok(await page.isVisible("#unsaved"));
  assert.ok(await page.evaluate(() => window.wasAsked));
  await user.reload();
  await user.seesGame("c2c3 c6c5");
  assert.ok(await page.isVisible("#unsaved"));
  await page.evaluate(() => localStorage.removeItem("ballast0"));
  await user.press("Previous move");
  assert.ok(await page.isHidden("#unsaved"));
  await (await user.anotherTab()).seesMoves("c2c3 c6c5");
});

scenario("with storage blocked the page says so, and still plays and lists its games", async (user) => {
  const other = await user.anotherTab();
  await other.page.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("blocked", "SecurityError");
        },
      });
    }
  });
  await other.begin({ variant: "congo" });
  await other.play("c2c3");
  await other.paste(FILE);
  await other.seesMoves("c2c3 c6c5");
  assert.ok(await other.page.isVisible("#unsaved"));
  assert.equal((await other.savedGames()).length, 2);
  await other.page.close();
});

scenario("a link brings the game, its rules and its position, and overwrites nothing", async (user) => {
  await user.begin({ variant: "congo", fen: "2l4/p6/7/7/7/P6/4L2 w", rules: { LionCapture: "file" } });
  await user.play("a2a3 a6a5 a3a4");
  await user.press("Previous move");
  const link = await user.exported("link");
  const other = await user.anotherTab(link);
  await other.seesMoves("a2a3 a6a5 a3a4");
  await other.isAt("a6a5");
  await other.sees("#status", /Lion takes lion along a file only/);
  await other.play("e1e2");
  await other.reload();
  await other.isAt("e1e2");
  assert.equal((await other.savedGames()).length, 2);
  await user.reload();
  await user.seesMoves("a2a3 a6a5 a3a4");

  for (const [damaged, message] of [
    [link.slice(0, link.lastIndexOf("_")), /link cannot be opened: its end is missing/],
    [link.replace("a6a5", "<img src=x>"), /link cannot be opened: '<img src=x>' is not a move/],
    [link.replace("congo", "shogi"), /unknown game 'shogi'/],
    [`${server.url}#game=congo&moves=${"c2c3_".repeat(20_000)}&ply=0`, /longer than the limit of 60,000 characters/],
  ]) {
    await user.page.evaluate((address) => location.assign(address), damaged);
    await user.sees("#notice", message);
    await user.seesMoves("a2a3 a6a5 a3a4");
  }
  assert.equal(await user.page.locator("img[src=x]").count(), 0);
});
