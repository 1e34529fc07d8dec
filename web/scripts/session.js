// One game as it is open in this tab: its positions, a side line for analysis, and the place that is being looked at.

import { Kit } from "./kit.js";
import * as library from "./library.js";
import { capitalised, other } from "./words.js";

/** @import { SavedGame } from "./storage.js" */
/** @import { Frame, GameText, Side } from "./types.js" */

/** The tags that a change of moves makes untrue. */
const CLOSING_TAGS = new Set(["result", "termination", "plycount"]);

/** @type {(frames: Frame[]) => string[]} */
const movesOf = (frames) => frames.flatMap((frame) => frame.lastMove?.text ?? []);

export class Session {
  /** The side line's positions, from the start of the game. @type {Frame[]} */
  sideFrames = [];
  isOnSideLine = false;
  /** Whether there is a change to save. */
  isDirty = false;

  /** @param {SavedGame} saved */
  static async open(saved) {
    const { game, sideLine } = saved;
    const [frames, kit] = await Promise.all([library.frames(game), Kit.of(game.variant, game.rules)]);
    const session = new Session(saved, kit, frames);
    if (sideLine) {
      const tried = await library.frames({
        ...game,
        moves: [...game.moves.slice(0, sideLine.from), ...sideLine.moves],
      });
      session.sideFrames = [...frames.slice(0, sideLine.from + 1), ...tried.slice(sideLine.from + 1)];
    }
    return session;
  }

  /**
   * @param {SavedGame} saved
   * @param {Kit} kit
   * @param {Frame[]} frames
   */
  constructor(saved, kit, frames) {
    this.saved = saved;
    this.kit = kit;
    /** The start, and the position after each move. A change replaces the array, so its identity tells the game. */
    this.frames = frames;
    this.ply = frames.length - 1;
  }

  /** The line that is being looked at. */
  get line() {
    return this.isOnSideLine ? this.sideFrames : this.frames;
  }

  get frame() {
    return /** @type {Frame} */ (this.line[this.ply]);
  }

  get lastFrame() {
    return /** @type {Frame} */ (this.frames.at(-1));
  }

  /** The game up to the position on the board. @returns {GameText} */
  get gameSoFar() {
    return { ...this.saved.game, moves: movesOf(this.line.slice(0, this.ply + 1)) };
  }

  get ending() {
    return this.saved.ending ?? this.lastFrame.ending;
  }

  get isEnginesTurn() {
    return !this.ending && this.saved.engine?.side === this.lastFrame.side;
  }

  /** The plies that are left once a person's last move is taken back, or -1 if no person has moved. */
  get #pliesAfterUndo() {
    return this.frames.slice(0, -1).findLastIndex((frame) => frame.side !== this.saved.engine?.side);
  }

  /** Whether the game has ended by something other than the rules, such as a resignation. */
  get #isGivenUp() {
    return this.saved.ending !== null && this.lastFrame.ending === null;
  }

  get canUndo() {
    return this.#isGivenUp || this.#pliesAfterUndo >= 0;
  }

  /**
   * @param {number} ply
   * @param {boolean} isOnSideLine
   */
  goTo(ply, isOnSideLine = this.isOnSideLine) {
    this.isOnSideLine = isOnSideLine && this.saved.sideLine !== null;
    this.ply = Math.max(0, Math.min(ply, this.line.length - 1));
  }

  /**
   * Adds a move to the game, unless the game changes while the library is asked.
   * @param {string} text
   */
  async play(text) {
    const frames = this.frames;
    const next = await library.play(this.saved.game, text);
    if (frames !== this.frames || this.ending) return;
    const isFollowing = this.frame === this.lastFrame;
    this.#setFrames([...frames, next]);
    if (isFollowing) this.goTo(Infinity, false);
  }

  /**
   * Tries a move in the position on the board. The game stays as it is.
   * @param {string} text
   */
  async explore(text) {
    const frame = this.frame;
    const next = await library.play(this.gameSoFar, text);
    if (frame !== this.frame) return;
    const leadsThere = (/** @type {Frame[]} */ line) =>
      line[this.ply] === frame && line[this.ply + 1]?.lastMove?.text === next.lastMove?.text;
    if (leadsThere(this.frames)) return this.goTo(this.ply + 1, false);
    if (!leadsThere(this.sideFrames)) {
      this.sideFrames = [...this.line.slice(0, this.ply + 1), next];
      const from = this.sideFrames.findLastIndex((known, ply) => known === this.frames[ply]);
      this.saved.sideLine = { from, moves: movesOf(this.sideFrames.slice(from + 1)) };
      this.isDirty = true;
    }
    this.goTo(this.ply + 1, true);
  }

  dropSideLine() {
    const ply = this.isOnSideLine ? Math.min(this.ply, this.saved.sideLine?.from ?? 0) : this.ply;
    [this.sideFrames, this.saved.sideLine, this.isDirty] = [[], null, true];
    this.goTo(ply, false);
  }

  /** Takes back a resignation, or else a person's last move and the engine's answer to it. */
  undo() {
    const plies = this.#isGivenUp ? this.frames.length - 1 : this.#pliesAfterUndo;
    if (plies < 0) return;
    if (plies < (this.saved.sideLine?.from ?? 0)) this.dropSideLine();
    this.saved.comments = Object.fromEntries(
      Object.entries(this.saved.comments).filter(([ply]) => Number(ply) <= plies),
    );
    this.#setFrames(this.frames.slice(0, plies + 1));
    this.goTo(plies, false);
  }

  resign() {
    const loser = this.saved.engine ? other(this.saved.engine.side) : this.lastFrame.side;
    this.#setFrames([...this.frames]);
    this.saved.ending = { result: loser === "white" ? "0-1" : "1-0", text: `${capitalised(loser)} resigns` };
    this.goTo(Infinity, false);
  }

  /** @param {Side} side */
  playerName(side) {
    const { engine, tags } = this.saved;
    if (engine) return engine.side === side ? `Menagerie, level ${engine.level}` : "You";
    const named = tags.find(([name]) => name.toLowerCase() === side)?.[1];
    return named && !["?", "Human"].includes(named) ? named : capitalised(side);
  }

  /**
   * The game in PGN, or else the side line as a game of its own.
   * @param {boolean} isOfSideLine
   */
  async pgn(isOfSideLine) {
    const { game, tags, comments, ending, pgn } = this.saved;
    if (isOfSideLine) {
      return library.writePgn({
        game: { ...game, moves: movesOf(this.sideFrames) },
        tags: [],
        comments: {},
        result: null,
      });
    }
    const closing = this.#isGivenUp && ending ? { [game.moves.length]: ending.text } : {};
    return (
      pgn ?? library.writePgn({ game, tags, comments: { ...comments, ...closing }, result: ending?.result ?? null })
    );
  }

  /** @param {Frame[]} frames */
  #setFrames(frames) {
    this.frames = frames;
    this.saved.game = { ...this.saved.game, moves: movesOf(frames) };
    this.saved.ending = this.lastFrame.ending;
    // A game that was imported is kept as it was, and the changed one beside it.
    if (this.saved.pgn !== null) {
      const tags = this.saved.tags.filter(([name]) => !CLOSING_TAGS.has(name.toLowerCase()));
      Object.assign(this.saved, { id: crypto.randomUUID(), pgn: null, tags });
    }
    this.isDirty = true;
  }
}
