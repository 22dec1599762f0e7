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

