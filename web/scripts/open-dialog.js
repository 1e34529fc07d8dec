// Opens a saved game, a FEN or a PGN file, and steps through the games of a file.

import { button, control, fill, find, html, part, say } from "./dom.js";
import * as library from "./library.js";
import * as storage from "./storage.js";
import { counted, sentence } from "./words.js";

/** @import { State } from "./state.js" */
/** @import { PgnEntry } from "./types.js" */

/** @type {Record<string, string>} */
const RESULTS = { "1-0": "White wins", "0-1": "Black wins", "1/2-1/2": "Draw" };

/** @type {(tags: [string, string][]) => string} */
const pairing = (tags) =>
  ["white", "black"].map((side) => tags.find(([name]) => name.toLowerCase() === side)?.[1] ?? "?").join(" – ");

export class OpenDialog {
  #dialog = find("open", HTMLDialogElement);
  #chooser = find("file-games", HTMLSelectElement);
  /** The games of the last file. @type {PgnEntry[]} */
  #entries = [];
  /** The one of them that was opened last. @type {storage.SavedGame | null} */
  #opened = null;

  /** @param {State} state */
  constructor(state) {
    this.state = state;
    const [picker, pasted] = [find("open-file", HTMLInputElement), find("open-text", HTMLTextAreaElement)];
    control("show-open").addEventListener("click", () => {
      say(part("open-problem"), null);
      this.#drawSaved();
      this.#dialog.showModal();
    });
    control("choose-file").addEventListener("click", () => picker.click());
    picker.addEventListener("change", async () => {
      const file = picker.files?.[0];
      if (file) await this.#attempt(() => this.#readPgn(file));
      picker.value = "";
    });
    control("open-pasted").addEventListener("click", () => {
      const text = pasted.value.trim();
      const isFen = /^[^\s[]*\/[^\n]*$/.test(text);
      return this.#attempt(() => (isFen ? this.#readFen(text) : this.#readPgn(new Blob([text]))));
    });
    this.#chooser.addEventListener("change", () => this.#openEntry(this.#chooser.selectedIndex));
    control("previous-game").addEventListener("click", () => this.#openEntry(this.#chooser.selectedIndex - 1));
    control("next-game").addEventListener("click", () => this.#openEntry(this.#chooser.selectedIndex + 1));
    state.onChange(() => {
      part("file").hidden = this.#entries.length < 2 || state.session.saved !== this.#opened;
    });
  }

  /** @param {() => Promise<void>} open */
  async #attempt(open) {
    try {
      await open();
      this.#dialog.close();
      find("open-text", HTMLTextAreaElement).value = "";
    } catch (error) {
      if (!(error instanceof library.Refusal)) throw error;
      say(part("open-problem"), sentence(error.message));
    }
  }

  /** @param {string} text */
  async #readFen(text) {
    const { variant: current, rules } = this.state.session.saved.game;
    const { variant, frame, notes } = await library.readFen(current, rules, text);
    await this.state.open(storage.newGame({ variant, rules, fen: frame.fen, moves: [] }), "analyse");
    this.state.tell(notes.map(sentence).join(" "));
  }

  /** @param {Blob} file */
  async #readPgn(file) {
    const entries = await library.readPgn(file);
    const errors = entries.flatMap((entry) => ("error" in entry ? [entry.error] : []));
    if (errors.length === entries.length) throw new library.Refusal(errors[0]);
    const options = entries.map((entry, index) => {
      const label = "error" in entry ? "unreadable" : `${pairing(entry.tags)}, ${entry.result}`;
      return html("option", {}, `${index + 1}. ${label}`);
    });
    fill(this.#chooser, ...options);
    [this.#entries, this.#opened] = [entries, null];
    await this.#openEntry(entries.findIndex((entry) => !("error" in entry)));
    if (errors.length > 0)
      this.state.tell(`${counted(errors.length, "game")} of ${entries.length} could not be read: ${errors[0]}`);
  }

  /** @param {number} index */
  async #openEntry(index) {
    const entry = this.#entries[index];
    if (!entry) return;
    this.#chooser.selectedIndex = index;
    if ("error" in entry) return this.state.tell(`Game ${index + 1} could not be read: ${entry.error}`);
    const { game, tags, comments, result, pgn } = entry;
    const text = RESULTS[result ?? ""];
    const ending = result && text ? { result, text } : null;
    // A file takes one place among the saved games, however many of its games are looked at.
    const last = this.#opened;
    const place = last?.pgn && !last.sideLine ? { id: last.id, savedAt: last.savedAt } : {};
    this.#opened = storage.newGame(game, { tags, comments, ending, pgn, ...place });
    await this.state.open(this.#opened, "analyse", 0);
    this.state.session.isDirty = true;
    this.state.changed();
  }

  #drawSaved() {
    const rows = storage.savedGames().map((saved) => {
      const { game, tags, ending, savedAt, engine } = saved;
      const title = this.state.catalogue.games.find(({ variant }) => variant === game.variant)?.title ?? game.variant;
      const players = engine
        ? `against level ${engine.level}`
        : saved.pgn
          ? pairing(tags)
          : tags.length > 0
            ? "two players"
            : "a position";
      const when = new Date(savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
      const details = [counted(Math.ceil(game.moves.length / 2), "move"), ending?.text, when]
        .filter(Boolean)
        .join(" · ");
      const mode = storage.isForAnalysis(saved) ? "analyse" : "play";
      const open = () => this.#attempt(() => this.state.open(saved, mode));
      const remove = button(
        { class: "link" },
        () => {
          if (remove.textContent === "Delete") return fill(remove, "Really delete?");
          storage.forget(saved);
          this.#drawSaved();
        },
        "Delete",
      );
      return html(
        "li",
        {},
        button({ class: "saved" }, open, html("strong", {}, `${title}, ${players}`), html("small", {}, details)),
        remove,
      );
    });
    fill(
      part("saved-games"),
      ...rows,
      rows.length === 0 && html("li", { class: "quiet" }, "Games are saved here as you play them."),
    );
  }
}
