// Best lines, the editor, PGN, the review and the tables.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { eventually, evochess, referee, scenario } from "./harness.js";
import { PROGRAM } from "./program.js";

const ROOK_MATE = "k11/12/1K10/12/12/12/12/11R w - - 0 1";

scenario("best lines, arrows and the score bar follow the board", async (user) => {
  const { page } = user;
  await user.visit();
  await user.paste(ROOK_MATE);
  await user.sees("#score", /White wins in 1/);
  await page.waitForSelector(".arrow.best[data-move=l1l8]", { state: "attached" });
  assert.equal(await page.getAttribute("#score-bar", "aria-valuenow"), "100");
  assert.equal(await user.exported("fen"), ROOK_MATE);
  await user.click("l1 l7");
  await user.sees(".line", /1(…|\.\.\.)Kb8/);
  await user.sees("#basis", /^depth \d+/);
  await page.click(".line b");
  await user.isAt("a8b8");
  assert.equal(await user.movetext(), "1. Rl7 Kb8 *");
});

scenario("a Congo ending has an exact verdict", async (user) => {
  await user.visit();
  await user.paste("2l4/7/7/7/7/7/3LE2 w");
  await user.sees("#basis", /exact/);
  await user.sees("#score", /White wins/);
  assert.ok((await user.page.locator("#lines").boundingBox()).height > 160);
});

scenario("the editor sets up a position, and says what is wrong with one", async (user) => {
  const { page } = user;
  await user.visit();
  await page.keyboard.press("Escape");
  await user.press("Set up");
  await page.selectOption("#editor-variant", "evochess");
  await user.seesPosition(await referee.fen({ variant: "evochess" }, []));
  await user.press("Clear");
  await user.sees("#editor-problem", /no king/);
  assert.ok(await page.isDisabled("#editor-analyse"));
  await user.click("=K g1 =k g12 =+R a3 b3 c3 c3 =+R @n @n");
  await user.drag("@n", "e5");
  await user.drag("e5", "@P");
  await user.click("@n");
  await user.drag("a3", "a5");
  await user.drag("b3", [5, 5]);
  await page.selectOption("#editor-side", "black");
  await page.selectOption("#editor-imitated", "+N");
  await user.press("Analyse this");
  await user.sees("#headline", /Black to move/);
  assert.equal(await user.exported("fen"), evochess("Kg1 kg12 +Ra5", "[Nnn] b - - 0 1 +N"));
});

scenario("a match's games can be browsed, and come out as they went in", async (user) => {
  const { page } = user;
  const folder = mkdtempSync(join(tmpdir(), "menagerie-"));
  const path = join(folder, "match.pgn");
  execFileSync(PROGRAM, ["match", "congo", "--games", "2", "--nodes", "200", "--pgn", path], { stdio: "ignore" });
  const buffer = readFileSync(path);
  rmSync(folder, { recursive: true });
  await user.visit();
  await user.upload("match.pgn", buffer);
  await page.waitForSelector("#file:visible");
  await page.uncheck("#engine-on");
  const first = await user.exported("pgn");
  await user.press("Next game");
  await eventually(async () => assert.equal(await page.inputValue("#file-games"), "1"));
  await user.press("Export");
  const { name, text } = await user.download("Download");
  assert.equal(first + text, buffer.toString());
  assert.match(name, /^congo-.*-round-.*-moves\.pgn$/);
  await page.keyboard.press("Escape");
  await user.press("Last move");
  const fen = /\[FEN "(.*)"\]/.exec(await user.exported("pgn"))[1];
  await user.seesPosition(await referee.fen({ variant: "congo", fen }, await user.moves()));
});

scenario("text from a PGN stays text, and a bad game spoils no other", async (user) => {
  const markup = "<img src=x onerror=alert(1)><b>é</b>";
  const good = `[Variant "congo"]\n[White "${markup}"]\n[Event "${markup}"]\n\n1. c2c3 {${markup}} *\n\n`;
  await user.visit();
  await user.paste("nonsense");
  await user.sees("#open-problem", /\w/);
  await user.paste(`${good}[Variant "congo"]\n\n1. c2c6 *\n`);
  await user.sees("#notice", /1 game of 2 could not be read.*cannot reach c6/);
  for (const place of ["#near-name", ".move q", "#game-facts", "#file-games"]) {
    assert.ok((await user.page.textContent(place)).includes(markup), place);
  }
  assert.equal(await user.page.locator("img[src=x]").count(), 0);
});

scenario("the review marks a blunder on a graph that can be clicked", async (user) => {
  const { page } = user;
  await user.begin({ variant: "congo", fen: "2l4/p6/7/7/7/P6/3L3 b" });
  await user.type("c7d7");
  await user.seesGame("c7d7");
  await user.type("d1d7");
  await user.press("Review the game");
  await user.sees("#faults", /Black: 1 blunder/);
  await user.sees(".move", /\?\?/);
  await page.click("#graph");
  await user.sees("#judgement", /Blunder/);
  await user.seesPosition("3l3/p6/7/7/7/P6/3L3");
  const reviewed = await user.exported("pgn");
  assert.match(reviewed, /c7d7\?\?\s\{Blunder\. [^}]*%eval/);
  assert.doesNotMatch(await page.textContent("#moves"), /%eval/);
  await user.reload();
  await user.sees("#faults", /Black: 1 blunder/);
  await user.press("Show the better move");
  await page.waitForSelector(".variation .move[aria-current]");
  assert.equal(await user.exported("pgn"), reviewed);

  await user.paste(reviewed);
  await user.press("Review the game");
  await user.sees("#faults", /Black: 1 blunder/);
  assert.equal(await user.exported("pgn"), reviewed);
});

scenario(
  "the number of lines can be chosen, depth and speed are shown, and a click plays a line up to a move",
  async (user) => {
    const { page } = user;
    const asked = async (count) => eventually(async () => assert.equal(await page.locator(".line").count(), count));
    await user.study("2l4/ppp4/7/7/7/PPPP3/4L2 w", { hasEngine: true });
    await asked(3);
    await user.sees("#basis", /^depth \d+ · [\d.]+[KM]? nodes\/s$/);
    await user.press("Engine settings");
    await page.selectOption("#line-count", "5");
    await page.check("#unlimited");
    await asked(5);
    await user.reload();
    await asked(5);
    assert.ok(await page.isChecked("#unlimited"));
    // Each new line replaces the words, so one is found and clicked in a single step.
    await page.waitForFunction(() => {
      const third = document.querySelector(".line [data-ply='2']");
      third?.click();
      return third !== null;
    });
    await eventually(async () => assert.equal((await user.moves()).length, 3));
    await user.press("Undo");
    await user.seesMoves("");
  },
);
