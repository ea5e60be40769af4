// The charts of pnp stats, for the set or for a section of the list in the deck box.

import { $, fill, findingList, html, offer, plural } from "./elements.js";
import { ask, game, inTurn, keepFresh, on } from "./game.js";

const MOST_BARS = 60;

const weigh = inTurn(async () => {
  if (game.view !== "balance" || !game.catalogue) return;
  const section = $("pool").value || null;
  const odds = $("odds").value.trim();
  const by = $("by").value.trim();
  const numbers = { at_least: Number($("at-least").value), draws: Number($("draws").value) };
  const isWhole = Object.values(numbers).every(Number.isSafeInteger);
  const question = { section, by: by ? [by] : [], ...(odds && isWhole && { odds, ...numbers }) };
  const deck = section && { text: $("list").value, format: $("format").value || null };
  const { stats, faults, findings, failed, hint: nearMiss } = await ask("figures", { question, deck });
  const hint = findings?.length > 0 && "Until these are mended, the figures may be off:";
  const aboutBy = (fault) => fault.message.startsWith("--by");
  const own = (fault) => ({ ...fault, message: fault.message.replace(/^--(by|odds): |^--/, "") });
  fill(
    $("balance-findings"),
    hint && html("p", { class: "hint" }, hint),
    findingList(failed ?? [...faults.filter(aboutBy).map(own), ...findings.slice(0, 3)]),
  );
  if (!stats) return;
  const fraction = { severity: "error", place: "", message: "Draws and cards come in whole numbers." };
  const mistakes = findingList(isWhole ? faults.filter((fault) => !aboutBy(fault)).map(own) : [fraction]);
  fill($("counted"), `${plural(stats.cards, "card")}, ${plural(stats.copies, "copy", "copies")}`);
  $("curve").hidden = !stats.curve;
  fill($("curve"), stats.curve && counted(stats.curve, " curve", stats.copies));
  fill($("chance"), stats.odds ? chance(stats.odds, stats.copies) : (mistakes ?? invitation()));
  if (stats.odds && nearMiss) $("chance").append(html("p", { class: "hint" }, nearMiss));
  const panels = stats.counts.map((chart) => counted(chart, "", stats.copies));
  fill($("counts"), panels.map((parts) => html("div", { class: "panel" }, parts)));
});

function invitation() {
  return html("p", { class: "hint" }, "Describe the cards you hope to draw, as in a card rule.");
}

function counted({ label, bars, blank, mean }, kind, total) {
  const most = Math.max(1, ...bars.map((bar) => bar.copies));
  const upright = mean !== null && bars.length <= 16;
  const rows = bars.slice(0, MOST_BARS).map(({ value, copies, cards }) => ({
    label: value,
    share: copies / most,
    figure: copies.toLocaleString("en"),
    title: `${value}: ${Math.round((100 * copies) / total)}%, ${plural(cards, "different card")}`,
  }));
  const notes = [
    mean !== null && `mean ${Number(mean.toFixed(2))}`,
    blank > 0 && `${blank.toLocaleString("en")} blank`,
    bars.length > MOST_BARS && `${MOST_BARS} of ${bars.length} values`,
  ];
  const heading = html("h3", {}, label, kind, html("small", {}, notes.filter(Boolean).join(" · ")));
  return [heading, chart(upright ? "columns" : "rows", rows)];
}

function chance({ matching, by_draw: steps }, total) {
  const rows = steps.map(({ draws, probability, percent }) => ({
    label: draws,
    share: probability,
    figure: steps.length <= 10 ? percent.replace("under ", "<").replace("over ", ">") : "",
    title: `${plural(draws, "draw")}: ${percent}`,
  }));
  const matches = `${matching.toLocaleString("en")} of ${plural(total, "card")} match`;
  const answer = html("p", { class: "answer" }, html("b", {}, steps.at(-1).percent), matches);
  return [answer, chart("columns odds", rows)];
}

function chart(kind, rows) {
  const bars = rows.map(({ label, share, figure, title }) => {
    const bar = html("span", { class: "bar" }, html("i", {}), html("b", {}, figure));
    return html("li", { title, "--share": share }, html("span", { class: "label" }, label), bar);
  });
  return html("ul", { class: `chart ${kind}` }, bars);
}

function offerPools() {
  const { complete, sections } = game.deck?.verdict ?? {};
  if (!complete && $("pool").value) return; // the list is being typed; the server says what it lacks
  const parts = complete ? sections.filter(({ size }) => size) : [];
  offer($("pool"), [["", "The whole set"], ...parts.map((s) => [s.name, `Deck: ${s.title}`])]);
}

for (const id of ["pool", "by", "odds", "at-least", "draws"]) $(id).addEventListener("input", weigh);
on("verdict", () => {
  offerPools();
  weigh();
});
on("weigh", () => ($("pool").selectedIndex = 1));
on("view", weigh);
keepFresh("balance", () => {
  fill($("field-names"), game.catalogue.fields.map(([value]) => html("option", { value })));
});
offerPools();
