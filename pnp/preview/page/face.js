// A face on the page: its picture, loaded when it is nearly in sight, and the guides over it.

import { fill, html, svg } from "./elements.js";
import { address, game, on } from "./game.js";

const AT_ONCE = 2; // more would only make the server finish each one later
const waiting = new Set();
const loaded = new Set();
let loading = 0;
let timer = null;

export class Face {
  constructor() {
    this.picture = html("div", { class: "picture" });
    this.guides = svg("svg", { class: "guides", "aria-hidden": "true" });
    this.element = html("div", { class: "face" }, this.picture, this.guides);
    this.look = this.wanted = null;
  }

  /** Show this look at about `width` pixels. The old picture stays until the new one is ready. */
  show(look, width, label) {
    const dpi = (width * devicePixelRatio * 72) / look.size[0];
    const { resolutions } = game.catalogue;
    const enough = resolutions.find((step) => step >= dpi * 1.15) ?? resolutions.at(-1);
    const url = address("pictures", look.picture, enough) + (game.switches.has("press") ? "?press" : "");
    const changed = look !== this.look;
    if (changed) this.outline(look);
    this.label = label;
    if (url === this.wanted && !(changed && this.failed)) return;
    this.wanted = url;
    this.failed = false;
    if (!this.picture.firstChild) fill(this.picture, html("p", { class: "drawing" }, "Drawing…"));
    waiting.add(this);
    if (loaded.has(url)) this.load();
    else loadSoon();
  }

  clear(words) {
    this.look = this.wanted = null;
    waiting.delete(this);
    fill(this.picture, words && html("p", {}, words));
    fill(this.guides);
  }

  outline(look) {
    const [width, height] = look.size;
    const share = ([x, y]) => `${(100 * x) / width}% ${(100 * y) / height}%`;
    const { style } = this.element;
    this.look = look;
    style.setProperty("--w", width);
    style.setProperty("--h", height);
    style.setProperty("--bleed", look.bleed);
    style.setProperty("--die", look.die ? `polygon(${look.die.flat().map(share)})` : "none");
    this.element.classList.toggle("shaped", Boolean(look.die));
    this.guides.setAttribute("viewBox", `0 0 ${width} ${height}`);
    fill(this.guides, guides(look));
  }

  async load() {
    const url = this.wanted;
    const image = html("img", { src: url, alt: this.label, draggable: "false" });
    waiting.delete(this);
    try {
      await image.decode();
      loaded.add(url);
      if (url === this.wanted) fill(this.picture, image);
    } catch {
      const again = await fetch(url).catch(() => null);
      const reason = await again?.json().catch(() => null);
      if (url !== this.wanted) return;
      this.failed = true;
      if (again?.status === 404) return; // the card has changed again, and its new look is on its way
      fill(this.picture, html("p", {}, reason?.failed[0].message ?? "This could not be drawn."));
    }
  }
}

function guides(look) {
  const [w, h] = look.size;
  const { safe } = game.catalogue;
  const box = (kind, [x, y, width, height]) =>
    width > 0 && height > 0 && svg("rect", { class: kind, x, y, width, height });
  const layers = look.layers.map(({ name, text, corners }) => {
    const [x, y] = corners[0];
    const label = svg("text", { x: Math.max(x, 0) + 1, y: Math.max(y, 0) + 4 }, name);
    const outline = svg("polygon", { points: corners.join(" ") });
    return svg("g", { class: text ? "layer words" : "layer" }, outline, name && label);
  });
  return [
    layers,
    look.die?.map((ring) => svg("polygon", { class: "trim", points: ring.join(" ") })) ??
      box("trim", [0, 0, w, h]),
    !look.die && box("safe", [safe, safe, w - 2 * safe, h - 2 * safe]),
    look.flaws.map((spot) => box("flaw", spot)),
  ];
}

/** How far out of sight a face is, in pixels; below 0 for one in sight, the topmost lowest. */
function distance(face) {
  if (face.element.closest("[inert]")) return Infinity;
  const { top, bottom, left } = face.element.getBoundingClientRect();
  const away = Math.max(top - innerHeight, -bottom);
  const first = face.element.closest("dialog") ? 1e7 : 0;
  return away > 0 ? away : top * 10 + left / 100 - 1e6 - first;
}

/** Once for all the faces that one scroll or one answer puts on the page. */
function loadSoon() {
  timer ??= setTimeout(() => {
    timer = null;
    loadNext();
  }, 15);
}

function loadNext() {
  if (loading >= AT_ONCE) return;
  for (const face of waiting) if (!face.element.isConnected) waiting.delete(face);
  const near = [...waiting].map((face) => [distance(face), face]).filter(([d]) => d < innerHeight);
  for (const [, face] of near.sort((a, b) => a[0] - b[0]).slice(0, AT_ONCE - loading)) {
    loading += 1;
    face.load().finally(() => {
      loading -= 1;
      loadNext();
    });
  }
}

addEventListener("scroll", loadSoon, { capture: true, passive: true });
addEventListener("resize", loadSoon);
on("view", loadNext);
