// The engine as a player, and as the giver of hints.

import { control } from "./dom.js";
import * as library from "./library.js";
import { Task, pause } from "./task.js";

/** @import { Animator } from "./animation.js" */
/** @import { State } from "./state.js" */
/** @import { Frame, Move } from "./types.js" */

/** A low level answers at once, which is too soon to tell its move from one's own. */
const BREATH_MILLISECONDS = 200;

/**
 * @param {State} state
 * @param {Animator} animator
 */
export function playForEngine(state, animator) {
  const task = new Task();
  state.onChange(() => {
    const { session } = state;
    task.keepTo(state.mode === "play" && session.isEnginesTurn ? session.frames : null, async (signal) => {
      const seen = animator.settled().then((hasMoved) => hasMoved && pause(BREATH_MILLISECONDS));
      const move = await choose(state, session.saved.engine?.level ?? 0, signal);
      await seen;
      if (!move || signal.aborted) return;
      await session.play(move.text);
      state.changed();
    });
  });
}

/** @param {State} state */
export function offerHints(state) {
  const [task, hint] = [new Task(), control("hint")];
  /** @type {Frame | null} */
  let askedAbout = null;
  hint.addEventListener("click", () => {
    askedAbout = state.session.frame;
    state.changed();
  });
  state.onChange(() => {
    hint.disabled = state.mode !== "play" || state.obstacle !== null;
    if (hint.disabled || askedAbout !== state.session.frame) askedAbout = null;
    hint.ariaBusy = String(askedAbout !== null && state.hint === null);
    task.keepTo(askedAbout, async (signal) => {
      const move = await choose(state, state.catalogue.topLevel, signal);
      if (signal.aborted) return;
      state.hint = move;
      state.changed();
    });
  });
}

/**
 * @param {State} state
 * @param {number} level
 * @param {AbortSignal} signal
 * @returns {Promise<Move | null>}
 */
async function choose(state, level, signal) {
  let move = null;
  await library.choose(state.session.saved.game, level, signal, (news) => {
    if (news.type === "choice") move = news.chosen;
    if (news.type === "trouble") state.tell(news.message);
  });
  return move;
}
