// Making elements. Strings only ever become text nodes, so a card's text can't be markup.

export const $ = (id) => document.getElementById(id);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value != null) element.setAttribute(name, value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((c) => c != null && c !== false));
  return element;
}

export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Give a select these [value, label] options, keeping what was chosen if it is still there. */
export function offer(select, options) {
  const chosen = select.value;
  fill(select, options.map(([value, label]) => html("option", { value }, label)));
  if (options.some(([value]) => value === chosen)) select.value = chosen;
}

export function plural(count, noun, nouns = `${noun}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : nouns}`;
}

const MOST_LISTED = 200;

/** With `action`, a finding for which it returns a function is a button that calls it. */
export function findingList(findings, action = () => null) {
  if (!findings.length) return null;
  const rows = findings.slice(0, MOST_LISTED).map((finding) => {
    const onclick = action(finding);
    const words = [
      html("span", { class: "place" }, html("b", {}, finding.severity), " ", finding.place),
      html("span", {}, finding.message),
    ];
    const row = onclick ? html("button", { onclick }, words) : html("div", {}, words);
    return html("li", { class: finding.severity }, row);
  });
  const more = findings.length - rows.length;
  return html("ul", { class: "findings" }, rows, more > 0 && html("li", {}, `and ${more} more`));
}
