// A tuning: its best values, each parameter's path, and the score against each parameter.

const plainNumber = (value) => String(Number(value.toPrecision(6)));

function valueAxis({name, whole}, values) {
  return {title: name, ticks: ticksOver(...extent(values), whole ? 1 : 0), label: plainNumber};
}

function pathChart(parameter) {
  const points = parameter.path.map(([x, value, low, high]) => ({x, value, low, high}));
  return chart({
    title: `${parameter.name}: the path`, series: [[null, points]], look: "band",
    xAxis: {title: "games", ticks: ticksOver(0, points.at(-1).x, 1)},
    yAxis: valueAxis(parameter, [parameter.low, parameter.high]),
    caption: "The line is the best value so far, and the band holds the values being tried.",
  });
}

function profileChart(parameter, selfPlay) {
  const points = parameter.scores.map(({at, candidates, score}) => ({
    ...score, x: at, tip: `${counted(candidates, "candidate")} near ${plainNumber(at)}: ${percent(score.value)}`}));
  return chart({
    title: `${parameter.name}: the score`, series: [[null, points]],
    xAxis: valueAxis(parameter, [parameter.best, ...points.map(({x}) => x)]),
    yAxis: {title: "score", label: (tick) => `${plainNumber(100 * tick)}%`,
            ticks: ticksOver(...extent(points.flatMap(({value, low, high}) => [value, low, high])), 0.01)},
    caption: `Candidates against ${selfPlay ? "each other" : "the opponents"}, with 95% intervals. The other parameters vary too.`,
  });
}

function tuningSection({tuning, best}) {
  if (!tuning) return null;
  const columns = [["parameter", "", ({name}) => isolated(name)], ["range", "number", ({low, high}) => `${low}..${high}`],
                   ["start", "number", ({start}) => String(start)], ["best", "number", (own) => String(own.best)],
                   ["", "", ({remark}) => remark]];
  return [
    html("p", {}, tuning.finished ? "Best: " : "Best so far: ", html("code", {}, best)),
    tuning.summary && html("p", {}, tuning.summary),
    forest([[null, tuning.parameters]], columns),
    charts(tuning.parameters.filter(({path}) => path.length > 0)
      .flatMap((parameter) => [pathChart(parameter), profileChart(parameter, tuning.self_play)]))];
}
