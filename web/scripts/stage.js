// The board, the players and their hands, as the game or the editor would have them.

import { Animator } from "./animation.js";
import { drawArrows } from "./arrows.js";
import { Board } from "./board.js";
import { pieceCard } from "./diagram.js";
import { control, fill, html, part, refill, say } from "./dom.js";
import { listenForGestures } from "./gestures.js";
import { pieceOf } from "./kit.js";
import { spotOf } from "./move-input.js";
import { capitalised, other } from "./words.js";

/** @import { Mark, Scene } from "./board.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Kit } from "./kit.js" */
/** @import { Grip, MoveInput } from "./move-input.js" */
/** @import { State } from "./state.js" */
/** @import { Frame, Side } from "./types.js" */

export class Stage {
  #board = new Board();
  animator = new Animator(this.#board);
  /** @type {{frame: Frame | null, kit: Kit | null, isFlipped: boolean}} */
  #shown = { frame: null, kit: null, isFlipped: false };
  /** The piece that was pointed at last. */
  #pointed = "";
  #card = "";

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
    control("to-card").addEventListener("click", () => part("card").scrollIntoView({ block: "nearest" }));
    listenForGestures(
      () => (state.mode === "edit" ? editor : input),
      (element) => {
        this.#pointed = element.querySelector("img")?.dataset.piece ?? this.#pointed;
        this.#drawCard(this.#scene());
      },
    );
  }

  #scene() {
    return this.state.mode === "edit" ? this.editor.scene : gameScene(this.state, this.input.grip);
  }

  #draw() {
    const { session, mode } = this.state;
    const [scene, { isFlipped }, before] = [this.#scene(), session.saved, this.#shown];
    const frame = mode === "edit" ? null : session.frame;
    this.#shown = { frame, kit: scene.kit, isFlipped };
    if (scene.kit !== before.kit) [this.#pointed, this.#card] = ["", ""];
    this.#board.draw(scene, isFlipped);
    drawArrows(scene.kit, isFlipped, scene.arrows);
    const near = isFlipped ? "black" : "white";
    this.#drawPlayer("near", near, scene);
    this.#drawPlayer("far", other(near), scene);
    this.#drawCard(scene);
    if (frame?.lastMove && before.frame === session.line[session.ply - 1]) {
      this.animator.perform(scene.kit, isFlipped, frame.lastMove, this.input.stepsShown);
    } else if (frame !== before.frame || isFlipped !== before.isFlipped || scene.held) {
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
    const name = part(`${seat}-name`);
    name.className = `name ${side} ${!isEditing && session.frame.side === side && !session.frame.ending ? "to-move" : ""}`;
    refill(name, isEditing ? capitalised(side) : session.playerName(side));

    const hand = part(`${seat}-hand`);
    const pieces = kit.guide.handKinds.map((kind) => pieceOf(kind, side)).filter((piece) => isEditing || hands[piece]);
    const buttons = pieces.map((piece) => {
      const [spot, count] = [`@${piece}`, hands[piece] ?? 0];
      const label = `${kit.fullName(piece)}, ${count} in hand`;
      const attributes = { type: "button", "data-spot": spot, "data-count": count, "aria-label": label };
      return html("button", { ...attributes, "aria-pressed": "false" }, kit.picture(piece));
    });
    hand.hidden = kit.guide.handKinds.length === 0;
    hand.setAttribute("aria-label", `${capitalised(side)}'s hand`);
    // A button that is replaced under a finger would end its drag.
    const content = JSON.stringify([side, pieces.map((piece) => [piece, hands[piece]])]);
    if (hand.dataset.content !== content) {
      const focused = [...hand.children].findIndex((child) => child === document.activeElement);
      hand.dataset.content = content;
      fill(hand, ...buttons);
      buttons[focused]?.focus();
    }
    for (const child of hand.children) child.ariaPressed = String(child.getAttribute("data-spot") === held);
  }

  /** @param {Scene} scene */
  #drawCard({ kit, imitated }) {
    const piece = this.#pointed;
    const model = piece.toUpperCase() === kit.guide.mimic ? imitated : null;
    if (this.#card === `${piece} ${model}`) return;
    this.#card = `${piece} ${model}`;
    say(control("to-card"), piece && `${capitalised(kit.name(piece))} ↓`);
    const invitation = html("p", { class: "quiet" }, "Point at a piece, or tap it, to see how it moves.");
    fill(part("card"), piece ? pieceCard(kit, piece, model) : invitation);
  }
}

/**
 * @param {State} state
 * @param {Grip | null} grip
 * @returns {Scene}
 */
function gameScene({ session, hint, bestMoves }, grip) {
  const { frame, kit } = session;
  const { lastMove, hands, imitated } = frame;
  const board = { ...frame.board };
  if (grip?.step) {
    for (const square of [grip.origin, ...grip.step.captured]) delete board[square];
    board[spotOf(grip)] = grip.piece;
  }
  const arrows = (hint ? [hint] : bestMoves).map((move, rank) => ({ move, style: rank === 0 ? "best" : "good" }));
  if (lastMove && lastMove.route.length > 2) arrows.push({ move: lastMove, style: "trail" });
  const marks = [...positionMarks(frame, kit), ...(grip ? targetMarks(grip) : [])];
  return { kit, board, hands, imitated, held: grip && spotOf(grip), marks, arrows: grip?.step ? [] : arrows };
}

/**
 * @param {Frame} frame
 * @param {Kit} kit
 * @returns {Mark[]}
 */
function positionMarks({ lastMove, endangered, doomed, board }, kit) {
  const moved = new Set([...(lastMove?.route ?? []), ...(lastMove?.rookRoute ?? [])]);
  const gone = [...(lastMove?.captured ?? []), ...(lastMove?.drowned ?? [])].filter(({ square }) => !board[square]);
  return [
    ...[...moved].map((square) => ({ square, name: "moved", label: "last move" })),
    ...gone.map(({ square, piece }) => ({ square, name: "gone", label: `${kit.fullName(piece)} lost here` })),
    ...doomed.map((square) => ({ square, name: "doomed", label: "about to drown" })),
    ...(endangered ? [{ square: endangered, name: "endangered", label: "under attack" }] : []),
  ];
}

/**
 * @param {Grip} grip
 * @returns {Mark[]}
 */
function targetMarks(grip) {
  const marks = Object.entries(grip.steps).flatMap(([square, { moves, captured }]) => {
    const [move] = moves;
    if (move?.kind === "pass") return [];
    const victims = captured.filter((victim) => victim !== square && !grip.step?.captured.includes(victim));
    const drowns = move?.drowned.some((drowned) => drowned.square === square);
    return [
      { square, name: "target", label: capitalised(move?.told ?? "capture, and step on") },
      ...victims.map((victim) => ({ square: victim, name: "prey" })),
      ...(drowns ? [{ square, name: "drowns" }] : []),
    ];
  });
  return [
    ...marks,
    ...(grip.step ? [grip.origin, ...grip.landings] : []).map((square) => ({ square, name: "passed" })),
  ];
}
