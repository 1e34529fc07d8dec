// The dialog that starts a game.

import { control, fill, find, html, part, pictureAddress, refill, say } from "./dom.js";
import { newGame } from "./storage.js";
import { other } from "./words.js";

/** @import { State } from "./state.js" */
/** @import { GameText, Side } from "./types.js" */

/** Each name holds up to this share of the top level. @type {[number, string][]} */
const LEVEL_NAMES = [
  [0.2, "learning the moves"],
  [0.45, "casual"],
  [0.7, "practised"],
  [0.99, "strong"],
  [1, "full strength"],
];

export class NewGameDialog {
  #dialog = find("new-game", HTMLDialogElement);
  #form = find("new-game-form", HTMLFormElement);
  #level = find("level", HTMLInputElement);
  /** The position to start from, if it is not the usual one. @type {GameText | null} */
  #start = null;

  /** @param {State} state */
  constructor(state) {
    this.state = state;
    const cards = state.catalogue.games.map(({ variant, title, goal, size, emblem }) =>
      html(
        "label",
        { class: "game-card" },
        html("input", { type: "radio", name: "variant", value: variant }),
        html("img", { src: pictureAddress(emblem), alt: "" }),
        html("span", {}, html("strong", {}, title), " ", html("small", {}, size)),
        html("small", {}, goal),
      ),
    );
    fill(part("game-cards"), ...cards);
    this.#level.max = String(state.catalogue.topLevel);
    part("game-cards").addEventListener("change", () => this.#drawOptions({}));
    this.#form.addEventListener("input", () => this.#drawLevel());
    this.#form.addEventListener("submit", () => this.#begin());
    for (const id of ["show-new-game", "play-again"]) control(id).addEventListener("click", () => this.show(null));
    control("play-from-here").addEventListener("click", () => {
      const { saved, frame } = state.session;
      this.show({ ...saved.game, fen: frame.fen, moves: [] });
    });
  }

  /** @param {GameText | null} start */
  show(start) {
    const { game, engine } = this.state.session.saved;
    this.#start = start;
    this.#choice("variant").value = (start ?? game).variant;
    if (engine) [this.#level.value, this.#choice("seat").value] = [String(engine.level), other(engine.side)];
    part("game-cards").hidden = start !== null;
    say(part("new-game-start"), start && "The game starts from the position on the board.");
    this.#drawOptions((start ?? game).rules);
    this.#drawLevel();
    this.#dialog.showModal();
  }

  /** @param {string} name */
  #choice(name) {
    return /** @type {RadioNodeList} */ (this.#form.elements.namedItem(name));
  }

  /** @param {Record<string, string>} rules */
  #drawOptions(rules) {
    const listing = this.state.catalogue.games.find(({ variant }) => variant === this.#choice("variant").value);
    const fields = (listing?.options ?? []).map(({ name, label, choices }) => {
      const options = choices.map(([value, text]) => html("option", { value, selected: rules[name] === value }, text));
      return html("label", { class: "field" }, html("span", {}, label), html("select", { name }, ...options));
    });
    fill(part("rule-options"), ...fields);
  }

  #drawLevel() {
    const share = this.#level.valueAsNumber / this.state.catalogue.topLevel;
    refill(part("level-name"), `Level ${this.#level.value}: ${LEVEL_NAMES.find(([most]) => share <= most)?.[1]}`);
    this.#level.disabled = this.#choice("seat").value === "both";
  }

  async #begin() {
    const selects = [...part("rule-options").querySelectorAll("select")];
    const rules = Object.fromEntries(selects.map(({ name, value }) => [name, value]));
    const game = { variant: this.#choice("variant").value, rules, fen: this.#start?.fen ?? null, moves: [] };
    const seat = /** @type {Side | "both"} */ (this.#choice("seat").value);
    const engine = seat === "both" ? null : { side: other(seat), level: this.#level.valueAsNumber };
    const player = (/** @type {Side} */ side) => (engine?.side === side ? `Menagerie level ${engine.level}` : "Human");
    /** @type {[string, string][]} */
    const tags = [
      ["Date", new Date().toISOString().slice(0, 10).replaceAll("-", ".")],
      ["White", player("white")],
      ["Black", player("black")],
    ];
    await this.state.open(newGame(game, { engine, tags, isFlipped: seat === "black" }), "play");
  }
}
