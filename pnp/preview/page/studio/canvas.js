// @ts-check
// The canvas: the true drawing of a face, with the selection and the guides over it.

import { design, nameOf, selection } from "./design_state.js";
import { apply, outlineOf, pointIn } from "./geometry.js";
import { address, fill, game, html, on, svg, tell } from "./page.js";

/** @typedef {import("./types.js").Point} Point */
/** @typedef {import("./types.js").Layer} Layer */
/** @typedef {import("./types.js").Look} Look */

const MAX_PICTURE_PIXELS = 2400;
/** @type {Point[]} */
const HANDLES = [
  [0, 0],
  [0.5, 0],
  [1, 0],
  [1, 0.5],
  [1, 1],
  [0.5, 1],
  [0, 1],
  [0, 0.5],
];

const picture = html("div", { class: "drawing" });
const guides = svg("g");
export const marks = svg("g");
const overlay = svg("svg", { "aria-hidden": "true" }, guides, marks);
const paper = html("div", { class: "paper" }, picture, overlay);
const readout = html("output", { class: "readout" });
export const canvas = html(
  "div",
  {
    id: "canvas",
    tabindex: 0,
    role: "application",
    "aria-label": "The design. Arrow keys move the selected layer.",
  },
  paper,
  readout,
);

export const camera = { zoom: 1, x: 0, y: 0, scale: 1 }; // a zoom of 1 fits the window; scale is pixels to a point
let wantedUrl = "";
let shownUrl = "";

export const isPictureShown = () => wantedUrl === shownUrl;

/**
 * Give the address of a face's picture, sharp enough at this many pixels to a point.
 * @param {Look} look
 * @param {number} scale
 */
export function pictureUrl(look, scale) {
  /** @type {number[]} */
  const steps = game.catalogue?.resolutions ?? [150];
  const dpi = 72 * Math.min(scale * devicePixelRatio, MAX_PICTURE_PIXELS / Math.max(...look.size));
  return address(
    "pictures",
    look.picture,
    steps.find((step) => step >= dpi * 0.9) ?? Math.max(...steps),
  );
}

/** @param {Look} look */
async function loadPicture(look) {
  const url = pictureUrl(look, camera.scale);
  if (url === wantedUrl) return;
  wantedUrl = url;
  const image = html("img", { src: url, alt: "", draggable: "false" });
  const isGood = await image.decode().then(
    () => true,
    () => false,
  );
  if (url !== wantedUrl) return;
  shownUrl = url;
  fill(picture, isGood ? image : html("p", { class: "hint" }, "This could not be drawn."));
  if (!design.isDragging) drawSelection();
  tell("drawn");
}

function layOut() {
  const look = design.view?.face;
  if (!look || !canvas.clientWidth) return;
  const [width, height] = look.size.map((side) => side + 2 * look.bleed);
  const fitting = Math.min((canvas.clientWidth - 40) / width, (canvas.clientHeight - 40) / height);
  camera.scale = Math.max(fitting, 0.05) * camera.zoom;
  paper.style.width = `${width * camera.scale}px`;
  paper.style.height = `${height * camera.scale}px`;
  paper.style.translate = `calc(${camera.x}px - 50%) calc(${camera.y}px - 50%)`;
  overlay.setAttribute("viewBox", `${-look.bleed} ${-look.bleed} ${width} ${height}`);
  drawGuides(look);
  if (
    !design.isDragging &&
    (pictureUrl(look, camera.scale) === shownUrl || !marks.querySelector("image"))
  )
    drawSelection();
  loadPicture(look);
  tell("zoom", camera.zoom);
}

/** @param {Look} look */
function drawGuides({ size: [width, height], bleed, die, flaws }) {
  const safe = design.view?.safe ?? 0;
  /** @type {(x: number, y: number, w: number, h: number) => string} */
  const box = (x, y, w, h) => `M${x} ${y}h${w}v${h}h${-w}z`;
  const trim = die?.map((ring) => `M${ring.join("L")}z`).join("") ?? box(0, 0, width, height);
  fill(
    guides,
    svg("path", {
      class: "cut-away",
      d: box(-bleed, -bleed, width + 2 * bleed, height + 2 * bleed) + trim,
    }),
    svg("path", { class: "cut", d: trim }),
    !die &&
      svg("path", { class: "safe-zone", d: box(safe, safe, width - 2 * safe, height - 2 * safe) }),
    flaws.map((spot) => svg("path", { class: "misfit", d: box(...spot) })),
  );
}

/** @type {(points: Point[], kind: string) => any} */
const polygon = (points, kind) => svg("polygon", { class: kind, points: points.join(" ") });

/** @param {Layer} layer */
function handlesOf(layer) {
  if (layer.loose || !layer.copies.length) return [];
  const [{ box, matrix }] = layer.copies;
  const radius = 4.5 / camera.scale;
  const isFree = (/** @type {Point} */ [across, down]) =>
    (across !== 0.5 && !layer.locked.includes("width")) ||
    (down !== 0.5 && !layer.locked.includes("height"));
  const isRoomy = (/** @type {Point} */ share) =>
    share.every((part, axis) => part !== 0.5 || box[axis + 2] > 6 * radius);
  const shares = layer.kind === "line" ? [HANDLES[0], HANDLES[4]] : HANDLES.filter(isRoomy);
  const handles = shares.filter(isFree).map((share) => {
    const [cx, cy] = apply(matrix, pointIn(box, share));
    return svg("circle", { class: "handle", cx, cy, r: radius, "data-handle": share.join(" ") });
  });
  if (layer.locked.includes("turn") || layer.kind === "line") return handles;
  const [[x1, y1], [cx, cy]] = [0, 5 * radius].map((rise) =>
    apply(matrix, [box[0] + box[2] / 2, box[1] - rise]),
  );
  const turner = svg("circle", {
    class: "handle turner",
    cx,
    cy,
    r: radius,
    "data-handle": "turn",
  });
  return [svg("line", { class: "chosen", x1, y1, x2: cx, y2: cy }), turner, ...handles];
}

/** @param {Layer} [hovered] */
export function drawSelection(hovered) {
  const chosen = selection();
  fill(
    marks,
    hovered && polygon(outlineOf(hovered), "hovered"),
    chosen.map((layer) => polygon(outlineOf(layer), "chosen")),
    chosen.length === 1 && handlesOf(chosen[0]),
  );
  fill(readout, hovered && nameOf(hovered));
}

/** @param {import("./dragging.js").Motion} motion */
export function drawMotion({ outlines, lines: [x, y], shift, words }) {
  const look = design.view?.face;
  if (!look) return;
  const [width, height] = look.size.map((side) => side + 2 * look.bleed);
  const ghost = shift && [
    svg(
      "clipPath",
      { id: "moving" },
      outlines.map((points) => polygon(points, "")),
    ),
    svg("image", {
      href: shownUrl,
      x: shift[0] - look.bleed,
      y: shift[1] - look.bleed,
      width,
      height,
      "clip-path": "url(#moving)",
      preserveAspectRatio: "none",
    }),
  ];
  fill(
    marks,
    ghost,
    outlines.map((points) => polygon(points, "chosen")),
    x !== null && svg("line", { class: "snapped", x1: x, x2: x, y1: -height, y2: 2 * height }),
    y !== null && svg("line", { class: "snapped", y1: y, y2: y, x1: -width, x2: 2 * width }),
  );
  fill(readout, words);
}

/**
 * Give the point of the face that lies under the pointer.
 * @param {MouseEvent} event
 * @returns {Point}
 */
export function pointOf({ clientX, clientY }) {
  const [{ left, top }, bleed] = [paper.getBoundingClientRect(), design.view?.face.bleed ?? 0];
  return [(clientX - left) / camera.scale - bleed, (clientY - top) / camera.scale - bleed];
}

/** @type {(x: number, y: number) => void} */
export function moveCamera(x, y) {
  const [across, down] = [paper.clientWidth, paper.clientHeight].map((side) => side / 2 + 100);
  Object.assign(camera, {
    x: Math.min(Math.max(x, -across), across),
    y: Math.min(Math.max(y, -down), down),
  });
  layOut();
}

/**
 * Zoom by a factor, round a point from the canvas's middle. A factor of 0 fits the window.
 * @param {number} factor
 */
export function zoomBy(factor, x = 0, y = 0) {
  const zoom = factor ? Math.min(Math.max(camera.zoom * factor, 0.25), 12) : 1;
  const change = zoom / camera.zoom;
  Object.assign(
    camera,
    factor
      ? { zoom, x: x + (camera.x - x) * change, y: y + (camera.y - y) * change }
      : { zoom, x: 0, y: 0 },
  );
  layOut();
}

/** @param {WheelEvent} event */
function roll(event) {
  event.preventDefault();
  if (!(event.ctrlKey || event.metaKey))
    return moveCamera(camera.x - event.deltaX, camera.y - event.deltaY);
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const factor = Math.exp(-Math.min(Math.max(event.deltaY, -50), 50) / 200);
  zoomBy(factor, event.clientX - left - width / 2, event.clientY - top - height / 2);
}

canvas.addEventListener("wheel", roll, { passive: false });
new ResizeObserver(layOut).observe(canvas);
on("design catalogue", layOut);
on("selection", () => drawSelection());
