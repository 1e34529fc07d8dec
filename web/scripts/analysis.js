// The engine's best lines, and the score bar, for the position on the board.

import { button, fill, find, html, part, say } from "./dom.js";
import * as library from "./library.js";
import { Task, pause } from "./task.js";
import { capitalised } from "./words.js";

/** @import { State } from "./state.js" */
/** @import { Line, News } from "./types.js" */

/** A position that is only stepped through is not searched. */
const SETTLING_MILLISECONDS = 120;
const MOST_ARROWS = 3;
/** @type {Record<string, number>} */
const SHARES = { "1-0": 1, "0-1": 0 };

export class Analysis {
  #task = new Task();
  #switch = find("engine-on", HTMLInputElement);
  /** The buttons stay while their lines change, so that one can be clicked or keep the focus. @type {Line[]} */
  #lines = [];

  /** @param {State} state */
  constructor(state) {
    this.state = state;
    this.#switch.addEventListener("change", () => {
      state.bestMoves = [];
      state.changed();
    });
    state.onChange(() => {
      const isOn = state.mode === "analyse" && this.#switch.checked;
      part("score-bar").hidden = part("lines").hidden = !isOn;
      if (!isOn) this.#show("", "", []);
      this.#task.keepTo(isOn ? state.session.frame : null, (signal) => this.#run(signal));
    });
  }

  /** @param {AbortSignal} signal */
  async #run(signal) {
    const { frame, gameSoFar } = this.state.session;
    if (frame.ending) return this.#show(frame.ending.result, "game over", [], SHARES[frame.ending.result] ?? 0.5);
    this.#show("…", "", []);
    await pause(SETTLING_MILLISECONDS);
    await library.analyse(gameSoFar, signal, (news) => this.#hear(news));
  }

  /** @param {News} news */
  #hear(news) {
    if (news.type === "trouble") return this.state.tell(news.message);
    if (news.type === "lines") {
      this.#show(news.lines[0]?.score ?? "", `depth ${news.depth}`, news.lines, news.lines[0]?.share);
    } else if (news.type === "exact") {
      this.#show(capitalised(news.verdict), "exact, from the tables", news.lines, news.share);
    } else {
      return;
    }
    // An arrow for a move that throws the result away would be bad advice.
    const sound = news.lines.filter((line) => news.type === "lines" || line.share === news.share);
    const moves = sound.slice(0, MOST_ARROWS).map((line) => line.first);
    if (JSON.stringify(moves) === JSON.stringify(this.state.bestMoves)) return;
    this.state.bestMoves = moves;
    this.state.changed();
  }

  /**
   * @param {string} score
   * @param {string} basis
   * @param {Line[]} lines
   * @param {number} [share] Without it, the bar stays where it is.
   */
  #show(score, basis, lines, share) {
    say(part("score"), score);
    say(part("basis"), basis);
    if (share !== undefined) {
      part("score-bar").style.setProperty("--share", String(share));
      part("score-bar").ariaValueNow = String(Math.round(share * 100));
    }
    this.#lines = lines;
    const list = part("lines");
    while (list.children.length > lines.length) list.lastElementChild?.remove();
    lines.forEach((line, index) => {
      const play = () => this.state.move(this.#lines[index]?.first.text ?? "");
      const row = list.children[index] ?? list.appendChild(button({ class: "line" }, play));
      row.setAttribute("title", capitalised(line.first.told));
      fill(
        row,
        html("b", {}, line.score),
        this.state.session.kit.picture(line.first.piece),
        html("span", {}, line.text),
      );
    });
  }
}
