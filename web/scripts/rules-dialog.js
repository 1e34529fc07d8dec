// A game's short guide.

import { pieceCard } from "./diagram.js";
import { control, fill, find, html, part } from "./dom.js";
import { capitalised } from "./words.js";

/** @import { Kit } from "./kit.js" */

/** @param {() => Kit} currentKit */
export function offerRules(currentKit) {
  const show = () => {
    const kit = currentKit();
    const { title, overview, source, topics, typedMoves, pieces } = kit.guide;
    fill(part("rules-title"), `How to play ${title}`);
    fill(
      part("rules-text"),
      html("ul", {}, ...overview.map((paragraph) => html("li", {}, paragraph))),
      html("h3", {}, "The pieces"),
      html("div", { class: "piece-cards" }, ...pieces.map(({ kind }) => pieceCard(kit, kind))),
      html("h3", {}, "The finer points"),
      ...topics.map(([name, text]) => html("p", {}, html("strong", {}, `${capitalised(name)}. `), text)),
      html("h3", {}, "Typing a move"),
      html("p", {}, "Type the square that a piece leaves, and then the square that it goes to."),
      ...typedMoves.map(([example, meaning]) => html("p", {}, html("code", {}, example), ` ${meaning}`)),
      html("p", { class: "quiet" }, source),
    );
    find("rules", HTMLDialogElement).showModal();
    find("rules", HTMLDialogElement).scrollTop = 0;
  };
  for (const id of ["show-rules", "learn-more"]) control(id).addEventListener("click", show);
}
