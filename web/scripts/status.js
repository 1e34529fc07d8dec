// Words beside the board: whose turn it is, what must not be overlooked, and what a piece in mid-move may do.

import { control, html, part, refill, say } from "./dom.js";
import { capitalised, listed, other, sentence } from "./words.js";

/** @import { Kit } from "./kit.js" */
/** @import { Grip, MoveInput } from "./move-input.js" */
/** @import { State } from "./state.js" */

/**
 * @param {State} state
 * @param {MoveInput} input
 */
export function showStatus(state, input) {
  control("stop-here").addEventListener("click", () => input.stop());
  control("pass").addEventListener("click", () => input.pass());
  control("cancel-move").addEventListener("click", () => input.cancel());
  control("to-last-move").addEventListener("click", () => state.goTo(Infinity, false));
  state.onChange(() => {
    const { session, mode, notice } = state;
    const { grip } = input;
    const isOver = mode === "play" && session.frame === session.lastFrame && session.ending !== null;
    say(part("headline"), headline(state));
    part("headline").classList.toggle("thinking", mode === "play" && session.isEnginesTurn);
    refill(part("remarks"), ...remarks(state, grip).map(([style, text]) => html("p", { class: style }, text)));
    say(part("notice"), notice);
    control("stop-here").hidden = !grip?.step?.moves.length;
    control("cancel-move").hidden = !grip?.step;
    control("pass").hidden = !grip || grip.step !== null || !(grip.origin in grip.steps);
    control("to-last-move").hidden = mode !== "play" || session.frame === session.lastFrame;
    control("play-again").hidden = !isOver;
    control("review-game").hidden = !isOver || session.frames.length === 1;
    part("away").hidden = state.isReachable;
    part("unsaved").hidden = state.isSaving;
  });
}

/** @param {State} state */
function headline({ session, mode }) {
  const { frame, saved } = session;
  const ending = frame === session.lastFrame ? session.ending : frame.ending;
  if (ending) return `${ending.text} · ${ending.result.replaceAll("1/2", "½").replace("-", "–")}`;
  if (mode === "play" && saved.engine && frame === session.lastFrame) {
    return session.isEnginesTurn ? "Menagerie is thinking" : "Your move";
  }
  return `${capitalised(frame.side)} to move`;
}

/**
 * @param {State} state
 * @param {Grip | null} grip
 * @returns {[style: string, text: string][]}
 */
function remarks({ session, mode, hint }, grip) {
  const { frame, kit, saved } = session;
  const isYours = mode === "play" && saved.engine && saved.engine.side !== frame.side;
  const owner = isYours ? "Your" : `${capitalised(frame.side)}'s`;
  const isLive = !frame.ending && !(frame === session.lastFrame && session.ending);
  const drowning = (/** @type {string} */ square) =>
    `${owner} ${kit.name(frame.board[square] ?? "")} on ${square} will drown unless it leaves the river now.`;
  const peril = grip && drowningAhead(kit, grip);
  const told = frame.lastMove ? sentence(`${capitalised(other(frame.side))}: ${frame.lastMove.told}`) : null;
  /** @type {[string, string | null | false | undefined][]} */
  const all = [
    ["danger", isLive && frame.endangered && `${owner} ${kit.guide.danger}!`],
    ["water", peril || (isLive && frame.doomed.map(drowning).join(" "))],
    ["advice", grip && prompt(kit, grip)],
    ["advice", hint && sentence(`Try ${hint.told}`)],
    ["quiet", !grip?.step && (told ?? (isLive && !grip && "Choose a piece to see where it can go."))],
    ["quiet", frame.imitation],
  ];
  return all.flatMap(([style, text]) => (text ? [[style, text]] : []));
}

/**
 * @param {Kit} kit
 * @param {Grip} grip
 */
function prompt(kit, { piece, origin, step, steps }) {
  const name = kit.name(piece);
  if (!step) return Object.keys(steps).length === 0 ? `This ${name} has no legal move.` : null;
  const home = origin in steps ? `, which may be ${origin} again` : "";
  return `The ${name} can go on. Choose its next square${home}${step.moves.length > 0 ? ", or stop here" : ""}.`;
}

/**
 * @param {Kit} kit
 * @param {Grip} grip
 */
function drowningAhead(kit, { piece, steps }) {
  const moves = Object.values(steps).flatMap((step) => step.moves);
  const fatal = moves.filter(({ route, drowned }) => drowned.some(({ square }) => square === route.at(-1)));
  const left = moves[0]?.drowned.filter(({ square }) => square !== moves[0]?.route.at(-1)) ?? [];
  const names = left.map((lost) => `the ${kit.name(lost.piece)} on ${lost.square}`);
  return [
    names.length > 0 && `If you move this ${kit.name(piece)}, ${listed(names)} will drown.`,
    fatal.length > 0 &&
      `This ${kit.name(piece)} will drown on ${listed(fatal.map(({ route }) => route.at(-1) ?? ""))}: it must leave the river.`,
  ]
    .filter(Boolean)
    .join(" ");
}
