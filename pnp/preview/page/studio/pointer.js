// @ts-check
// What a press on the canvas starts: a click, a drag, a box round several layers, or a pan.

import {
  camera,
  canvas,
  drawMotion,
  drawSelection,
  isPictureShown,
  marks,
  moveCamera,
  pointOf,
} from "./canvas.js";
import { change, choose, design, liesIn, refresh, selection } from "./design_state.js";
import { startMove, startResize, startTurn } from "./dragging.js";
import { bounds, outlineOf, touches } from "./geometry.js";
import { fill, svg } from "./page.js";
import { complain } from "./server.js";

/** @typedef {import("./types.js").Point} Point */
/** @typedef {import("./types.js").Layer} Layer */
/** @typedef {import("./dragging.js").Drag} Drag */

const SNAP_PIXELS = 6;
const DRAG_PIXELS = 3;

let isPanKeyDown = false;

/** @param {Layer} layer */
function areaOf(layer) {
  const [, , width, height] = bounds(outlineOf(layer));
  return layer.kind === "line" ? 0 : Math.round(width * height);
}

/**
 * List the layers at a point: the smallest first, and of equals the topmost.
 * @param {Point} point
 */
export function layersAt(point) {
  const isThere = (/** @type {Layer} */ layer) =>
    !layer.loose && layer.copies.some((copy) => touches(layer, copy, point, 4 / camera.scale));
  const found = [...design.layers.values()].filter((layer) => layer.shown && isThere(layer));
  return found.reverse().sort((a, b) => areaOf(a) - areaOf(b));
}

/**
 * Follow the pointer until it is let go. `end` is told whether it moved, or null if called off.
 * @param {PointerEvent} down
 * @param {(event: PointerEvent) => void} move
 * @param {(moved: boolean | null) => void} end
 */
function follow(down, move, end) {
  const listening = new AbortController();
  const { signal } = listening;
  let moved = false;
  const stop = (/** @type {boolean | null} */ how) => {
    listening.abort();
    design.isDragging = false;
    end(how);
  };
  design.isDragging = true;
  canvas.setPointerCapture(down.pointerId);
  const onMove = (/** @type {PointerEvent} */ event) => {
    moved ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > DRAG_PIXELS;
    if (moved) move(event);
  };
  addEventListener("pointermove", onMove, { signal });
  addEventListener("pointerup", () => stop(moved), { signal });
  addEventListener("pointercancel", () => stop(null), { signal });
  addEventListener("keydown", ({ key }) => key === "Escape" && stop(null), { signal });
}

/**
 * @param {PointerEvent} down
 * @param {string} title
 * @param {Drag} drag
 * @param {() => void} [click]
 */
function followDrag(down, title, drag, click) {
  /** @type {import("./dragging.js").Motion | undefined} */
  let motion;
  const move = (/** @type {PointerEvent} */ event) => {
    motion = drag(pointOf(event), event);
    drawMotion(motion);
  };
  follow(down, move, async (moved) => {
    if (moved === false) click?.();
    const locked = selection().some((layer) => layer.locked.some((part) => "xy".includes(part)));
    if (moved && motion) await change(title, motion.changes);
    else refresh();
    if (moved && motion?.shift && locked)
      complain("An expression sets this layer's place, and a drag leaves that alone.");
    if (isPictureShown()) drawSelection();
  });
}

/**
 * Select all that lies inside a box that is dragged out.
 * @param {PointerEvent} down
 * @param {() => void} click
 */
function followMarquee(down, click) {
  const from = pointOf(down);
  let box = bounds([from]);
  const move = (/** @type {PointerEvent} */ event) => {
    box = bounds([from, pointOf(event)]);
    fill(
      marks,
      svg("rect", { class: "marquee", x: box[0], y: box[1], width: box[2], height: box[3] }),
    );
  };
  follow(down, move, (moved) => {
    const isInside = (/** @type {Point} */ point) =>
      point.every((at, axis) => at >= box[axis] && at <= box[axis] + box[axis + 2]);
    const inside = [...design.layers.values()].filter(
      (layer) => layer.shown && outlineOf(layer).every(isInside),
    );
    if (moved)
      choose(
        inside.filter((layer) => !inside.some((other) => liesIn(layer, other))).map(({ id }) => id),
      );
    else click();
    refresh();
  });
}

/** @param {PointerEvent} down */
function press(down) {
  if (!design.view || down.button === 2) return;
  canvas.focus();
  if (down.button === 1 || isPanKeyDown) {
    const { x, y } = camera;
    const pan = (/** @type {PointerEvent} */ event) =>
      moveCamera(x + event.clientX - down.clientX, y + event.clientY - down.clientY);
    return follow(down, pan, () => drawSelection());
  }
  const [point, reach, [only]] = [pointOf(down), SNAP_PIXELS / camera.scale, selection()];
  const handle = /** @type {SVGElement} */ (down.target).dataset?.handle;
  if (handle === "turn") return followDrag(down, "Turn", startTurn(only, point));
  if (handle)
    return followDrag(
      down,
      "Resize",
      startResize(only, /** @type {Point} */ (handle.split(" ").map(Number)), point, reach),
    );
  const hits = layersAt(point);
  const deeper = hits[hits.findIndex(({ id }) => design.selected.includes(id)) + 1];
  const hit = down.ctrlKey || down.metaKey ? (deeper ?? hits[0]) : hits[0];
  const click = () => choose(hit ? [hit.id] : []);
  const isChosen = hit && selection().some((layer) => layer === hit || liesIn(hit, layer));
  if (hit && down.shiftKey && !isChosen) {
    choose([...design.selected, hit.id]);
    return followDrag(down, "Move", startMove(point, reach));
  }
  if (isChosen) {
    const drop = () => choose(design.selected.filter((id) => id !== hit.id));
    return followDrag(down, "Move", startMove(point, reach), down.shiftKey ? drop : click);
  }
  const [width, height] = design.view.face.size;
  if (!hit || areaOf(hit) > 0.8 * width * height) return followMarquee(down, click);
  click();
  followDrag(down, "Move", startMove(point, reach));
}

canvas.addEventListener("pointerdown", press);
canvas.addEventListener("pointermove", (/** @type {PointerEvent} */ event) => {
  const isIdle = !design.isDragging && !marks.querySelector("image");
  if (isIdle && !(event.target instanceof SVGCircleElement))
    drawSelection(layersAt(pointOf(event))[0]);
});
canvas.addEventListener("pointerleave", () => design.isDragging || drawSelection());
for (const name of ["keydown", "keyup", "blur"]) {
  canvas.addEventListener(name, (/** @type {KeyboardEvent} */ { key = " " }) => {
    if (key === " ") isPanKeyDown = canvas.classList.toggle("panning", name === "keydown");
  });
}
