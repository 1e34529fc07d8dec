// The engine's best lines, and the score bar, for the position on the board.

import { control, fill, find, html, part, rove, say } from "./dom.js";
import * as library from "./library.js";
import { Memo } from "./storage.js";
import { Task, Throttle, pause } from "./task.js";
import { capitalised, resultSign } from "./words.js";

/** @import { State } from "./state.js" */
/** @import { Abilities, Frame, Line, News } from "./types.js" */

/** A position that is only stepped through is not searched. */
const SETTLING_MILLISECONDS = 120;
/** Early iterations come faster than anyone reads, and drawing them all would hold up the user's next move. */
const LINES_MILLISECONDS = 250;
const MOST_ARROWS = 3;
const USUAL_LINES = 3;
/** @type {Record<string, number>} */
const SHARES = { "1-0": 1, "0-1": 0 };
const SPEED = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });

/** @type {Memo<library.Effort & {isOn: boolean}>} */
const settings = new Memo("analysis", 1);

export class Analysis {
  #task = new Task();
  #switch = find("engine-on", HTMLInputElement);
  #lineCount = find("line-count", HTMLSelectElement);
  #threadCount = find("thread-count", HTMLSelectElement);
  #unlimited = find("unlimited", HTMLInputElement);
  #chooseTabStop = rove(part("lines"), { ArrowUp: -1, ArrowDown: 1 });
  /** The buttons stay while their lines change, so that one can be clicked or keep the focus. @type {Line[]} */
  #lines = [];
  /** A new object for each search that is to be made. @type {{frame: Frame, isGoingOn: boolean} | null} */
  #search = null;
  /** The deepest that the lines on show were searched. */
  #depth = 0;

  /**
   * @param {State} state
   * @param {Abilities} abilities
   */
  constructor(state, abilities) {
    this.state = state;
    const { isOn = true, lines = USUAL_LINES, threads = 1, unlimited = false } = settings.get();
    this.#switch.checked = isOn;
    this.#unlimited.checked = unlimited;
    offerCounts(this.#lineCount, abilities.lines, lines);
    offerCounts(this.#threadCount, abilities.threads, threads);
    part("threads").hidden = abilities.threads === 1;
    part("analysis").addEventListener("change", () => {
      settings.set({ ...this.#effort, isOn: this.#switch.checked });
      this.#search = null;
      state.bestMoves = [];
      state.changed();
    });
    control("show-effort").addEventListener("click", () => {
      part("effort").hidden = !part("effort").hidden;
      control("show-effort").ariaExpanded = String(!part("effort").hidden);
    });
    control("search-on").addEventListener("click", () => {
      this.#search = { frame: state.session.frame, isGoingOn: true };
      state.changed();
    });
    state.onChange(() => {
      const { frame, isUnreadable } = state.session;
      const isWanted = state.mode === "analyse" && this.#switch.checked && !isUnreadable;
      part("score-bar").hidden = part("lines").hidden = !isWanted;
      if (!isWanted) this.#show("", "", []);
      if (!isWanted || !library.isReachable()) this.#search = null;
      else if (this.#search?.frame !== frame) this.#search = { frame, isGoingOn: false };
      if (isWanted && !this.#search) this.#show("", "waiting for Menagerie", []);
      this.#task.keepTo(this.#search, (signal) => this.#run(this.#search?.isGoingOn ?? false, signal));
    });
  }

  get #effort() {
    const lines = Number(this.#lineCount.value);
    return { lines, threads: Number(this.#threadCount.value), unlimited: this.#unlimited.checked };
  }

  /**
   * @param {boolean} isGoingOn Whether a search of this position has run out of time, and this one has no limit.
   * @param {AbortSignal} signal
   */
  async #run(isGoingOn, signal) {
    const { frame, gameSoFar } = this.state.session;
    const effort = { ...this.#effort, ...(isGoingOn && { unlimited: true }) };
    control("search-on").hidden = true;
    part("lines").style.setProperty("--lines", String(effort.lines));
    part("lines").classList.remove("exact");
    if (frame.ending) {
      return this.#show(resultSign(frame.ending.result), "game over", [], SHARES[frame.ending.result] ?? 0.5);
    }
    if (!isGoingOn) {
      this.#depth = 0;
      this.#show("…", "", []);
    }
    await pause(SETTLING_MILLISECONDS);
    /** @type {Throttle<News>} */
    const lines = new Throttle(
      LINES_MILLISECONDS,
      (news) => signal.aborted || this.#hear(news),
      () => this.state.isMoving,
    );
    await library.analyse(gameSoFar, effort, signal, (news) => {
      if (news.type === "lines") return lines.offer(news);
      lines.flush();
      this.#hear(news);
    });
    lines.flush();
    if (signal.aborted || this.#depth === 0) return;
    say(part("basis"), `depth ${this.#depth}`);
    control("search-on").hidden = effort.unlimited;
  }

  /** @param {News} news */
  #hear(news) {
    if (news.type === "trouble") return this.state.tell(news.message);
    if (news.type === "lines") {
      const basis = `depth ${Math.max(news.depth, this.#depth)} · ${SPEED.format(news.nodesPerSecond)} nodes/s`;
      if (news.depth < this.#depth) return say(part("basis"), basis);
      this.#depth = news.depth;
      this.#show(news.lines[0]?.score ?? "", basis, news.lines, news.lines[0]?.share);
    } else if (news.type === "exact") {
      part("lines").classList.add("exact");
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
    if (lines.length === 0) control("search-on").hidden = true;
    if (share !== undefined) {
      part("score-bar").style.setProperty("--share", String(share));
      part("score-bar").ariaValueNow = String(Math.round(share * 100));
    }
    this.#lines = lines;
    const list = part("lines");
    while (list.children.length > lines.length) list.lastElementChild?.remove();
    for (const [index, line] of lines.entries()) {
      const row = list.children[index] ?? list.appendChild(this.#row(index));
      const words = line.text.split(" ").map((word, ply) => html("span", { "data-ply": ply }, `${word} `));
      row.setAttribute("title", capitalised(line.first.told));
      const picture = this.state.session.kit.picture(line.first.piece);
      fill(row, html("b", {}, line.score), picture, html("span", { class: "moves" }, ...words));
    }
    this.#chooseTabStop();
  }

  /**
   * A click on one of a line's moves plays the line up to there, and any other click its first move.
   * @param {number} index
   */
  #row(index) {
    const row = html("button", { type: "button", class: "line" });
    row.addEventListener("click", ({ target }) => {
      const ply = Number((target instanceof HTMLElement && target.dataset.ply) || 0);
      const moves = this.#lines[index]?.moves.slice(0, ply + 1) ?? [];
      void this.state.attempt(() => this.state.session.explore(moves));
    });
    return row;
  }
}

/**
 * @param {HTMLSelectElement} select
 * @param {number} most
 * @param {number} chosen
 */
function offerCounts(select, most, chosen) {
  fill(select, ...Array.from({ length: most }, (_, index) => html("option", {}, String(index + 1))));
  select.selectedIndex = Math.max(0, Math.min(most, chosen) - 1);
}
