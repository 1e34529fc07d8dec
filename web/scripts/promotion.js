// The question of what a piece is to become.

import { diagram } from "./diagram.js";
import { button, fill, find, html, part } from "./dom.js";

/** @import { Kit } from "./kit.js" */
/** @import { Move } from "./types.js" */

/**
 * @param {Kit} kit
 * @param {Move[]} moves They differ only in their promotion.
 * @returns {Promise<Move | undefined>} Nothing if the user backs out.
 */
export function choosePromotion(kit, moves) {
  const dialog = find("promotion", HTMLDialogElement);
  const promotionsFirst = moves.toSorted((a, b) => Number(!a.promotion) - Number(!b.promotion));
  const choices = promotionsFirst.map((move, index) => {
    const piece = move.promotion ?? move.piece;
    const label = html(
      "strong",
      {},
      `${move.promotion ? "Promote to" : "Stay a"} ${kit.name(piece)}`.replace(/ a (?=[aeiou])/, " an "),
    );
    const attributes = { class: "choice", value: move.text, autofocus: index === 0 };
    return button(attributes, () => dialog.close(move.text), kit.picture(piece), label, diagram(kit, piece));
  });
  fill(part("promotion-choices"), ...choices);
  dialog.returnValue = "";
  dialog.showModal();
  // The finger that asked the question is still down, and must not answer it by lifting.
  const pressed = new AbortController();
  dialog.addEventListener("pointerdown", () => pressed.abort(), { signal: pressed.signal });
  dialog.addEventListener("click", (event) => event.detail > 0 && event.stopPropagation(), {
    capture: true,
    signal: pressed.signal,
  });
  return new Promise((resolve) => {
    const answer = () => {
      pressed.abort();
      resolve(moves.find((move) => move.text === dialog.returnValue));
    };
    dialog.addEventListener("close", answer, { once: true });
  });
}
