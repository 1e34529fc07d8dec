// Shows a move happening. The board already holds the new position: stand-ins act the move out above it.

import { html, part } from "./dom.js";

/** @import { Board } from "./board.js" */
/** @import { Kit } from "./kit.js" */
/** @import { Move } from "./types.js" */

const SLIDE_MILLISECONDS = 190;
const JUMP_MILLISECONDS = 300;
const FADE_MILLISECONDS = 160;
const SINK_MILLISECONDS = 800;

export class Animator {
  #layer = part("stand-ins");
  /** @type {Animation[]} */
  #running = [];

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  /** Resolves once nothing moves, and tells whether anything did. */
  async settled() {
    return (await Promise.allSettled(this.#running.map((animation) => animation.finished))).length > 0;
  }

  finish() {
    for (const animation of this.#running) animation.cancel();
    this.#running = [];
    this.#layer.replaceChildren();
  }

  /**
   * @param {Kit} kit
   * @param {boolean} isFlipped
   * @param {Move} move
   * @param {number} stepsShown How many of its steps the user has seen already, while making them.
   */
  perform(kit, isFlipped, move, stepsShown) {
    this.finish();
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const at = (/** @type {string} */ square) => {
      const [column, row] = kit.place(square, isFlipped);
      return { translate: `${column * 100}% ${row * 100}%` };
    };
    const route = move.route.slice(stepsShown);
    const isLeaping = move.route.length > 2 || move.kind === "pass";
    const stepTime = isLeaping ? JUMP_MILLISECONDS : SLIDE_MILLISECONDS;
    const steps = move.kind === "drop" ? 1 - stepsShown : route.length - 1;
    const travelTime = steps * stepTime;
    const end = move.route.at(-1) ?? "";

    move.captured.forEach(({ square, piece }, index) => {
      const step = Math.min(index + 1 - stepsShown, steps);
      const fading = [at(square), { ...at(square), opacity: 0, scale: 0.6 }];
      if (step > 0) this.#act(kit.picture(piece), fading, FADE_MILLISECONDS, (step - 0.4) * stepTime);
    });
    for (const { square, piece } of move.drowned) {
      const delay = travelTime;
      const standIn = this.#act(kit.picture(piece), [at(square), at(square)], SINK_MILLISECONDS, delay, square === end);
      const sinking = { translate: ["0 0", "0 90%"], rotate: ["0deg", "20deg"], opacity: [1, 0.3] };
      standIn.classList.add("sinking");
      this.#animate(standIn.firstElementChild, sinking, { duration: SINK_MILLISECONDS, delay, easing: "ease-in" });
    }
    if (steps > 0) {
      const path = route.map((square) => ({ ...at(square), easing: "ease-in-out" }));
      const keyframes = move.kind === "drop" ? [{ ...at(end), scale: 1.8, opacity: 0.2 }, at(end)] : path;
      const mover = this.#travel(kit.picture(move.piece), keyframes, end, travelTime);
      if (isLeaping)
        this.#animate(mover.firstElementChild, { scale: [1, 1.3, 1] }, { duration: stepTime, iterations: steps });
    }
    const rook = move.rookRoute && this.board.cell(move.rookRoute[1])?.querySelector(".piece");
    if (move.rookRoute && rook)
      this.#travel(rook.cloneNode(), move.rookRoute.map(at), move.rookRoute[1], JUMP_MILLISECONDS);
    if (move.promotion) {
      const timing = { duration: JUMP_MILLISECONDS, delay: travelTime };
      this.#animate(this.board.cell(end)?.firstElementChild, { scale: [1, 1.45, 1] }, timing);
    }
  }

  /**
   * Moves a stand-in, and hides the real piece until it arrives.
   * @param {Node} picture
   * @param {Keyframe[]} keyframes
   * @param {string} end
   * @param {number} duration
   */
  #travel(picture, keyframes, end, duration) {
    for (const real of this.board.cell(end)?.children ?? []) this.#animate(real, { opacity: [0, 0] }, { duration });
    return this.#act(picture, keyframes, duration, 0);
  }

  /**
   * A stand-in is seen only while its animation holds.
   * @param {Node} picture
   * @param {Keyframe[]} keyframes
   * @param {number} duration
   * @param {number} delay
   * @param {boolean} entersLate Whether it is out of sight during the delay.
   */
  #act(picture, keyframes, duration, delay, entersLate = false) {
    const standIn = html("div", { class: "stand-in" }, picture);
    this.#layer.append(standIn);
    const seen = keyframes.map((keyframe) => ({ opacity: 1, ...keyframe }));
    this.#animate(standIn, seen, { duration, delay, fill: entersLate ? "none" : "backwards" });
    return standIn;
  }

  /**
   * @param {Element | null | undefined} element
   * @param {Keyframe[] | PropertyIndexedKeyframes} keyframes
   * @param {KeyframeAnimationOptions} timing
   */
  #animate(element, keyframes, timing) {
    if (element) this.#running.push(element.animate(keyframes, timing));
  }
}
