// @ts-check
// What the pointer does on the canvas: moving, resizing and turning, with snapping.

import { design, liesIn, moveOf, selection } from "./design_state.js";
import {
  apply,
  bounds,
  cornersOf,
  edgesOf,
  MM,
  outlineOf,
  pointIn,
  snap,
  unturn,
} from "./geometry.js";

/** @typedef {import("./types.js").Point} Point */
/** @typedef {import("./types.js").Box} Box */
/** @typedef {import("./types.js").Layer} Layer */

/**
 * @typedef {object} Motion What a drag has come to so far.
 * @property {Point[][]} outlines Where the layers now lie.
 * @property {(number | null)[]} lines What it has snapped to, across and down.
 * @property {Point} [shift] How far the picture moves, if that is all that happens.
 * @property {string} words
 * @property {object[]} changes
 */

/** @typedef {(to: Point, event: PointerEvent) => Motion} Drag */

const LEAST_SIDE = 0.5 * MM;

/** @param {number} points */
const toStep = (points) => (Math.round((points / MM) * 10) / 10) * MM;
/** @param {number} points */
const inMm = (points) => (points / MM).toFixed(1);

/**
 * List the lines to snap to, across and down: trim, safe zone, middle and other layers.
 * @param {Layer[]} moving
 */
function snapLines(moving) {
  const { size = [0, 0] } = design.view?.face ?? {};
  const safe = design.view?.safe ?? 0;
  const isOther = (/** @type {Layer} */ layer) =>
    !moving.some(
      (own) => own === layer || liesIn(layer, own) || (layer.loose && liesIn(own, layer)),
    );
  const boxes = [...design.layers.values()]
    .filter((layer) => layer.shown && isOther(layer))
    .map((layer) => bounds(outlineOf(layer)));
  return size.map((side, axis) => [
    0,
    side,
    side / 2,
    safe,
    side - safe,
    ...boxes.flatMap((box) => edgesOf(box, axis)),
  ]);
}

/**
 * @param {Point} from
 * @param {number} reach How near a line must be to snap to it.
 * @returns {Drag}
 */
export function startMove(from, reach) {
  const layers = selection().filter((layer) => layer.copies.length);
  const [outlines, lines] = [layers.map(outlineOf), snapLines(layers)];
  const box = bounds(outlines.flat());
  return (to, event) => {
    const raw = [to[0] - from[0], to[1] - from[1]];
    const fixed = ["x", "y"].map((name, axis) => {
      const isLesser = Math.abs(raw[axis]) < Math.abs(raw[1 - axis]);
      return layers.some(({ locked }) => locked.includes(name)) || (event.shiftKey && isLesser);
    });
    const found = raw.map((move, axis) => {
      const places = edgesOf(box, axis).map((edge) => edge + move);
      return event.altKey || fixed[axis] ? null : snap(places, lines[axis], reach);
    });
    const [x, y] = raw.map((move, axis) =>
      fixed[axis] ? 0 : found[axis] ? move + found[axis].shift : toStep(move),
    );
    return {
      outlines: outlines.map((points) => points.map((point) => [point[0] + x, point[1] + y])),
      lines: found.map((each) => each?.line ?? null),
      shift: [x, y],
      words: `${inMm(box[0] + x)}, ${inMm(box[1] + y)} mm`,
      changes: layers.map((layer) => moveOf(layer, [x, y])),
    };
  };
}

/**
 * @param {Layer} layer
 * @param {Point} handle Its place in the box: 0, 0.5 or 1 across and down.
 * @param {Point} from
 * @param {number} reach
 * @returns {Drag}
 */
export function startResize(layer, handle, from, reach) {
  const [{ box, matrix, container }] = layer.copies;
  const [lines, start] = [snapLines([layer]), apply(matrix, pointIn(box, handle))];
  const isLine = layer.kind === "line";
  return (to, event) => {
    const raw = [to[0] - from[0], to[1] - from[1]];
    const found = raw.map((move, axis) =>
      event.altKey ? null : snap([start[axis] + move], lines[axis], reach),
    );
    const [x, y] = raw.map((move, axis) => (found[axis] ? move + found[axis].shift : toStep(move)));
    const moved = unturn(matrix, [x, y]);
    const growth = ["width", "height"].map((name, axis) => {
      const grown = layer.locked.includes(name) ? 0 : moved[axis] * (2 * handle[axis] - 1);
      return isLine ? grown : Math.max(grown, Math.min(LEAST_SIDE - box[axis + 2], 0));
    });
    if (event.shiftKey && !isLine && !handle.includes(0.5))
      growth[1] = (growth[0] * box[3]) / box[2];
    /** @type {Box} */
    const next = [
      box[0] - growth[0] * (1 - handle[0]),
      box[1] - growth[1] * (1 - handle[1]),
      box[2] + growth[0],
      box[3] + growth[1],
    ];
    /** @type {Point} */
    const held = isLine ? [0, 0] : [0.5, 0.5];
    const [was, now] = [box, next].map((each) => apply(matrix, pointIn(each, held)));
    const move = unturn(container, [now[0] - was[0], now[1] - was[1]]);
    const corners = cornersOf({ box: next, matrix });
    return {
      outlines: [isLine ? [corners[0], corners[2]] : corners],
      lines: found.map((each, axis) => (handle[axis] === 0.5 ? null : (each?.line ?? null))),
      words: `${inMm(Math.abs(next[2]))} × ${inMm(Math.abs(next[3]))} mm`,
      changes: [{ do: "drag", layers: [layer.id], drag: [...move, ...growth, 0] }],
    };
  };
}

/**
 * @param {Layer} layer
 * @param {Point} from
 * @returns {Drag}
 */
export function startTurn(layer, from) {
  const outline = outlineOf(layer);
  const [x, y] = pointIn(bounds(outline), [0.5, 0.5]);
  const old = Number(layer.settings.rotate?.value ?? 0);
  const [a, b, c, d] = layer.copies[0].container;
  const way = Math.sign(a * d - b * c); // in a flipped group it turns the other way
  const bearing = (/** @type {Point} */ point) =>
    (Math.atan2(point[1] - y, point[0] - x) * 180) / Math.PI;
  return (to, event) => {
    const free = old + way * (bearing(to) - bearing(from));
    const isNearSquare = !event.altKey && Math.abs(free - Math.round(free / 45) * 45) < 3;
    const step = isNearSquare ? 45 : event.shiftKey ? 15 : 1;
    const angle = Math.round(free / step) * step;
    const turn = (way * (angle - old) * Math.PI) / 180;
    const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
    return {
      outlines: [
        outline.map((point) => apply([cos, sin, -sin, cos, x, y], [point[0] - x, point[1] - y])),
      ],
      lines: [null, null],
      words: `${((angle + 540) % 360) - 180}°`,
      changes: [{ do: "drag", layers: [layer.id], drag: [0, 0, 0, 0, angle - old] }],
    };
  };
}
