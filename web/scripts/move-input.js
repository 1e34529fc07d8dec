// A move as the user makes it, square by square. The library says which squares may follow.

import { ownerOf } from "./kit.js";
import * as library from "./library.js";
import { choosePromotion } from "./promotion.js";

/** @import { State } from "./state.js" */
/** @import { Frame, Menace, Move, Step } from "./types.js" */

/**
 * @typedef {object} Grip A piece that is picked up, and how far it has come.
 * @property {Frame} frame
 * @property {string} piece
 * @property {string} origin Its spot.
 * @property {string[]} landings
 * @property {Step | null} step The step that led to the last landing.
 * @property {Record<string, Step>} steps
 * @property {Menace | null} menace What keeps it from other squares.
 * @property {Grip | null} earlier As it was before the last landing.
 */

/**
 * @typedef {object} Sent A legal move that the user has made. The board shows it while the library finds the next position.
 * @property {Move} move
 * @property {number} stepsShown How many of its steps have been seen on the board already.
 */

/** @type {(grip: Pick<Grip, "origin" | "piece" | "landings">) => string} */
const textOf = ({ origin, piece, landings }) =>
  (origin.startsWith("@") ? `${piece.toUpperCase()}@` : origin) + landings.join("");

/** @type {(grip: Grip) => string} */
export const spotOf = (grip) => grip.landings.at(-1) ?? grip.origin;

export class MoveInput {
  /** @type {Sent | null} */
  sent = null;
  /** @type {Grip | null} */
  #grip = null;
  #wasHeld = false;
  /** Gestures wait for the library in turn, so that quick ones keep their order. */
  #queue = Promise.resolve();

  /** @param {State} state */
  constructor(state) {
    this.state = state;
    state.onChange(() => {
      if (this.#grip?.frame !== state.session.frame || state.obstacle || state.mode === "edit") this.#grip = null;
      if (!this.#grip) this.sent = null;
    });
  }

  get grip() {
    return this.#grip;
  }

  /** @param {string} spot */
  draggable(spot) {
    const grip = this.#grip;
    const piece = grip?.step ? spot === spotOf(grip) && grip.piece : this.#ownPiece(spot);
    return piece && !this.state.obstacle ? this.state.session.kit.picture(piece) : null;
  }

  /** @param {string} spot */
  press(spot) {
    return this.#inTurn(async () => {
      const grip = this.#grip;
      const piece = this.#ownPiece(spot);
      const { obstacle } = this.state;
      this.#wasHeld = grip !== null && spotOf(grip) === spot;
      if (this.#wasHeld) return;
      if (obstacle) {
        if (piece) this.state.tell(obstacle);
      } else if (piece && !grip?.step) {
        const { frame } = this.state.session;
        await this.#hold({ frame, piece, origin: spot, landings: [], step: null, earlier: null });
      } else {
        await this.#go(spot, false);
      }
    });
  }

  tap() {
    return this.#inTurn(async () => {
      if (this.#wasHeld) await (this.#grip?.step ? this.#stop() : this.cancel());
    });
  }

  /**
   * @param {string} _from
   * @param {string | null} to
   */
  drop(_from, to) {
    return this.#inTurn(() => this.#go(to ?? "", true));
  }

  /** Ends a chain of steps where the piece now stands. */
  stop() {
    return this.#inTurn(() => this.#stop());
  }

  pass() {
    return this.#inTurn(() => this.#go(this.#grip?.origin ?? "", false));
  }

  /** Takes back the last step of a move that is not finished. */
  stepBack() {
    this.#grip = this.#grip?.earlier ?? null;
    this.state.tell("");
  }

  cancel() {
    this.#grip = null;
    this.state.tell("");
  }

  /** @param {() => Promise<void>} action */
  #inTurn(action) {
    this.#queue = this.#queue.then(action).catch(reportError);
    return this.#queue;
  }

  /** @param {string} spot */
  #ownPiece(spot) {
    const { frame } = this.state.session;
    const piece = spot.startsWith("@") ? spot.slice(1) : frame.board[spot];
    return piece && ownerOf(piece) === frame.side ? piece : null;
  }

  /** @param {Omit<Grip, "steps" | "menace">} grip */
  async #hold(grip) {
    await this.state.attempt(async () => {
      this.#grip = { ...grip, ...(await library.steps(this.state.session.gameSoFar, textOf(grip))) };
      this.state.notice = "";
    });
  }

  /**
   * @param {string} square
   * @param {boolean} isDragged
   */
  async #go(square, isDragged) {
    const grip = this.#grip;
    if (!grip || !(square in this.state.session.kit.guide.terrain)) return;
    const step = grip.steps[square];
    const landings = [...grip.landings, square];
    if (!step) {
      if (!grip.step) this.#grip = null;
      // The library will refuse it, and say why.
      await this.state.move(textOf({ ...grip, landings }));
    } else if (step.continues) {
      await this.#hold({ ...grip, landings, step, earlier: grip });
    } else {
      await this.#finish(step, landings, isDragged);
    }
  }

  async #stop() {
    const grip = this.#grip;
    if (grip?.step)
      await (grip.step.moves.length > 0 ? this.#finish(grip.step, grip.landings, true) : this.state.move(textOf(grip)));
  }

  /**
   * @param {Step} step
   * @param {string[]} landings
   * @param {boolean} hasArrived Whether the piece is seen on its last square already.
   */
  async #finish({ moves }, landings, hasArrived) {
    const move = moves.length > 1 ? await choosePromotion(this.state.session.kit, moves) : moves[0];
    if (!move || !this.#grip) return this.cancel();
    // The game records a chain by its first route, which need not be the one that the user took.
    const isOwnRoute = move.route.join("").endsWith(landings.join(""));
    const stepsShown = landings.length - (hasArrived || !isOwnRoute ? 0 : 1);
    this.sent = { move, stepsShown };
    const made = this.state.move(move.text);
    this.state.changed();
    await made;
    if (!this.sent) return;
    this.sent = null;
    this.state.changed();
  }
}
