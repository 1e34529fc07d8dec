// A game as a tree of moves. It knows neither the page nor the rules: it is given each position.

/** @import { Frame, MoveReview, NodeText, Start, TreeText } from "./types.js" */

/** A position, and the move that led to it. Its arrays are replaced and never changed, so a snapshot can share them. */
export class MoveNode {
  /** The main continuation comes first. @type {readonly MoveNode[]} */
  children = [];
  comment = "";
  /** @type {readonly number[]} */
  glyphs = [];
  /** @type {NodeText["before"]} */
  before;
  inset = 0;
  /** @type {MoveReview | null} */
  review = null;
  /** @type {number} */
  ply;

  /**
   * @param {MoveNode | null} parent
   * @param {Frame} frame
   */
  constructor(parent, frame) {
    this.parent = parent;
    this.frame = frame;
    this.ply = parent ? parent.ply + 1 : 0;
  }

  get move() {
    return this.frame.lastMove?.text ?? "";
  }

  /** The nodes from the root to this one. */
  get path() {
    /** @type {MoveNode[]} */
    const path = [this];
    for (let node = this.parent; node; node = node.parent) path.push(node);
    return path.toReversed();
  }

  /** The end of the main continuation. @returns {MoveNode} */
  get leaf() {
    /** @type {MoveNode | undefined} */
    let leaf;
    for (let node = this.children[0]; node; node = node.children[0]) leaf = node;
    return leaf ?? this;
  }

  /** This node and all that follow it, in the order of a `TreeText`. */
  get subtree() {
    /** @type {MoveNode[]} */
    const waiting = [this];
    const nodes = [];
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      nodes.push(node);
      const { children } = node;
      if (children.length === 1) waiting.push(/** @type {MoveNode} */ (children[0]));
      else waiting.push(...children.toReversed());
    }
    return nodes;
  }

  /** @param {string} move */
  child(move) {
    return this.children.find((child) => child.move === move);
  }

  /**
   * The child with this position's move, which is added last if it is new.
   * @param {Frame} frame
   */
  grow(frame) {
    return this.child(frame.lastMove?.text ?? "") ?? this.append(frame);
  }

  /** @param {Frame} frame */
  append(frame) {
    const child = new MoveNode(this, frame);
    this.children = [...this.children, child];
    return child;
  }
}

/**
 * A tree with one line, which is the game.
 * @param {Start} start
 * @param {string[]} moves
 * @returns {TreeText}
 */
export function bareTree({ variant, rules, fen }, moves = []) {
  const nodes = moves.map((move, index) => ({ ply: index + 1, move }));
  return { start: { variant, rules, fen }, nodes, plies: moves.length };
}

export class Tree {
  /** What surrounds the moves in their file, and only passes through. */
  #surroundings;

  /**
   * @param {TreeText} text
   * @param {[Frame, ...Frame[]]} frames The start, and the position after each of the text's nodes.
   */
  constructor({ start, comment: opening = "", nodes, plies, ...surroundings }, [first, ...frames]) {
    this.start = start;
    this.#surroundings = surroundings;
    this.root = new MoveNode(null, first);
    this.root.comment = opening;
    const path = [this.root];
    for (const [index, written] of nodes.entries()) {
      const { ply, comment = "", glyphs = [], before, inset = 0, review = null } = written;
      const node = /** @type {MoveNode} */ (path[ply - 1]).append(/** @type {Frame} */ (frames[index]));
      path[ply] = Object.assign(node, { comment, glyphs, before, inset, review });
    }
    /** The last move of the game, which is reached by first children. Whatever follows it is a variation. */
    this.end = this.root.leaf.path[plies] ?? this.root.leaf;
  }

  /** @returns {TreeText} */
  get text() {
    const nodes = this.root.subtree.slice(1).map(textOf);
    const { comment } = this.root;
    return { start: this.start, ...(comment && { comment }), ...this.#surroundings, nodes, plies: this.end.ply };
  }

  /** How deep the variations lie inside each other in PGN. */
  get nesting() {
    const waiting = [{ first: this.root, depth: 0 }];
    let deepest = 0;
    for (let line = waiting.pop(); line; line = waiting.pop()) {
      let { depth } = line;
      for (let node = line.first; node.children[0]; node = node.children[0]) {
        if (node === this.end) depth += 1;
        if (node.children.length === 1) continue;
        for (const first of node.children.slice(1)) waiting.push({ first, depth: depth + 1 + first.inset });
      }
      deepest = Math.max(deepest, depth);
    }
    return deepest;
  }

  /**
   * The line of play that leads to a node, as the library takes it.
   * @param {MoveNode} node
   */
  gameTo(node) {
    return { ...this.start, moves: node.path.slice(1).map(({ move }) => move) };
  }

  /** @param {MoveNode} node */
  isInGame(node) {
    return this.end.path[node.ply] === node;
  }

  /**
   * The first move of the variation that a node lies in, unless it is a move of the game.
   * @param {MoveNode} node
   */
  forkOf(node) {
    return node.path.findLast((step) => step.parent && (step.parent === this.end || step.parent.children[0] !== step));
  }

  /**
   * Makes a move that follows the game's last its new last.
   * @param {MoveNode} node
   */
  advance(node) {
    putFirst(node);
    this.end = node;
  }

  /**
   * Lets a node's variation change places with the line that it forks from.
   * @param {MoveNode} node
   */
  promote(node) {
    const fork = this.forkOf(node);
    if (!fork?.parent) return;
    if (this.isInGame(fork.parent)) this.end = fork.leaf;
    putFirst(fork);
  }

  /** @param {MoveNode} node */
  makeMainLine(node) {
    node.path.forEach(putFirst);
    this.end = node.leaf;
  }

  /**
   * Takes out a move and all that follows it.
   * @param {MoveNode} node
   */
  remove(node) {
    const { parent } = node;
    if (!parent) return;
    if (this.isInGame(node)) this.end = parent;
    parent.children = parent.children.filter((child) => child !== node);
  }

  /** @returns {() => void} Puts every move and note back as it is now. */
  snapshot() {
    const { end } = this;
    const states = this.root.subtree.map((node) => {
      const { children, comment, glyphs, inset } = node;
      return { node, state: { children, comment, glyphs, inset } };
    });
    return () => {
      this.end = end;
      for (const { node, state } of states) Object.assign(node, state);
    };
  }
}

/** @param {MoveNode} node */
function putFirst(node) {
  const { parent } = node;
  if (!parent || parent.children[0] === node) return;
  parent.children = [node, ...parent.children.filter((child) => child !== node)];
  for (const child of parent.children) child.inset = 0;
}

/**
 * @param {MoveNode} node
 * @returns {NodeText}
 */
function textOf({ ply, move, comment, glyphs, before, inset, review }) {
  return {
    ply,
    move,
    ...(comment && { comment }),
    ...(glyphs.length > 0 && { glyphs: [...glyphs] }),
    ...(before && { before }),
    ...(inset > 0 && { inset }),
    ...(review && { review }),
  };
}
