// One browser and one server for all tests, and a user to sit at each page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { chromium } from "playwright-core";
import { startReferee, startServer } from "./program.js";

/** Long enough that only a hang, and never a busy machine, runs it out. */
export const PATIENCE = 30_000;
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };
export const PHONE_ON_ITS_SIDE = { ...PHONE, viewport: { width: 844, height: 390 } };

export const sample = (name) => readFileSync(new URL(`samples/${name}`, import.meta.url), "utf8");

export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
  args: ["--disable-gpu"],
});
/** SITE is the address of the static site, to be tested in place of the program's own page. */
export const server = process.env.SITE ? { url: process.env.SITE, stop() {} } : await startServer();
export const referee = startReferee();
/** It shares the page's storage, and runs none of its scripts. */
const EMPTY_PAGE = `${server.url}emblem.svg`;

export const shutDown = () => Promise.all([browser.close(), server.stop(), referee.stop()]);

/** Retries a check until it holds. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await pause(25);
    }
  }
}

/** A browser profile with nothing saved. */
export async function newProfile(device) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...device });
  context.setDefaultTimeout(PATIENCE);
  return context;
}

/** A window takes longer to open than most tests to run, so each device keeps one. */
const profiles = new Map();

/** A test at a page with nothing saved. It fails if the page throws or breaks its own security policy. */
export function scenario(name, body, device = DESKTOP) {
  test(name, async () => {
    if (!profiles.has(device)) profiles.set(device, await newProfile(device));
    const [context, errors] = [profiles.get(device), []];
    const [page = await context.newPage(), ...others] = context.pages();
    await Promise.all(others.map((other) => other.close()));
    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.goto(EMPTY_PAGE);
    await page.evaluate(() => {
      for (const storage of [localStorage, sessionStorage]) storage.clear();
      indexedDB.deleteDatabase("menagerie");
    });
    context.on("weberror", (error) => errors.push(error.error().stack));
    context.on("console", (message) => /Content Security Policy/.test(message.text()) && errors.push(message.text()));
    try {
      await body(new User(page, device));
      assert.deepEqual(errors, []);
    } finally {
      context.removeAllListeners("weberror").removeAllListeners("console");
    }
  });
}

/** What a FEN has on the board and in the hands, as sorted words such as `e4:+P` and `@n:2`. */
function contents(fen) {
  const [, placement, hands = ""] = /^([^[ ]+)(?:\[(\w*)\])?/.exec(fen);
  const words = [...new Set(hands)].map((piece) => `@${piece}:${hands.split(piece).length - 1}`);
  for (const [rank, row] of placement.split("/").toReversed().entries()) {
    let file = 0;
    for (const token of row.match(/\d+|\+*[a-z]/gi)) {
      if (!Number(token)) words.push(`${"abcdefghijkl"[file]}${rank + 1}:${token}`);
      file += Number(token) || 1;
    }
  }
  return words.toSorted();
}

/** An Evochess FEN from words such as `Kg1 +pe5`. */
export function evochess(pieces, rest = "[] w") {
  const rows = Array.from({ length: 12 }, () => Array(12).fill(" "));
  for (const [, piece, file, rank] of pieces.matchAll(/(\+*[a-z])([a-l])(\d+)/gi)) {
    rows[12 - rank]["abcdefghijkl".indexOf(file)] = piece;
  }
  return rows.map((row) => row.join("").replace(/ +/g, (gap) => gap.length)).join("/") + rest;
}

export class User {
  constructor(page, device = DESKTOP) {
    Object.assign(this, { page, device });
  }

  async visit(url = server.url) {
    await this.page.goto(url);
    await this.page.waitForSelector("body[aria-busy=false]");
  }

  async reload() {
    await this.page.reload();
    await this.page.waitForSelector("body[aria-busy=false]");
  }

  /** A move is saved only once it has been drawn. */
  waitForSaving() {
    return this.page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
  }

  /** Puts entries into `localStorage` or `sessionStorage`. The page is left first, since it may save as it goes. */
  async store(storage, entries) {
    await this.page.goto(EMPTY_PAGE);
    await this.page.evaluate(([name, texts]) => void Object.assign(window[name], texts), [storage, entries]);
  }

  async anotherTab(url) {
    if (!this.page.isClosed()) await this.waitForSaving();
    const other = new User(await this.page.context().newPage(), this.device);
    other.game = this.game;
    await other.visit(url);
    return other;
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  /** Fills in the dialog for a new game, which is open. */
  async start({ variant, seat = "both", level, rules = {}, clock }) {
    const { page } = this;
    if (variant) await page.check(`[name=variant][value=${variant}]`);
    await page.check(`[name=seat][value=${seat}]`);
    if (level !== undefined) await page.fill("#level", String(level));
    for (const [name, value] of Object.entries(rules)) await page.selectOption(`#rule-options [name=${name}]`, value);
    if (clock) {
      await page.selectOption("#timing", "timed");
      await page.fill("#minutes", String(clock.minutes));
      await page.fill("#increment", String(clock.increment));
    }
    await page.click("#start-game");
    await page.waitForSelector("#new-game", { state: "hidden" });
  }

  /** Begins a game from the usual start, or from a FEN by way of the editor. */
  async begin({ variant, fen, url, ...settings }) {
    this.game = { variant, fen };
    await this.visit(url);
    if (!fen) return this.start({ variant, ...settings });
    await this.page.keyboard.press("Escape");
    await this.page.click("#mode-edit");
    await this.page.fill("#editor-fen", fen);
    await this.page.click("#editor-play");
    await this.start(settings);
  }

  /** The quick way to a game of two players from a FEN: it is put where the tab keeps its game. */
  async sitAt(variant, fen) {
    this.game = { variant, fen };
    const tree = { start: { variant, fen, rules: {} }, nodes: [], plies: 0 };
    const conclusion = { ending: null, fileResult: null, notes: [] };
    const unplayed = { tree, tags: [], conclusion, undone: [], engine: null, clock: null, isFlipped: false };
    const saved = { ...JSON.parse(sample("saved-game-2.json")), ...unplayed, id: fen };
    await this.store("sessionStorage", { "menagerie.tab.game": JSON.stringify(saved) });
    await this.visit();
  }

  async paste(text) {
    await this.page.keyboard.press("Escape");
    await this.page.click("#show-open");
    await this.page.fill("#open-text", text);
    await this.page.click("#open-pasted");
  }

  /** Opens a PGN or a FEN on a fresh page, and waits for it. The engine is off unless it is wanted. */
  async study(text, { hasEngine = false } = {}) {
    if (!hasEngine) await this.store("localStorage", { "menagerie.analysis": '{"version":1,"isOn":false}' });
    await this.visit();
    await this.paste(text);
    await this.page.waitForSelector("#open", { state: "hidden" });
  }

  async upload(name, content) {
    await this.page.keyboard.press("Escape");
    await this.press("Open");
    await this.page.waitForSelector("#open[open]");
    await this.page.setInputFiles("#open-file", { name, mimeType: "text/plain", buffer: Buffer.from(content) });
  }

  /** `kind` is `pgn`, `fen` or `link`. */
  async exported(kind) {
    await this.press("Export");
    await this.page.waitForSelector("#export[open]");
    const text = await this.page.inputValue(`#export-${kind}`);
    await this.page.keyboard.press("Escape");
    return text;
  }

  /** The exported PGN without its tags, on one line. */
  async movetext() {
    return (await this.exported("pgn")).split("]\n\n")[1].trim().replaceAll("\n", " ");
  }

  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
  }

  /** The words of each entry under Open. */
  async savedGames() {
    await this.press("Open");
    await this.page.waitForSelector("#open[open]");
    const entries = await this.page.locator(".saved").allTextContents();
    await this.page.keyboard.press("Escape");
    return entries;
  }

  /** Types moves one after another, each once the last is on the board. */
  async play(moves) {
    for (const move of moves.split(" ")) {
      await this.type(move);
      await this.isAt(move);
    }
  }

  isAt(move) {
    return this.page.waitForSelector(`.move[aria-current][data-move="${move}"]`, { state: "attached" });
  }

  spot(name) {
    return this.page.locator(`[data-spot="${name}"]`);
  }

  centre(name) {
    return this.page.evaluate((spot) => {
      const element = document.querySelector(`[data-spot="${spot}"]`);
      element.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = element.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    }, name);
  }

  async click(spots) {
    for (const spot of spots.split(" ")) {
      const [x, y] = await this.centre(spot);
      await (this.device.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
    }
  }

  /** `to` is a spot, or a point of the window. */
  async drag(from, to) {
    const [start, end] = [await this.centre(from), Array.isArray(to) ? to : await this.centre(to)];
    if (this.device.hasTouch) {
      const session = await this.page.context().newCDPSession(this.page);
      const touch = (type, ...points) =>
        session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
      await touch("touchStart", start);
      await touch("touchMove", end);
      return touch("touchEnd");
    }
    await this.page.mouse.move(...start);
    await this.page.mouse.down();
    await this.page.mouse.move(...end, { steps: 2 });
    await this.page.mouse.up();
  }

  async type(text) {
    await this.page.fill("#typed", text);
    await this.page.keyboard.press("Enter");
  }

  moves() {
    return this.page.evaluate(() => [...document.querySelectorAll(".move")].map((row) => row.dataset.move));
  }

  seesMoves(text) {
    return eventually(async () => assert.equal((await this.moves()).join(" "), text));
  }

  marked(mark) {
    const spots = (name) => [...document.querySelectorAll(`#squares .${name}`)].map((cell) => cell.dataset.spot);
    return this.page.evaluate(spots, mark).then((found) => found.toSorted().join(" "));
  }

  seesMarked(mark, squares) {
    return eventually(async () => assert.equal(await this.marked(mark), squares));
  }

  sees(selector, pattern) {
    return eventually(async () => assert.match(await this.page.locator(selector).first().innerText(), pattern));
  }

  /** Waits until the pictures on the board and in the hands are those of a FEN. */
  seesPosition(fen) {
    const drawn = () =>
      [...document.querySelectorAll(".stage [data-spot]:not([data-count='0']) > img")].map((picture) => {
        const { spot, count } = picture.parentElement.dataset;
        return `${spot}:${count ?? picture.dataset.piece}`;
      });
    return eventually(async () => assert.deepEqual((await this.page.evaluate(drawn)).toSorted(), contents(fen)));
  }

  /** Waits until the list has these moves, and the board has the position that the UCI engine gets from them. */
  async seesGame(text) {
    const moves = text.split(" ").filter(Boolean);
    await this.seesMoves(text);
    await this.seesPosition(await referee.fen(this.game, moves));
  }
}
