// What the parts of the page share. A part changes it and calls `changed`, and then every part draws itself anew.

import { Refusal } from "./library.js";
import { Session } from "./session.js";
import * as storage from "./storage.js";
import { sentence } from "./words.js";

/** @import { Catalogue, Frame, Move, MoveReview } from "./types.js" */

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
  /** The judgement of the move that led to each position. @type {WeakMap<Frame, MoveReview>} */
  reviews = new WeakMap();
  /** The reviewed game in PGN, by the game's positions. @type {WeakMap<Frame[], string>} */
  reviewedPgn = new WeakMap();
  isReachable = true;
  isSaving = true;
  /** @type {(() => void)[]} */
  #listeners = [];
  /** The mode and position that the notice and the advice are about. @type {[Mode, Frame] | null} */
  #subject = null;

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
    if (!this.isReachable) return "Moves must wait until the program runs again.";
    if (this.mode === "analyse") return null;
    if (session.frame !== session.lastFrame) return "This is an earlier position. Go to the last move to play on.";
    if (session.ending) return "The game is over.";
    return session.isEnginesTurn ? "It is Menagerie's turn." : null;
  }

  /** @param {() => void} listener */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  changed() {
    const { session, mode } = this;
    if (this.#subject?.[0] !== mode || this.#subject[1] !== session.frame) {
      [this.#subject, this.notice, this.hint, this.bestMoves] = [[mode, session.frame], "", null, []];
    }
    if (session.isDirty) this.isSaving = storage.save(session.saved);
    session.isDirty = false;
    for (const listener of this.#listeners) listener();
  }

  /** @param {string} notice */
  tell(notice) {
    this.notice = notice && sentence(notice);
    this.changed();
  }

  /** @param {Mode} mode */
  setMode(mode) {
    this.mode = mode;
    if (mode === "play") this.session.goTo(Infinity, false);
    this.changed();
  }

  /**
   * @param {storage.SavedGame} saved
   * @param {Mode} mode
   * @param {number} ply
   */
  async open(saved, mode, ply = Infinity) {
    const session = await Session.open(saved);
    session.goTo(ply);
    session.isDirty = saved.savedAt === 0 && saved.game.fen !== null;
    [this.session, this.mode] = [session, mode];
    this.changed();
  }

  /**
   * @param {number} ply
   * @param {boolean} [isOnSideLine]
   */
  goTo(ply, isOnSideLine) {
    this.session.goTo(ply, isOnSideLine);
    this.changed();
  }

  /**
   * Makes the user's move, or says why not.
   * @param {string} text
   * @returns {Promise<boolean>} Whether it was made.
   */
  async move(text) {
    try {
      if (this.obstacle) throw new Refusal(this.obstacle);
      await (this.mode === "analyse" ? this.session.explore(text) : this.session.play(text));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.tell(error.message);
      return false;
    }
    this.changed();
    return true;
  }
}
