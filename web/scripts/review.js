// The review of a game: a graph of White's chances, and the faults in words.

import { button, control, fill, find, html, part, refill, say, svg } from "./dom.js";
import * as library from "./library.js";
import { Task } from "./task.js";
import { capitalised, counted, listed, other } from "./words.js";

/** @import { State } from "./state.js" */
/** @import { Frame, MoveReview, Side } from "./types.js" */

const FAULTS = ["blunder", "mistake", "inaccuracy"];

export class Review {
  #task = new Task();
  #graph = find("graph", SVGSVGElement);
  /** The game that was asked about. @type {Frame[] | null} */
  #asked = null;

  /** @param {State} state */
  constructor(state) {
    this.state = state;
    for (const id of ["start-review", "review-game"]) {
      control(id).addEventListener("click", () => {
        this.#asked = state.session.frames;
        state.setMode("analyse");
      });
    }
    control("stop-review").addEventListener("click", () => {
      this.#asked = null;
      state.changed();
    });
    for (const type of /** @type {const} */ (["pointerdown", "pointermove"])) {
      this.#graph.addEventListener(type, ({ clientX, buttons }) => {
        if (buttons !== 1) return;
        const { left, width } = this.#graph.getBoundingClientRect();
        state.goTo(Math.round(((clientX - left) / width) * (state.session.frames.length - 1)), false);
      });
    }
    state.onChange(() => {
      if (this.#asked !== state.session.frames) this.#asked = null;
      this.#task.keepTo(this.#asked, (signal) => this.#run(signal));
      if (state.mode === "analyse") this.#draw();
    });
  }

  /** @param {AbortSignal} signal */
  async #run(signal) {
    const { state } = this;
    const { frames } = state.session;
    await library.review(await state.session.pgn(false), signal, (news) => {
      const frame = news.type === "reviewed" && frames[news.ply + 1];
      if (news.type === "reviewed" && frame) state.reviews.set(frame, news);
      if (news.type === "annotated") state.reviewedPgn.set(frames, news.pgn);
      if (news.type === "trouble") state.notice = news.message;
      state.changed();
    });
  }

  #draw() {
    const { session, reviews, reviewedPgn } = this.state;
    const known = session.frames.flatMap((frame) => reviews.get(frame) ?? []);
    const [plies, isDone] = [session.frames.length - 1, reviewedPgn.has(session.frames)];
    const isRunning = this.#asked !== null && !isDone;
    part("review").hidden = plies === 0;
    control("start-review").hidden = isRunning || isDone;
    part("review-running").hidden = !isRunning;
    refill(part("review-progress"), `Reviewed ${known.length} of ${counted(plies, "move")}`);
    this.#graph.toggleAttribute("hidden", known.length === 0);
    this.#graph.ariaValueMax = String(plies);
    this.#graph.ariaValueNow = String(session.ply);
    if (known.length > 0) this.#plot(known, plies);
    refill(part("faults"), ...(isDone ? [this.#tally("white", known), this.#tally("black", known)] : []));

    const { fault, explanation, best, ply } = reviews.get(session.frame) ?? {};
    const showBetter = async () => {
      this.state.goTo(ply ?? 0, false);
      await this.state.move(best?.text ?? "");
    };
    const judgement = part("judgement");
    if (!fault) return say(judgement, null);
    judgement.hidden = false;
    refill(
      judgement,
      html("b", { class: `fault ${fault[0]}`, "data-ply": ply }, `${capitalised(fault[0])}. `),
      explanation,
      " ",
      best && button({ class: "link" }, showBetter, "Show the better move"),
    );
  }

  /**
   * @param {MoveReview[]} known
   * @param {number} plies
   */
  #plot(known, plies) {
    const { session } = this.state;
    const x = (/** @type {number} */ ply) => (100 * ply) / plies;
    const y = (/** @type {number} */ share) => 96 - 92 * share;
    const points = [known[0]?.shares[0] ?? 0.5, ...known.map(({ shares }) => shares[1])].map((share, ply) => [
      x(ply),
      y(share),
    ]);
    const area = svg("polygon", {
      class: "white-share",
      points: [[0, 100], ...points, [x(known.length), 100]].join(" "),
    });
    const here = `${x(session.isOnSideLine ? Math.min(session.ply, session.saved.sideLine?.from ?? 0) : session.ply)}%`;
    const dots = known.map(
      ({ fault, ply, shares }) =>
        fault && svg("circle", { class: `fault ${fault[0]}`, cx: `${x(ply + 1)}%`, cy: `${y(shares[1])}%`, r: 3.5 }),
    );
    fill(
      this.#graph,
      svg(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
        svg("rect", { class: "black-share", width: x(known.length), height: 100 }),
        area,
      ),
      svg("line", { class: "level", x1: 0, x2: "100%", y1: "50%", y2: "50%" }),
      svg("line", { class: "here", x1: here, x2: here, y1: 0, y2: "100%" }),
      ...dots,
    );
  }

  /**
   * @param {Side} side
   * @param {MoveReview[]} known
   */
  #tally(side, known) {
    const own = known.filter(({ ply }) => this.state.session.frames[ply + 1]?.side === other(side));
    const counts = FAULTS.flatMap((name) => {
      const count = own.filter(({ fault }) => fault?.[0] === name).length;
      return count > 0 ? [counted(count, name)] : [];
    });
    return html("p", {}, `${capitalised(side)}: ${listed(counts) || "no faults"}`);
  }
}
