// Gives the position as FEN and the game as PGN.

import { control, fill, find, html, part } from "./dom.js";

/** @import { State } from "./state.js" */

/** @param {State} state */
export function offerExport(state) {
  const [fen, pgn] = [find("export-fen", HTMLInputElement), find("export-pgn", HTMLTextAreaElement)];
  control("show-export").addEventListener("click", async () => {
    const { session } = state;
    const reviewed = session.isOnSideLine ? undefined : state.reviewedPgn.get(session.frames);
    fen.value = state.mode === "edit" ? find("editor-fen", HTMLInputElement).value : session.frame.fen;
    pgn.value = reviewed ?? (await session.pgn(session.isOnSideLine));
    fill(
      part("export-subject"),
      session.isOnSideLine ? "The side line" : reviewed ? "The game with its review" : "The game",
    );
    for (const id of ["copy-fen", "copy-pgn"]) fill(control(id), "Copy");
    find("export", HTMLDialogElement).showModal();
  });
  for (const [id, field] of /** @type {const} */ ([
    ["copy-fen", fen],
    ["copy-pgn", pgn],
  ])) {
    control(id).addEventListener("click", async () => {
      field.select();
      await navigator.clipboard.writeText(field.value);
      fill(control(id), "Copied");
    });
  }
  control("download-pgn").addEventListener("click", () => {
    const href = URL.createObjectURL(new Blob([pgn.value], { type: "application/x-chess-pgn" }));
    html("a", { href, download: `${state.session.saved.game.variant}.pgn` }).click();
    URL.revokeObjectURL(href);
  });
}
