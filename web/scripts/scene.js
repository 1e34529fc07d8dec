// What the board shows of a game: the position, its marks and arrows, and the squares open to a piece in hand.

import { spotOf } from "./move-input.js";
import { capitalised } from "./words.js";

/** @import { Mark, Scene } from "./board.js" */
/** @import { Kit } from "./kit.js" */
/** @import { Grip } from "./move-input.js" */
/** @import { State } from "./state.js" */
/** @import { Frame, Menace, Move } from "./types.js" */

/**
 * @param {State} state
 * @param {Grip | null} grip
 * @returns {Scene}
 */
export function gameScene({ session, hint, bestMoves }, grip) {
  const { frame, kit } = session;
  const { lastMove, hands, side, imitated } = frame;
  const board = session.isUnreadable ? {} : { ...frame.board };
  if (grip?.step) {
    for (const square of [grip.origin, ...grip.step.captured]) delete board[square];
    board[spotOf(grip)] = grip.piece;
  }
  const arrows = (hint ? [hint] : bestMoves).map((move, rank) => ({ move, style: rank === 0 ? "best" : "good" }));
  if (lastMove && lastMove.route.length > 2) arrows.push({ move: lastMove, style: "trail" });
  const marks = [...positionMarks(frame, kit), ...(grip ? gripMarks(grip) : [])];
  const lasting = marks.filter(({ name, square }) => name !== "doomed" || !grip?.step || square !== grip.origin);
  const held = grip && spotOf(grip);
  return { kit, board, hands, side, imitated, held, marks: lasting, arrows: grip?.step ? [] : arrows };
}

/**
 * The board as a move will leave it. The hands, and the marks of danger, come with the next position.
 * @param {State} state
 * @param {Move} move
 * @returns {Scene}
 */
export function sceneAfter({ session }, { piece, promotion, route, rookRoute, captured, drowned }) {
  const { frame, kit } = session;
  const board = { ...frame.board };
  const rook = rookRoute && board[rookRoute[0]];
  for (const square of [route[0], rookRoute?.[0], ...captured.map((victim) => victim.square)])
    delete board[square ?? ""];
  board[route.at(-1) ?? ""] = promotion ?? piece;
  if (rookRoute && rook) board[rookRoute[1]] = rook;
  for (const { square } of drowned) delete board[square];
  const marks = route.map((square) => ({ square, name: "moved", label: "last move" }));
  return { kit, board, hands: frame.hands, side: frame.side, imitated: frame.imitated, held: null, marks, arrows: [] };
}

/** @type {(menace: Menace | null) => Mark[]} */
const menaceMarks = (menace) =>
  (menace?.squares ?? []).map((square) => ({ square, name: "menace", label: "threatens the king" }));

/**
 * @param {Frame} frame
 * @param {Kit} kit
 * @returns {Mark[]}
 */
function positionMarks({ lastMove, endangered, doomed, board, menace }, kit) {
  const moved = new Set([...(lastMove?.route ?? []), ...(lastMove?.rookRoute ?? [])]);
  const gone = [...(lastMove?.captured ?? []), ...(lastMove?.drowned ?? [])].filter(({ square }) => !board[square]);
  return [
    ...[...moved].map((square) => ({ square, name: "moved", label: "last move" })),
    ...gone.map(({ square, piece }) => ({ square, name: "gone", label: `${kit.fullName(piece)} lost here` })),
    ...doomed.map((square) => ({ square, name: "doomed", label: "about to drown" })),
    ...(endangered ? [{ square: endangered, name: "endangered", label: "under attack" }] : []),
    ...menaceMarks(menace),
  ];
}

/**
 * @param {Grip} grip
 * @returns {Mark[]}
 */
function gripMarks(grip) {
  const targets = Object.entries(grip.steps).flatMap(([square, { moves, captured }]) => {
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
  const passed = (grip.step ? [grip.origin, ...grip.landings] : []).map((square) => ({ square, name: "passed" }));
  const isSinking = grip.step?.moves[0]?.drowned.some(({ square }) => square === spotOf(grip));
  const sinking = isSinking ? [{ square: spotOf(grip), name: "doomed", label: "drowns if it stops here" }] : [];
  return [...targets, ...passed, ...sinking, ...menaceMarks(grip.menace)];
}
