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


// The two kinds of chart: intervals in a table, and lines or bars over two axes.

// Round numbers that cover low to high.
function ticksOver(low, high, leastStep = 0) {
  if (low === high) [low, high] = [low - 1, high + 1];
  const rough = Math.max((high - low) / 6, leastStep);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * [1, 2, 5, 10].find((factor) => unit * factor >= rough);
  const first = Math.floor(low / step + 1e-9);
  return range(Math.ceil(high / step - 1e-9) - first + 1)
    .map((index) => Number(((first + index) * step).toPrecision(12)));
}

function extent(values) {
  const known = values.filter(Number.isFinite);
  return known.length ? [known.reduce((a, b) => Math.min(a, b)), known.reduce((a, b) => Math.max(a, b))] : [0, 1];
}

const evenScore = (players) => 1 / players;

// As much of the scale as the estimates and their intervals take.
const fittedScoreAxis = (estimates) => ({
  title: "score", label: (tick) => `${Number((100 * tick).toPrecision(6))}%`,
  ticks: ticksOver(...extent(estimates.flatMap(({value, low, high}) => [value, low, high])), 0.001).filter((tick) => tick >= 0 && tick <= 1)});

const SCORE_AXIS = {ticks: [0, 0.25, 0.5, 0.75, 1], even: 0.5, label: (tick) => `${100 * tick}%`};

const legend = (names, paint = colour) => html("div", {class: "legend"}, names.map((name, index) =>
  html("span", {}, html("i", {style: `background: ${paint(index)}`}), isolated(name))));

// Each column is [heading, class, cell(item)], or "plot" for the estimates that marks(item) lists. The
// column after the plot holds the main figure. `axis.even` is a value, or a function of the item.
function forest(groups, columns, axis = SCORE_AXIS, marks, key) {
  const [low, high] = extent(axis.ticks);
  const place = (value) => (100 * (value - low)) / (high - low);
  const track = (...children) => html("div", {class: "track"}, children);
  const rule = (kind) => (value) => html("i", {class: kind, style: `left: ${place(value)}%`});
  const evenOf = (item) => [typeof axis.even === "function" ? axis.even(item) : axis.even].filter((even) => even >= low && even <= high);
  const plot = (estimates, item) => track(
    axis.ticks.map(rule("rule")), evenOf(item).map(rule("rule even")),
    estimates.map((estimate, index) => {
      const style = `color: ${colour(index)}; top: ${(100 * (index + 1)) / (estimates.length + 1)}%;`;
      const width = place(estimate.high) - place(estimate.low);
      return estimate.value !== null && [
        html("i", {class: "span", style: `${style} left: ${place(estimate.low)}%; width: ${width}%`}),
        html("i", {class: index ? "dot hollow" : "dot", style: `${style} left: ${place(estimate.value)}%`})];
    }));
  const heading = (column) => column !== "plot" ? html("th", {class: column[1]}, column[0]) :
    html("th", {class: "plot"}, track(axis.ticks.map((tick) =>
      html("span", {class: "tick", style: `left: ${place(tick)}%`}, axis.label(tick)))));
  const cell = (item) => (column, index) => column === "plot" ? html("td", {class: "plot"}, plot(marks(item), item)) :
    html("td", {class: `${column[1]}${columns[index - 1] === "plot" ? " main" : ""}`, "data-heading": column[0]}, column[2](item));
  return saveable(key, html("div", {class: "scroll"}, html("table", {class: "forest"},
    html("thead", {}, html("tr", {}, columns.map(heading))),
    html("tbody", {}, groups.map(([title, items]) => [
      title && html("tr", {class: "group"}, html("th", {colspan: columns.length}, title)),
      items.map((item) => html("tr", {}, columns.map(cell(item))))])))));
}

// A phone gets a smaller frame, so that its text need not shrink.
const IS_PHONE = innerWidth < 560, CHART_WIDTH = IS_PHONE ? 350 : 520;
const FRAME = {width: CHART_WIDTH, height: 290, left: 56, right: CHART_WIDTH - 20, top: 12, bottom: 244};

function scaleOver(axis, from, to) {
  const [low, high] = axis.ends ?? extent(axis.ticks);
  return (value) => from + ((to - from) * (value - low)) / (high - low);
}

const LETTER = 6.8, LINE = 15, SLANT = 60;

// The labels under the axis, as [x, text], without those that would run into the one before.
// Names that do not fit side by side are slanted, and `depth` is the room that this takes.
function labelsUnder(axis, x) {
  const all = axis.ticks.map((tick) => [x(tick), String((axis.label ?? count)(tick))]);
  const apart = (gap) => all.reduce((kept, own) =>
    (kept.length && own[0] - kept.at(-1)[0] < gap(own[1], kept.at(-1)[1]) ? kept : [...kept, own]), []);
  const level = apart((a, b) => (LETTER * (a.length + b.length + 1)) / 2);
  if (!axis.named || level.length === all.length) return {labels: level, depth: 0};
  return {labels: apart(() => LINE), depth: LETTER * Math.sin((SLANT * Math.PI) / 180) * extent(all.map(([, text]) => text.length))[1]};
}

function drawAxes(xAxis, yAxis, {labels, depth}, y) {
  const {left, right, top, bottom, height} = FRAME;
  return [
    yAxis.ticks.map((tick) => [
      svg("line", {class: "grid", x1: left, x2: right, y1: y(tick), y2: y(tick)}),
      svg("text", {x: left - 6, y: y(tick) + 4, "text-anchor": "end"}, (yAxis.label ?? count)(tick))]),
    labels.map(([x, text]) => svg("text", {class: "under", x, y: bottom + 18, ...(depth ?
      {"text-anchor": "end", transform: `rotate(${-SLANT} ${x} ${bottom + 12})`} : {"text-anchor": "middle"})}, text)),
    svg("text", {x: (left + right) / 2, y: height + depth - 8, "text-anchor": "middle"}, xAxis.title),
    svg("text", {transform: `translate(11 ${(top + bottom) / 2}) rotate(-90)`, "text-anchor": "middle"}, yAxis.title)];
}

// A point is {x, value}, with low and high if it has an interval, and a `tip` if it is marked.
// One that lies `beyond` its value, by 1 above it or by -1 below, is marked with an arrowhead.
function drawSeries(points, paint, x, y, look) {
  const style = `color: ${paint}`;
  const path = (list, key) => list.map((point) => `${x(point.x)},${y(point[key])}`).join(" ");
  if (look === "bars") {
    const width = Math.min(40, 0.85 * (x(1) - x(0)));
    return svg("g", {style, fill: "currentColor"}, points.map((point) => svg("rect",
      {x: x(point.x) - width / 2, width, y: y(point.value), height: y(0) - y(point.value)},
      svg("title", {}, point.tip))));
  }
  const bounded = points.filter((point) => Number.isFinite(point.low) && Number.isFinite(point.high));
  const outlined = look === "outlined";
  return svg("g", {style, fill: "currentColor", stroke: outlined ? "#777" : "currentColor"},
    outlined && svg("polyline", {points: path(points, "value"), fill: "none", "stroke-width": 3.2}),
    look === "band" ?
      svg("polygon", {points: `${path(bounded, "low")} ${path([...bounded].reverse(), "high")}`, opacity: 0.2, stroke: "none"}) :
      bounded.map((point) => svg("line", {x1: x(point.x), x2: x(point.x), y1: y(point.low), y2: y(point.high), "stroke-width": 1.5})),
    svg("polyline", {points: path(points, "value"), fill: "none", stroke: "currentColor", "stroke-width": 1.8}),
    points.map((point) => point.tip && (point.beyond ?
      svg("path", {d: `M${x(point.x) - 4},${y(point.value)}h8l-4,${-8 * point.beyond}z`}, svg("title", {}, point.tip)) :
      svg("circle", {cx: x(point.x), cy: y(point.value), r: points.length > 40 ? 1.5 : 3}, svg("title", {}, point.tip)))));
}

// `series` is a list of [name, points], and `rules` one of [value, class, label]. `marks(x)` draws
// more under the series, and `pick` is told the x of a click.
function chart({title, series, xAxis, yAxis, look, rules = [], caption, paint = colour, marks, pick}) {
  const {width, height, left, right, top, bottom} = FRAME;
  const x = scaleOver(xAxis, left, right), y = scaleOver(yAxis, bottom, top), under = labelsUnder(xAxis, x);
  const click = ({clientX, currentTarget}) =>
    pick((new DOMPoint(clientX).matrixTransform(currentTarget.getScreenCTM().inverse()).x - x(0)) / (x(1) - x(0)));
  return saveable(
    title && html("h3", {}, title),
    svg("svg", {class: "chart", overflow: "visible", viewBox: `0 0 ${width} ${height + under.depth}`, role: "img", "aria-label": `${yAxis.title} by ${xAxis.title}`,
                ...(pick && {click, cursor: "pointer"})},
      drawAxes(xAxis, yAxis, under, y), marks?.(x),
      rules.map(([value, kind, label]) => svg("g", {class: kind},
        svg("line", {x1: left, x2: right, y1: y(value), y2: y(value), stroke: "currentColor", "stroke-dasharray": "5 4"}),
        svg("text", {x: left + 4, y: y(value) + (value > 0 ? 14 : -5), style: "fill: currentColor"}, label))),
      series.map(([, points], index) =>
        drawSeries(points.filter((point) => point.value !== null), paint(index), x, y, look))),
    series[0][0] && legend(series.map(([name]) => name), paint),
    caption && faint(caption));
}


// Saves a chart as an SVG file. Some charts are tables, so the file is traced from the page as drawn.

const PAINTS = ["fill", "stroke", "font-size", "font-weight", "text-anchor"];

// Any CSS colour in the form that every SVG reader knows.
function plainColour(colour) {
  const context = html("canvas", {width: 1, height: 1}).getContext("2d");
  context.fillStyle = colour;
  context.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = context.getImageData(0, 0, 1, 1).data;
  return alpha > 0 ? `rgb(${red}, ${green}, ${blue})` : "none";
}

function traceDrawing(drawing, place) {
  const copy = drawing.cloneNode(true), copies = [...copy.querySelectorAll("*")];
  drawing.querySelectorAll("*").forEach((part, index) => {
    const style = getComputedStyle(part);
    copies[index].removeAttribute("style");
    for (const name of PAINTS) copies[index].setAttribute(name, style.getPropertyValue(name).replace(/currentcolor/i, style.color));
  });
  return fill(copy, place, []);
}

// A <text> for each line that the letters fall on.
function traceText(node, at) {
  const style = getComputedStyle(node.parentElement), cursor = document.createRange(), lines = [];
  for (const {0: letter, index} of node.data.matchAll(/./gsu)) {
    cursor.setStart(node, index);
    cursor.setEnd(node, index + letter.length);
    const box = cursor.getBoundingClientRect(), line = lines.at(-1);
    if (!line || (box.width > 0 && box.top > line.box.top + box.height / 2)) lines.push({box, text: letter});
    else Object.assign(line, {box: box.width > 0 && box.left < line.box.left ? box : line.box, text: line.text + letter});
  }
  return lines.map(({box, text}) => svg("text", {x: at(box).x, y: at(box).y + 0.8 * box.height, fill: style.color,
    "font-size": style.fontSize, "font-weight": style.fontWeight, "xml:space": "preserve"}, text));
}

function trace(node, at, paint) {
  if (node instanceof Text) return traceText(node, at);
  const style = getComputedStyle(node), place = at(node.getBoundingClientRect());
  if (style.display === "none" || node.matches(".controls")) return [];
  if (node instanceof SVGElement) return traceDrawing(node, place);
  if (node instanceof HTMLCanvasElement) return svg("image", {...place, href: node.toDataURL(), style: "image-rendering: pixelated"});
  const ground = paint(style.backgroundColor), isRound = style.borderRadius === "50%";
  const edge = parseFloat(style.borderLeftWidth) > 0 && node.tagName === "I" && paint(style.borderLeftColor);
  return [
    (ground !== "none" || edge) && svg("rect", {...place, rx: isRound ? place.width : 0,
      fill: edge && !isRound ? edge : ground, stroke: (isRound && edge) || "none"}),
    [...node.childNodes].map((child) => trace(child, at, paint))];
}

function svgOf(figure) {
  const frame = figure.getBoundingClientRect(), margin = 16, colours = new Map();
  const width = figure.scrollWidth + 2 * margin, height = Math.ceil(frame.height) + 2 * margin;
  const at = (box) => ({x: box.left - frame.left + margin, y: box.top - frame.top + margin, width: box.width, height: box.height});
  const paint = (colour) => colours.get(colour) ?? colours.set(colour, plainColour(colour)).get(colour);
  const page = getComputedStyle(document.body);
  return new XMLSerializer().serializeToString(svg("svg", {width, height, viewBox: `0 0 ${width} ${height}`, "font-family": page.fontFamily},
    svg("rect", {width, height, fill: page.backgroundColor}), trace(figure, at, paint)));
}

// The file is as wide as a desktop's page, and is headed by all that says what the figure shows.
function save(figure) {
  const titles = [], scrolled = scrollY;
  for (let own = figure; (own = own.parentElement.closest("[data-title]")); ) titles.unshift(own.dataset.title);
  const heading = html("h3", {}, titles.map((title, index) => [index > 0 && " · ", isolated(title)]));
  figure.prepend(heading);
  figure.classList.add("saving");
  layOut(1240);
  const href = URL.createObjectURL(new Blob([svgOf(figure)], {type: "image/svg+xml"}));
  heading.remove();
  figure.classList.remove("saving");
  layOut();
  scrollTo(scrollX, scrolled);
  html("a", {href, download: `${figure.closest("section").id}.svg`}).click();
}

function saveable(...parts) {
  const figure = html("figure", {}, parts);
  return html("div", {}, figure, html("button", {class: "save controls", click: () => save(figure)}, "Save as SVG"));
}
