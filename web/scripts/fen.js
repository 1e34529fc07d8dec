// Spells the editor's board as FEN. Reading one, and judging it, are the library's work.

import { squareAt } from "./kit.js";

/** @import { Frame, Guide } from "./types.js" */

/** @typedef {Pick<Frame, "board" | "hands" | "side" | "imitated"> & {castling: string}} Draft */

/**
 * @param {Guide} guide
 * @param {Draft} draft
 */
export function writeFen({ files, ranks, handKinds, mimic }, { board, hands, side, castling, imitated }) {
  const rows = Array.from({ length: ranks }, (_, down) => {
    const row = Array.from({ length: files }, (_square, file) => board[squareAt(file, ranks - 1 - down)] ?? " ");
    return row.join("").replace(/ +/g, (gap) => String(gap.length));
  });
  const held = Object.entries(hands).map(([piece, count]) => piece.repeat(count));
  const placement = rows.join("/") + (handKinds.length > 0 ? `[${held.join("")}]` : "");
  return [placement, side.charAt(0), castling || "-", "-", 0, 1, ...(mimic ? [imitated ?? "-"] : [])].join(" ");
}
