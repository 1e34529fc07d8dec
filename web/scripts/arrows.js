// Arrows over the board, for hints, best lines and the route of a chain of jumps.

import { find, refill, svg, update } from "./dom.js";

/** @import { Arrow } from "./board.js" */
/** @import { Kit } from "./kit.js" */

/** In squares. */
const HEAD_LENGTH = 0.38;
const HEAD_HALF_WIDTH = 0.22;

/**
 * @param {Kit} kit
 * @param {boolean} isFlipped
 * @param {Arrow[]} arrows
 */
export function drawArrows(kit, isFlipped, arrows) {
  const layer = find("arrows", SVGSVGElement);
  update(layer, "viewBox", `-0.5 -0.5 ${kit.guide.files} ${kit.guide.ranks}`);
  const drawn = arrows.map(({ move, style }) => {
    const points = move.route.map((square) => kit.place(square, isFlipped));
    const [[x, y] = [0, 0], before] = points.toReversed();
    const shape =
      before && move.kind !== "pass" ? shaft(points, before, [x, y]) : [svg("circle", { cx: x, cy: y, r: 0.42 })];
    const box = { x: x - 0.35, y: y - 0.35, width: 0.7, height: 0.7 };
    const dropped = move.kind === "drop" && svg("image", { href: kit.picture(move.piece).src, ...box });
    return svg("g", { class: `arrow ${style}`, "data-move": move.text }, ...shape, dropped);
  });
  refill(layer, ...drawn.toReversed());
}

/**
 * @param {[number, number][]} points
 * @param {[number, number]} before The last point but one.
 * @param {[number, number]} tip
 */
function shaft(points, [fromX, fromY], [x, y]) {
  const length = Math.hypot(x - fromX, y - fromY);
  const [alongX, alongY] = [(x - fromX) / length, (y - fromY) / length];
  const [baseX, baseY] = [x - alongX * HEAD_LENGTH, y - alongY * HEAD_LENGTH];
  const barbs = [1, -1].map((side) => [
    baseX + side * alongY * HEAD_HALF_WIDTH,
    baseY - side * alongX * HEAD_HALF_WIDTH,
  ]);
  return [
    svg("polyline", { points: [...points.slice(0, -1), [baseX, baseY]].join(" ") }),
    svg("polygon", { points: [[x, y], ...barbs].join(" ") }),
  ];
}
