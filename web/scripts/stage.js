// The board, the players and their hands, as the game or the editor would have them.

import { Animator } from "./animation.js";
import { drawArrows } from "./arrows.js";
import { Board } from "./board.js";
import { Card } from "./card.js";
import { fill, html, part, refill, rove, update } from "./dom.js";
import { listenForGestures } from "./gestures.js";
import { pieceOf } from "./kit.js";
import { gameScene, sceneAfter } from "./scene.js";
import { capitalised, other } from "./words.js";

/** @import { Scene } from "./board.js" */
/** @import { Editor } from "./editor.js" */
/** @import { MoveInput, Sent } from "./move-input.js" */
/** @import { State } from "./state.js" */
/** @import { Frame, Side } from "./types.js" */

const SIDEWAYS = { ArrowLeft: -1, ArrowRight: 1 };

export class Stage {
  #board = new Board();
  #card = new Card();
  animator = new Animator(this.#board);
  /** @type {{frame: Frame | null, isFlipped: boolean, held: string | null, sent: Sent | null}} */
  #shown = { frame: null, isFlipped: false, held: null, sent: null };
  #chooseTabStop = { near: rove(part("near-hand"), SIDEWAYS), far: rove(part("far-hand"), SIDEWAYS) };

  /**
   * @param {State} state
   * @param {MoveInput} input
   * @param {Editor} editor
   */
  constructor(state, input, editor) {
    this.state = state;
    this.input = input;
    this.editor = editor;
    state.onChange(() => this.#draw());
    listenForGestures(
      () => (state.mode === "edit" ? editor : input),
      (element) => {
        // On the way to a capture it is the mover that matters, and not its victim.
        const isVictim = element.classList.contains("target");
        if (!isVictim) this.#drawCard(this.#scene(), element.querySelector("img")?.dataset.piece);
      },
    );
  }

  #scene() {
    const { state, input } = this;
    if (state.mode === "edit") return this.editor.scene;
    return input.sent ? sceneAfter(state, input.sent.move) : gameScene(state, input.grip);
  }

  #draw() {
    const { session, mode } = this.state;
    const { isFlipped } = session.saved;
    const scene = this.#scene();
    const before = this.#shown;
    const frame = mode === "edit" ? null : session.frame;
    const { sent } = this.input;
    this.#shown = { frame, isFlipped, held: scene.held, sent };
    this.#board.draw(scene, isFlipped);
    drawArrows(scene.kit, isFlipped, scene.arrows);
    const near = isFlipped ? "black" : "white";
    this.#drawPlayer("near", near, scene);
    this.#drawPlayer("far", other(near), scene);
    this.#drawCard(scene, scene.held === before.held ? undefined : this.input.grip?.piece);
    if (sent && sent !== before.sent) {
      this.animator.perform(scene.kit, isFlipped, sent.move, sent.stepsShown);
    } else if (frame?.lastMove && before.frame === session.node.parent?.frame) {
      if (frame.lastMove.text !== before.sent?.move.text)
        this.animator.perform(scene.kit, isFlipped, frame.lastMove, 0);
    } else if (frame !== before.frame || isFlipped !== before.isFlipped || scene.held || sent !== before.sent) {
      this.animator.finish();
    }
  }

  /**
   * @param {"near" | "far"} seat
   * @param {Side} side
   * @param {Scene} scene
   */
  #drawPlayer(seat, side, { kit, hands, held }) {
    const { session, mode } = this.state;
    const isEditing = mode === "edit";
    const isOver = session.isAtEnd ? session.ending : session.frame.ending;
    const name = part(`${seat}-name`);
    update(name, "class", `name ${side} ${!isEditing && session.frame.side === side && !isOver ? "to-move" : ""}`);
    refill(name, isEditing ? capitalised(side) : session.playerName(side));

    const hand = part(`${seat}-hand`);
    const pieces = kit.guide.handKinds.map((kind) => pieceOf(kind, side)).filter((piece) => isEditing || hands[piece]);
    hand.hidden = kit.guide.handKinds.length === 0;
    update(hand, "aria-label", `${capitalised(side)}'s hand`);
    // A button that is replaced under a finger would end its drag, so only its count changes.
    if (hand.dataset.content !== pieces.join()) {
      const focused = [...hand.children].findIndex((child) => child === document.activeElement);
      const buttons = pieces.map((piece) =>
        html("button", { type: "button", "data-spot": `@${piece}` }, kit.picture(piece)),
      );
      hand.dataset.content = pieces.join();
      fill(hand, ...buttons);
      buttons[focused]?.focus();
      this.#chooseTabStop[seat]();
    }
    for (const [index, button] of [...hand.children].entries()) {
      const piece = pieces[index] ?? "";
      const count = hands[piece] ?? 0;
      update(button, "data-count", String(count));
      update(button, "aria-label", `${kit.fullName(piece)}, ${count} in hand`);
      update(button, "aria-pressed", String(`@${piece}` === held));
    }
  }

  /**
   * @param {Scene} scene
   * @param {string | undefined} pointed
   */
  #drawCard(scene, pointed) {
    const { session, mode } = this.state;
    this.#card.draw(scene, pointed, mode === "play" && session.saved.engine?.side === other(scene.side));
  }
}
