// The position editor. It lets anything be set up, and the library says whether that can be played.

import { control, fill, find, html, part, say } from "./dom.js";
import { writeFen } from "./fen.js";
import { Kit, pieceOf } from "./kit.js";
import * as library from "./library.js";
import { newGame } from "./storage.js";
import { capitalised, sentence } from "./words.js";

/** @import { Scene } from "./board.js" */
/** @import { Draft } from "./fen.js" */
/** @import { NewGameDialog } from "./new-game.js" */
/** @import { State } from "./state.js" */
/** @import { Frame, GameText, Side } from "./types.js" */

const ERASER = "=-";

export class Editor {
  #fen = find("editor-fen", HTMLInputElement);
  #variant = find("editor-variant", HTMLSelectElement);
  #side = find("editor-side", HTMLSelectElement);
  #imitated = find("editor-imitated", HTMLSelectElement);
  /** @type {Draft} */
  #draft = { board: {}, hands: {}, side: "white", castling: "", imitated: null };
  /** @type {Record<string, string>} */
  #rules = {};
  /** The spot of the palette or the board that is picked up. @type {string | null} */
  #held = null;
  #wasHeld = false;
  #isOpen = false;
  /** The position, once the library has accepted it. @type {GameText | null} */
  #accepted = null;

  /**
   * @param {State} state
   * @param {NewGameDialog} newGameDialog
   */
  constructor(state, newGameDialog) {
    this.state = state;
    this.kit = state.session.kit;
    fill(
      this.#variant,
      ...state.catalogue.games.map(({ variant, title }) => html("option", { value: variant }, title)),
    );
    this.#variant.addEventListener("change", () => this.#reset(this.#variant.value));
    this.#fen.addEventListener("input", () => this.#check(true));
    part("editor-fields").addEventListener("change", () => {
      const rights = [...part("editor-castling").querySelectorAll("input")].filter((box) => box.checked);
      this.#draft.castling = rights.map((box) => box.value).join("");
      this.#draft.side = /** @type {Side} */ (this.#side.value);
      this.#draft.imitated = this.#imitated.value || null;
      this.#edited();
    });
    control("editor-reset").addEventListener("click", () => this.#reset(this.kit.guide.variant));
    control("editor-clear").addEventListener("click", () => {
      this.#draft = { board: {}, hands: {}, side: this.#draft.side, castling: "", imitated: null };
      this.#edited();
    });
    control("editor-analyse").addEventListener("click", () => {
      const { isFlipped } = state.session.saved;
      if (this.#accepted) void state.open(newGame(this.#accepted, { isFlipped }), "analyse");
    });
    control("editor-play").addEventListener("click", () => this.#accepted && newGameDialog.show(this.#accepted));
    state.onChange(() => {
      const isOpening = state.mode === "edit" && !this.#isOpen;
      this.#isOpen = state.mode === "edit";
      if (isOpening) {
        const { kit, frame, saved } = state.session;
        this.#rules = saved.game.rules;
        this.#load(kit, frame);
        this.#fen.value = frame.fen;
        void this.#check(false);
      }
      if (this.#isOpen) this.#draw();
    });
  }

  /** @returns {Scene} */
  get scene() {
    const { board, hands, imitated } = this.#draft;
    return { kit: this.kit, board, hands, imitated, held: this.#held, marks: [], arrows: [] };
  }

  /** @param {string} spot */
  draggable(spot) {
    const isPainting = this.#held?.startsWith("=") && !spot.startsWith("=");
    const piece = this.#pieceOn(spot);
    return piece && !isPainting ? this.kit.picture(piece) : null;
  }

  /** @param {string} spot */
  press(spot) {
    const held = this.#held;
    this.#wasHeld = held === spot;
    if (spot.startsWith("@")) {
      const piece = spot.slice(1);
      this.#draft.hands[piece] = Math.max(0, (this.#draft.hands[piece] ?? 0) + (held === ERASER ? -1 : 1));
      this.#edited();
    } else if (held && held !== spot && !spot.startsWith("=")) {
      this.#put(held, spot);
    } else {
      this.#held = spot === ERASER || this.#pieceOn(spot) ? spot : null;
      this.state.changed();
    }
  }

  tap() {
    if (!this.#wasHeld) return;
    this.#held = null;
    this.state.changed();
  }

  /**
   * @param {string} from
   * @param {string | null} to
   */
  drop(from, to) {
    // The press that began this drag may have been the second half of a move by two clicks.
    if (this.#held !== from) return;
    this.#held = null;
    const piece = this.#pieceOn(from);
    delete this.#draft.board[from];
    if (piece && to && to in this.kit.guide.terrain) this.#draft.board[to] = piece;
    this.#edited();
  }

  /** @param {string} spot */
  #pieceOn(spot) {
    return spot.startsWith("=") && spot !== ERASER ? spot.slice(1) : this.#draft.board[spot];
  }

  /**
   * A piece of the palette stays picked up, and takes away its own like.
   * @param {string} from
   * @param {string} to
   */
  #put(from, to) {
    const [{ board }, piece, isBrush] = [this.#draft, this.#pieceOn(from), from.startsWith("=")];
    if (!piece || (isBrush && board[to] === piece)) delete board[to];
    else board[to] = piece;
    delete board[from];
    if (!isBrush) this.#held = null;
    this.#edited();
  }

  #edited() {
    this.#fen.value = writeFen(this.kit.guide, this.#draft);
    this.state.changed();
    void this.#check(false);
  }

  /** @param {string} variant */
  async #reset(variant) {
    if (variant !== this.kit.guide.variant) this.#rules = {};
    const [start] = await library.frames({ variant, rules: this.#rules, fen: null, moves: [] });
    this.#fen.value = start.fen;
    await this.#check(true);
  }

  /**
   * Asks about the FEN in its field.
   * @param {boolean} isTyped Whether the board is to follow the FEN.
   */
  async #check(isTyped) {
    const [fen, rules] = [this.#fen.value, this.#rules];
    this.#accept(null);
    try {
      const { variant, frame, notes } = await library.readFen(this.kit.guide.variant, rules, fen);
      const kit = await Kit.of(variant, rules);
      if (fen !== this.#fen.value) return;
      if (isTyped) this.#load(kit, frame);
      this.#accept({ variant, rules, fen: frame.fen, moves: [] });
      say(part("editor-problem"), [...notes, frame.ending?.text ?? []].flat().map(sentence).join(" "));
      this.state.changed();
    } catch (error) {
      if (!(error instanceof library.Refusal)) throw error;
      if (fen === this.#fen.value) say(part("editor-problem"), sentence(error.message));
    }
  }

  /** @param {GameText | null} game */
  #accept(game) {
    this.#accepted = game;
    control("editor-analyse").disabled = control("editor-play").disabled = game === null;
  }

  /**
   * @param {Kit} kit
   * @param {Frame} frame
   */
  #load(kit, { board, hands, side, imitated, fen }) {
    const { guide } = kit;
    [this.kit, this.#held] = [kit, null];
    this.#draft = {
      board: { ...board },
      hands: { ...hands },
      side,
      imitated,
      castling: fen.split(" ")[2]?.replace("-", "") ?? "",
    };
    const tool = (/** @type {string} */ spot, /** @type {string} */ label, /** @type {Node | string} */ face) =>
      html("button", { type: "button", "data-spot": spot, "aria-label": label, title: capitalised(label) }, face);
    const row = (/** @type {Side} */ owner) => {
      const pieces = guide.pieces.map(({ kind }) => pieceOf(kind, owner));
      const tools = pieces.map((piece) => tool(`=${piece}`, kit.fullName(piece), kit.picture(piece)));
      return html("div", {}, ...tools, tool(ERASER, "eraser", "✕"));
    };
    fill(part("palette"), row("white"), row("black"));
    const rights = guide.castling.map((letter) => {
      const label = `${letter === letter.toUpperCase() ? "White" : "Black"}, ${letter.toUpperCase() === "K" ? "king" : "queen"}side`;
      return html("label", {}, html("input", { type: "checkbox", value: letter }), label);
    });
    fill(part("editor-castling"), html("legend", {}, "May castle"), ...rights);
    const models = guide.pieces.filter(({ kind }) => kind !== guide.mimic);
    const options = models.map(({ kind, name }) => html("option", { value: kind }, `${name} (${kind})`));
    fill(this.#imitated, html("option", { value: "" }, "nothing"), ...options);
    part("editor-castling").hidden = rights.length === 0;
    part("editor-imitation").hidden = guide.mimic === null;
    part("editor-hands-help").hidden = guide.handKinds.length === 0;
  }

  #draw() {
    this.#variant.value = this.kit.guide.variant;
    this.#side.value = this.#draft.side;
    this.#imitated.value = this.#draft.imitated ?? "";
    for (const box of part("editor-castling").querySelectorAll("input"))
      box.checked = this.#draft.castling.includes(box.value);
    for (const tool of part("palette").querySelectorAll("button"))
      tool.ariaPressed = String(tool.dataset.spot === this.#held);
  }
}
