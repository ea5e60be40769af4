// @ts-check
// Points, boxes and matrices on a face, in points from its top left.

/** @typedef {import("./types.js").Point} Point */
/** @typedef {import("./types.js").Box} Box */
/** @typedef {import("./types.js").Matrix} Matrix */
/** @typedef {import("./types.js").Layer} Layer */
/** @typedef {import("./types.js").Copy} Copy */

export const MM = 72 / 25.4;

/** @type {(matrix: Matrix, point: Point) => Point} */
export const apply = ([a, b, c, d, e, f], [x, y]) => [a * x + c * y + e, b * x + d * y + f];

/**
 * Give the move that a matrix turns into this one.
 * @type {(matrix: Matrix, move: Point) => Point}
 */
export function unturn([a, b, c, d], [x, y]) {
  const area = a * d - b * c;
  return [(d * x - c * y) / area, (a * y - b * x) / area];
}

/** @type {(box: Box, share: Point) => Point} */
export const pointIn = ([x, y, width, height], [across, down]) => [
  x + width * across,
  y + height * down,
];

/** @type {Point[]} */
const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

/** @param {{box: Box, matrix: Matrix}} copy */
export const cornersOf = ({ box, matrix }) =>
  CORNERS.map((share) => apply(matrix, pointIn(box, share)));

/** @type {(points: Point[]) => Box} */
export function bounds(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return [x, y, Math.max(...xs) - x, Math.max(...ys) - y];
}

/**
 * Give the corners that a layer is shown by. A group with no box is shown by its layers.
 * @type {(layer: Layer) => Point[]}
 */
export function outlineOf(layer) {
  if (!layer.copies.length) return [];
  const inner = layer.loose ? layer.children.flatMap(outlineOf) : [];
  if (inner.length) return CORNERS.map((share) => pointIn(bounds(inner), share));
  const corners = cornersOf(layer.copies[0]);
  return layer.kind === "line" ? [corners[0], corners[2]] : corners;
}

/**
 * Whether the point lies on this copy of a layer, or within `slack` of it.
 * @type {(layer: Layer, copy: Copy, point: Point, slack: number) => boolean}
 */
export function touches(layer, { box, matrix }, point, slack) {
  const [x, y] = unturn(matrix, [point[0] - matrix[4], point[1] - matrix[5]]);
  const [across, down] = [x - box[0], y - box[1]];
  if (layer.kind !== "line") {
    const [wide, high] = [box[2], box[3]].map((side) => Math.max(slack - side / 2, 0));
    return across >= -wide && across <= box[2] + wide && down >= -high && down <= box[3] + high;
  }
  const along = (across * box[2] + down * box[3]) / (box[2] ** 2 + box[3] ** 2 || 1);
  const share = Math.min(Math.max(along, 0), 1);
  return Math.hypot(across - box[2] * share, down - box[3] * share) <= slack;
}

/**
 * Find the smallest shift that puts one of these places on one of the lines.
 * @param {number[]} places
 * @param {number[]} lines
 * @param {number} reach
 */
export function snap(places, lines, reach) {
  const near = lines.flatMap((line) => places.map((place) => ({ line, shift: line - place })));
  near.sort((a, b) => Math.abs(a.shift) - Math.abs(b.shift));
  return near.length && Math.abs(near[0].shift) <= reach ? near[0] : null;
}

/** @type {(box: Box, axis: number) => number[]} */
export const edgesOf = (box, axis) => [0, 0.5, 1].map((share) => box[axis] + box[axis + 2] * share);
