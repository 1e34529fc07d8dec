// The moves of the game in words, a row each, and in analysis their variations as paragraphs between the rows.
// A change touches only the elements that differ, so that a move shows as soon in a large tree as in a small one.

import { aboutGlyph, figuresOf, hasScore, wordsOf } from "./comments.js";
import { arrange, fill, html, part, update } from "./dom.js";
import { ownerOf } from "./kit.js";
import { effects, namedRoute, shortRoute, threat } from "./move-words.js";
import { capitalised } from "./words.js";

/** @import { State } from "./state.js" */
/** @import { MoveNode } from "./tree.js" */

/** Deeper variations are told apart by their rules alone, or they would leave no room for moves. */
const DEEPEST_INDENT = 6;

export class MoveList {
  #list = part("moves");
  #invitation = html("p", { class: "quiet" }, "The moves will be listed here.");
  #opening = html("p", { class: "opening" });
  /** Each move's button, with what it was drawn from. @type {WeakMap<MoveNode, {button: HTMLElement, sources: unknown[]}>} */
  #buttons = new WeakMap();
  /** @type {WeakMap<Element, MoveNode>} */
  #nodes = new WeakMap();
  /** By the first move in it. @type {WeakMap<MoveNode, {paragraph: HTMLElement, sources: unknown[]}>} */
  #paragraphs = new WeakMap();
  /** What the list was last built from. @type {unknown[]} */
  #sources = [];
  /** The list's one stop for the Tab key. @type {HTMLElement | undefined} */
  #stop;
  /** @type {MoveNode | null} */
  #current = null;

  /** @param {State} state */
  constructor(state) {
    this.state = state;
    this.#list.addEventListener("click", ({ target }) => {
      const button = target instanceof Element && target.closest(".move");
      const node = button && this.#nodes.get(button);
      if (node) state.goTo(node);
    });
    new ResizeObserver(() => this.#centre()).observe(this.#list);
    state.onChange(() => this.#draw());
  }

  #draw() {
    const { session, mode } = this.state;
    if (mode === "edit") return;
    const hadFocus = this.#list.contains(document.activeElement);
    const sources = [session, session.revision, mode];
    const isElsewhere = session.node !== this.#current || mode !== this.#sources[2];
    if (!isSame(sources, this.#sources)) arrange(this.#list, this.#blocks());
    else if (!isElsewhere) return;
    this.#sources = sources;
    this.#current = session.node;

    const current = this.#buttons.get(session.node)?.button;
    this.#stop?.removeAttribute("aria-current");
    this.#stop?.setAttribute("tabindex", "-1");
    this.#stop = current ?? this.#list.querySelector("button") ?? undefined;
    this.#stop?.setAttribute("tabindex", "0");
    current?.setAttribute("aria-current", "step");
    if (hadFocus) this.#stop?.focus({ preventScroll: true });
    if (isElsewhere) requestAnimationFrame(() => this.#centre());
  }

  /** scrollIntoView would move the whole page on a phone. */
  #centre() {
    const current = this.#buttons.get(this.state.session.node)?.button;
    const middle = current ? current.offsetTop + current.offsetHeight / 2 : 0;
    this.#list.scrollTop = middle - this.#list.clientHeight / 2;
  }

  #blocks() {
    const { tree } = this.state.session;
    const isWhole = this.state.mode === "analyse";
    this.#opening.textContent = wordsOf(tree.root.comment);
    /** @type {HTMLElement[]} */
    const blocks = this.#opening.textContent ? [this.#opening] : [];
    let needsNumber = true;
    for (const node of tree.end.path.slice(1)) {
      blocks.push(this.#button(node, true, needsNumber));
      const others = isWhole ? (node.parent?.children.slice(1) ?? []) : [];
      for (const other of others) this.#addVariation(blocks, other, 1);
      needsNumber = others.length > 0;
    }
    if (isWhole) for (const next of tree.end.children) this.#addVariation(blocks, next, 1);
    return blocks.length > 0 ? blocks : [this.#invitation];
  }

  /**
   * A variation's paragraph is broken off wherever others fork from it, and goes on after them.
   * @param {HTMLElement[]} blocks
   * @param {MoveNode} first
   * @param {number} depth
   */
  #addVariation(blocks, first, depth) {
    /** @type {MoveNode[]} */
    let run = [];
    for (let node = /** @type {MoveNode | undefined} */ (first); node; node = node.children[0]) {
      run.push(node);
      const others = node === first ? [] : (node.parent?.children.slice(1) ?? []);
      if (others.length === 0 && node.children.length > 0) continue;
      blocks.push(this.#paragraph(run, depth, run[0] === first));
      for (const other of others) this.#addVariation(blocks, other, depth + 1);
      run = [];
    }
  }

  /**
   * @param {MoveNode[]} run
   * @param {number} depth
   * @param {boolean} isBeginning
   */
  #paragraph(run, depth, isBeginning) {
    const first = /** @type {MoveNode} */ (run[0]);
    const known = this.#paragraphs.get(first);
    const paragraph = known?.paragraph ?? html("div");
    const buttons = run.map((node) => this.#button(node, false, node === first));
    // A button that has been moved to another place since leaves the paragraph a child short.
    const sources = [depth, isBeginning, buttons.length, ...buttons];
    if (known && isSame(sources, known.sources) && paragraph.childElementCount === buttons.length) return paragraph;
    this.#paragraphs.set(first, { paragraph, sources });
    update(paragraph, "class", `variation depth-${Math.min(depth, DEEPEST_INDENT)}${isBeginning ? " begins" : ""}`);
    arrange(paragraph, buttons);
    return paragraph;
  }

  /**
   * @param {MoveNode} node
   * @param {boolean} isRow
   * @param {boolean} needsNumber Whether even a move of Black's has its number.
   */
  #button(node, isRow, needsNumber) {
    const sources = [isRow, needsNumber, node.comment, node.glyphs, node.review];
    const known = this.#buttons.get(node);
    if (known && isSame(sources, known.sources)) return known.button;
    const title = capitalised(node.frame.lastMove?.told ?? "");
    const button = known?.button ?? html("button", { type: "button", tabindex: -1, "data-move": node.move, title });
    button.className = isRow ? "move in-row" : "move";
    fill(button, ...this.#content(node, isRow, needsNumber));
    this.#buttons.set(node, { button, sources });
    this.#nodes.set(button, node);
    return button;
  }

  /**
   * @param {MoveNode} node
   * @param {boolean} isRow
   * @param {boolean} needsNumber
   */
  #content(node, isRow, needsNumber) {
    const { kit } = this.state.session;
    const { frame, parent, comment } = node;
    const move = frame.lastMove;
    if (!move || !parent) return [];
    const dots = ownerOf(move.piece) === "white" ? "." : needsNumber && "…";
    const number = html("span", { class: "number" }, dots && `${parent.frame.moveNumber}${dots}`);
    const route = html("span", { class: "route" }, isRow ? namedRoute(kit, move) : shortRoute(move));
    const deeds = isRow ? effects(kit, move) : [move.promotion && `=${move.promotion.toUpperCase()}`];
    const told = [...deeds, threat(kit, frame)].filter(Boolean).join("; ");
    const figures = figuresOf(comment).join(" · ");
    const said = [route, ...signs(node), told && html("small", {}, ` ${told}`)];
    const noted = [figures && html("small", { class: "figures" }, ` ${figures}`), quotation(comment)];
    const before = quotation(node.before?.comment ?? "");
    if (!isRow) return [before, number, kit.picture(move.piece), ...said, ...noted];
    return [number, kit.picture(move.piece), html("span", { class: "words" }, before, ...said, ...noted)];
  }
}

/** @type {(a: unknown[], b: unknown[]) => boolean} */
const isSame = (a, b) => a.every((item, index) => item === b[index]);

/** @param {string} comment */
function quotation(comment) {
  const words = wordsOf(comment);
  return words && html("q", {}, ` ${words} `);
}

/**
 * A move's glyphs. While a review is under way, its verdict is not yet among them.
 * @param {MoveNode} node
 */
function signs({ glyphs, review, comment }) {
  const isPending = glyphs.length === 0 && !hasScore(comment);
  const verdicts = review?.fault && isPending ? [{ meaning: review.fault[0], sign: review.fault[1] }] : [];
  return [...glyphs.map(aboutGlyph), ...verdicts].map(({ sign, meaning }) =>
    html("b", { class: "glyph", "data-meaning": meaning, title: capitalised(meaning) }, sign),
  );
}
