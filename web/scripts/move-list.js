// The moves of the game in words, with the side line and the review's marks.

import { button, fill, html, part } from "./dom.js";
import { ownerOf } from "./kit.js";
import { capitalised, listed } from "./words.js";

/** @import { Kit } from "./kit.js" */
/** @import { State } from "./state.js" */
/** @import { Frame, Move } from "./types.js" */

export class MoveList {
  #list = part("moves");
  /** @type {WeakMap<Frame, HTMLElement>} */
  #rows = new WeakMap();
  /** What the list was last built from. @type {unknown[]} */
  #sources = [];
  /** @type {HTMLElement | undefined} */
  #current;

  /** @param {State} state */
  constructor(state) {
    this.state = state;
    state.onChange(() => this.#draw());
  }

  #draw() {
    const { session, mode, reviews } = this.state;
    const sources = [session.frames, session.sideFrames, mode];
    const isStale = sources.some((source, index) => source !== this.#sources[index]);
    if (isStale) this.#build();
    this.#sources = sources;
    for (const frame of session.frames) {
      const [fault, row] = [reviews.get(frame)?.fault, this.#rows.get(frame)];
      if (fault && row && !row.querySelector(".fault")) {
        row.querySelector(".route")?.after(html("b", { class: `fault ${fault[0]}`, title: fault[0] }, fault[1]));
      }
    }
    const current = this.#rows.get(session.frame);
    if (current === this.#current && !isStale) return;
    this.#current?.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "step");
    this.#current = current;
    // scrollIntoView would move the whole page on a phone.
    requestAnimationFrame(() => {
      const middle = current ? current.offsetTop + current.offsetHeight / 2 : 0;
      this.#list.scrollTop = middle - this.#list.clientHeight / 2;
    });
  }

  #build() {
    const { session, mode } = this.state;
    const rows = this.#rowsOf(session.frames, 0, false);
    const { sideLine } = session.saved;
    if (sideLine && mode === "analyse") {
      const drop = () => {
        session.dropSideLine();
        this.state.changed();
      };
      const heading = html("header", {}, "Side line", button({ class: "link" }, drop, "Remove"));
      const tried = this.#rowsOf(session.sideFrames, sideLine.from, true);
      rows.splice(sideLine.from + 1, 0, html("div", { class: "side-line" }, heading, ...tried));
    }
    fill(this.#list, ...rows, rows.length === 0 && html("p", { class: "quiet" }, "The moves will be listed here."));
  }

  /**
   * @param {Frame[]} frames
   * @param {number} from
   * @param {boolean} isSideLine
   */
  #rowsOf(frames, from, isSideLine) {
    const { kit, saved } = this.state.session;
    return frames.flatMap((frame, ply) => {
      const move = frame.lastMove;
      if (!move || ply <= from) return [];
      const number = frames[ply - 1]?.moveNumber;
      const comment = !isSideLine && saved.comments[ply];
      const row =
        this.#rows.get(frame) ??
        button(
          { class: "move", "data-move": move.text, title: capitalised(move.told) },
          () => this.state.goTo(ply, isSideLine),
          html(
            "span",
            { class: "number" },
            ownerOf(move.piece) === "white" ? `${number}.` : ply === from + 1 ? `${number}…` : "",
          ),
          kit.picture(move.piece),
          html(
            "span",
            { class: "words" },
            html("span", { class: "route" }, `${capitalised(kit.name(move.piece))} ${route(move)}`),
            " ",
            html("small", {}, effects(kit, move)),
            comment && html("q", {}, comment),
          ),
        );
      this.#rows.set(frame, row);
      return [row];
    });
  }
}

/** @param {Move} move */
function route(move) {
  if (move.kind === "drop") return `dropped on ${move.route[0]}`;
  return move.kind === "pass" ? `${move.route[0]} passes` : move.route.join("–");
}

/**
 * @param {Kit} kit
 * @param {Move} move
 */
function effects(kit, { kind, captured, promotion, drowned }) {
  const taken = listed(captured.map(({ piece }) => kit.name(piece)));
  const parts = [
    kind === "castling" && "castles",
    taken && `takes ${taken}${kind === "en-passant" ? " en passant" : ""}`,
    promotion && `becomes ${kit.name(promotion)}`,
    ...drowned.map(({ square, piece }) => `${kit.name(piece)} drowns on ${square}`),
  ];
  return parts.filter(Boolean).join("; ");
}
