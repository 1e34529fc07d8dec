// What the parts of the page share. A part changes it and calls `changed`, and then every part draws itself anew.

import { Refusal, isReachable } from "./library.js";
import { Session } from "./session.js";
import * as storage from "./storage.js";
import { sentence } from "./words.js";

/** @import { SavedFile, SavedGame } from "./saved-game.js" */
/** @import { MoveNode } from "./tree.js" */
/** @import { Catalogue, Move } from "./types.js" */

/** @typedef {"play" | "analyse" | "edit"} Mode */

export class State {
  /** @type {Mode} */
  mode = "play";
  /** A passing message, such as why a move was refused. */
  notice = "";
  /** The engine's advice to a player. @type {Move | null} */
  hint = null;
  /** The first moves of the best lines, best first. @type {Move[]} */
  bestMoves = [];
  /** The file whose games are listed. @type {SavedFile | null} */
  file = null;
  /** Whether the user's move is on its way to the board. What can wait for it, should. */
  isMoving = false;
  /** @type {(() => void)[]} */
  #listeners = [];
  /** What the notice and the advice are about. @type {{mode: Mode, node: MoveNode} | null} */
  #subject = null;
  /** How many games have been asked for. Only the last is opened. */
  #openings = 0;

  /**
   * @param {Catalogue} catalogue
   * @param {Session} session
   */
  constructor(catalogue, session) {
    this.catalogue = catalogue;
    this.session = session;
  }

  /** Why the user cannot move in the position on the board, or null if they can. */
  get obstacle() {
    const { session } = this;
    if (!isReachable()) return "Moves must wait until Menagerie runs again.";
    if (session.isUnreadable) return "This game could not be read.";
    if (this.mode === "analyse") return null;
    if (!session.isAtEnd) return "This is an earlier position. Go to the last move to play on.";
    if (session.ending) return "The game is over.";
    return session.isEnginesTurn ? "It is Menagerie's turn." : null;
  }

  /** @param {() => void} listener */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  changed() {
    const { session, mode } = this;
    if (this.#subject?.mode !== mode || this.#subject.node !== session.node) {
      this.#subject = { mode, node: session.node };
      this.notice = "";
      this.hint = null;
      this.bestMoves = [];
    }
    for (const listener of this.#listeners) listener();
  }

  /** @param {string} notice */
  tell(notice) {
    this.#subject = { mode: this.mode, node: this.session.node };
    this.notice = notice && sentence(notice);
    this.changed();
  }

  /**
   * Does what the user asked for, or says why not.
   * @param {() => unknown} action
   * @returns {Promise<boolean>} Whether it was done.
   */
  async attempt(action) {
    try {
      await action();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.tell(error.message);
      return false;
    }
    this.changed();
    return true;
  }

  /** @param {Mode} mode */
  setMode(mode) {
    this.mode = mode;
    if (mode === "play") this.session.node = this.session.tree.end;
    this.changed();
  }

  /** @param {MoveNode} node */
  goTo(node) {
    this.session.node = node;
    this.changed();
  }

  /**
   * @param {SavedGame} saved
   * @param {number} ply Of the game's position to show.
   */
  async open(saved, ply = Infinity) {
    const opening = (this.#openings += 1);
    const session = await Session.open(saved);
    if (opening !== this.#openings) return;
    session.node = session.tree.end.path[ply] ?? session.tree.end;
    this.session = session;
    this.mode = saved.origin === "play" ? "play" : "analyse";
    this.changed();
  }

  /**
   * Opens a game that is not among the saved ones, unless the very same is.
   * @param {SavedGame} game
   * @param {number} [ply]
   */
  adopt(game, ply) {
    return this.open(storage.twinOf(game) ?? game, ply);
  }

  /**
   * Makes the user's move, or says why not.
   * @param {string} text
   */
  async move(text) {
    this.isMoving = true;
    try {
      return await this.attempt(() => {
        if (this.obstacle) throw new Refusal(this.obstacle);
        return this.mode === "analyse" ? this.session.explore([text]) : this.session.play(text);
      });
    } finally {
      this.isMoving = false;
    }
  }
}
