// Building blocks. Text enters the page only as text nodes and attributes, never as markup.

// As in the other formats: these would turn the rest of a line around, or be refused in a saved SVG.
const CONTROLS = /[\p{Cc}\u2028-\u202e\u2066-\u2069\ufffe\uffff]/gu;
const printable = (text) => text.replace(/[\t\r\n]/g, " ").replace(CONTROLS, "\ufffd");

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, printable(String(value)));
  }
  for (const child of children.flat(Infinity))
    if (child || child === 0) node.append(typeof child === "string" ? printable(child) : child);
  return node;
}

const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// Names may run right to left.
const isolated = (text) => html("bdi", {}, text);
const faint = (...children) => html("p", {class: "faint"}, children);
const colour = (index) => `var(--series-${index % 8})`;
const sum = (values) => values.reduce((total, value) => total + value, 0);
const range = (length) => Array.from({length}, (_, index) => index);

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return [...groups];
}

// Long names lose the start and the end that they all share, and keep what tells them apart.
function shortened(names, longest = 30) {
  const letters = names.map((name) => [...name]), shortest = Math.min(...letters.map(({length}) => length));
  if (names.length < 2 || letters.every(({length}) => length <= longest)) return names;
  const shared = (at, most) => Math.max(0, range(most).findIndex((index) => letters.some((own) => at(own, index) !== at(letters[0], index))) - 6);
  const start = shared((own, index) => own[index], shortest + 1), end = shared((own, index) => own.at(-1 - index), shortest + 1 - start);
  return letters.map((own) => (start ? "…" : "") + own.slice(start, own.length - end).join("") + (end ? "…" : ""));
}

// A table that is too wide for the page folds each of its rows into several lines.
function foldTables(within) {
  const tables = [...within.querySelectorAll(".forest")];
  for (const table of tables) table.classList.remove("folded");
  for (const table of tables.filter((own) => !own.closest(".saving") && own.offsetWidth > own.parentElement.clientWidth + 1))
    table.classList.add("folded");
}

// Lays the page out for paper or a file of this width, or without one for the window again.
function layOut(width) {
  document.querySelector("main").style.width = width ? `${width}px` : "";
  foldTables(document);
}

// A menu of [label, draw] pairs, above what the chosen one draws.
function chooser(name, options) {
  const draw = ([label, content]) => html("div", {"data-title": label}, content());
  const shown = html("div", {}, draw(options[0]));
  const change = (event) => {
    shown.replaceChildren(draw(options[event.target.selectedIndex]));
    foldTables(shown);
  };
  const items = options.map(([label]) => html("option", {}, label));
  return [options.length > 1 && html("select", {"aria-label": name, change}, items), shown];
}

const count = (value) => value.toLocaleString("en-US");
const counted = (value, noun) => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;
const signed = (value) => (Math.round(value) > 0 ? "+" : "") + (Math.round(value) || 0);
const versus = (match) => match.players.join(" vs ");
const matchName = (match) => `${match.match}. ${versus(match)} on ${match.game}`;
const scoreOf = (item) => ({value: item.score, low: item.interval[0], high: item.interval[1]});

function hundredths(share, decimals = 1) {
  if (share === 0 || share === 1) return String(100 * share);
  while (decimals < 10 && [0, 100].includes(Number((100 * share).toFixed(decimals)))) decimals++;
  return (100 * share).toFixed(decimals);
}

const percent = (share, decimals) => (share === null ? "" : hundredths(share, decimals) + "%");
const percentRange = ({low, high}) => `${hundredths(low)}–${hundredths(high)}%`;

function eloText(elo) {
  if (!elo || (elo.low === null && elo.high === null)) return "";
  if (elo.high === null) return `≥ ${Math.floor(elo.low)}`;
  if (elo.low === null) return `≤ ${Math.ceil(elo.high)}`;
  return `${signed(elo.value)} (${signed(elo.low)} to ${signed(elo.high)})`;
}

function duration(seconds) {
  if (seconds === null) return "";
  const units = [[7200, 3600, "h"], [600, 60, "min"], [1, 1, "s"], [1e-3, 1e-3, "ms"], [1e-6, 1e-6, "µs"]];
  const [, size, name] = units.find(([least]) => seconds >= least) ?? [0, 1e-9, "ns"];
  return `${Number((seconds / size).toPrecision(3))} ${name}`;
}

