// What changes along an axis: swept parameters, game lengths, SPRTs and a training.

const MAX_SERIES = 8;
const charts = (list) => list.length > 0 && html("div", {class: "charts"}, list);

// Matches share their luck, so their bounds are averaged too: that errs on the wide side.
function pooled(parts) {
  const games = sum(parts.map((part) => part.games));
  const mean = (key) => sum(parts.map((part) => part.games * part[key])) / games;
  return {value: mean("value"), low: mean("low"), high: mean("high"), games};
}

// Where the parts are all of a player's games, that player's rating has the sharper interval.
const pooledByPlayer = (parts) => pooled(groupBy(parts, ({rating}) => rating).map(([rating, own]) =>
  (rating?.games === sum(own.map(({games}) => games)) ? {...scoreOf(rating), games: rating.games} : pooled(own))));

// Each match says something about each swept value in it. `keys` name the series that it may join,
// from one that holds all else equal to one that pools the most.
function sweepPoints({match, swept, ratings}) {
  const others = (player) => match.swept
    .filter((other) => other !== swept && other.player === player)
    .map((other) => `${other.parameter}=${other.value}`);
  const point = (side, ...keys) => ({...match.by_player[side].score, games: match.games, setting: swept.value,
                                     rating: ratings.get(`${match.game} ${match.players[side]}`),
                                     keys: keys.map((key) => key.flat().join(", "))});
  if (swept.player === null)
    return match.players.map((player, side) =>
      point(side, side ? [] : [versus(match), others(null)], [player, others(null)], [player]));
  const side = swept.player - 1, opponents = match.players.filter((_, index) => index !== side);
  return [point(side, [`vs ${opponents.join(" and ")}`, others(swept.player), others(null)],
                ["vs all", others(swept.player), others(null)], ["vs all", others(null)], ["all matches"])];
}

// Places ascending numbers to scale, from 0 to one less than their count. The scale is logarithmic
// where they span a factor of ten and that keeps the closest two further apart.
function toScale(numbers) {
  const spread = (values) => values.map((value) => ((values.length - 1) * (value - values[0])) / (values.at(-1) - values[0] || 1));
  const leastGap = (places) => extent(places.slice(1).map((place, index) => place - places[index]))[0];
  const linear = spread(numbers), logarithmic = spread(numbers.map(Math.log));
  const isLog = numbers[0] > 0 && numbers.at(-1) >= 10 * numbers[0] && leastGap(logarithmic) > 1.01 * leastGap(linear);
  return {places: isLog ? logarithmic : linear, isLog};
}

function sweepChart([title, found]) {
  const points = found.flatMap(sweepPoints);
  const settings = [...new Set(points.map(({setting}) => setting))];
  const areNumbers = found[0].swept.parameter !== "git" && settings.every((setting) => Number.isFinite(Number(setting)));
  if (areNumbers) settings.sort((a, b) => a - b);
  const choices = points[0].keys.map((_, level) =>
    groupBy(points.filter(({keys}) => keys[level]), ({keys}) => keys[level]));
  const whole = ([, list]) => new Set(list.map(({setting}) => setting)).size === settings.length;
  const series = choices.find((lines) => lines.length <= MAX_SERIES && lines.every(whole)) ?? choices.at(-1);
  const shown = series.slice(0, MAX_SERIES);
  const {places, isLog} = areNumbers ? toScale(settings.map(Number)) : {places: range(settings.length)};
  const line = ([name, list], index) => [name, groupBy(list, ({setting}) => setting).map(([setting, parts]) => {
    const score = pooledByPlayer(parts), nudge = 0.03 * (index - (shown.length - 1) / 2);
    return {...score, x: places[settings.indexOf(setting)] + nudge,
            tip: `${name}, ${setting}: ${percent(score.value)} (${percentRange(score)})`};
  }).sort((a, b) => a.x - b.x)];
  const lines = shown.map(line), yAxis = fittedScoreAxis(lines.flatMap(([, list]) => list));
  const even = evenScore(found[0].match.players.length);
  return chart({
    title, series: lines, yAxis,
    rules: even > yAxis.ticks[0] && even < yAxis.ticks.at(-1) ? [[even, "faint", "even"]] : [],
    xAxis: {title: found[0].swept.parameter + (isLog ? " (logarithmic scale)" : ""), ends: [-0.4, settings.length - 0.6],
            ticks: places, named: !areNumbers, label: (place) => settings[places.indexOf(place)]},
    caption: series.length > MAX_SERIES && `The first ${MAX_SERIES} of ${series.length} players.`,
  });
}

function sweepsSection(report) {
  const ratings = new Map(report.ratings?.map((rating) => [`${rating.game} ${rating.player}`, rating]));
  const found = report.matches.filter((match) => match.games > 0)
    .flatMap((match) => match.swept.map((swept) => ({match, swept, ratings})));
  const title = ({swept}) => `${swept.parameter} of ${swept.player === null ? "the game " : ""}${swept.owner}`;
  return charts(groupBy(found, title).map(sweepChart));
}

// A line for each ladder.
function scalingChart([game, steps]) {
  const ladders = groupBy(steps.filter((step) => step.seconds_per_move.value > 0), ({ladder}) => ladder);
  const series = ladders.slice(0, MAX_SERIES).map(([, own]) => [`${own[0].player} to ${own.at(-1).player}`,
    own.map((step) => ({...eloEstimate(step), x: Math.log10(step.seconds_per_move.value),
                        tip: `${step.player}: ${marginText(step)} at ${duration(step.seconds_per_move.value)}`}))]);
  const points = series.flatMap(([, list]) => list), [least, most] = extent(points.map(({x}) => x));
  const ticks = range(Math.ceil(most) - Math.floor(least) + 1).flatMap((power) =>
    (most - least < 2.5 ? [1, 2, 5] : [1]).map((digit) => Math.floor(least) + power + Math.log10(digit)));
  const shown = ticks.filter((_, index) => (ticks[index + 1] ?? Infinity) > least && (ticks[index - 1] ?? -Infinity) < most);
  return series.length > 0 && chart({
    title: `Strength against time on ${game}`, series,
    xAxis: {title: "time a move (logarithmic scale)", ticks: shown, label: (tick) => duration(1.0000001 * 10 ** tick)},
    yAxis: {title: "Elo", ticks: ticksOver(...extent(points.flatMap(({low, high}) => [low, high])), 1)},
    caption: ladders.length > MAX_SERIES && `The first ${MAX_SERIES} of ${ladders.length} ladders.`,
  });
}

function scalingSection({scaling}) {
  const gain = (key) => (step) => step[key].value !== null &&
    `${marginText({...step, elo: step[key].value, margin: step[key].high - step[key].value})} a ${step.per}`;
  const games = groupBy(scaling ?? [], ({game}) => game);
  return games.length > 0 && [charts(games.map(scalingChart)), forest(games, [
    ["player", "name", ({player}) => player], ["Elo", "number", marginText],
    ["this step", "number", gain("gain")], ["on average", "number", gain("mean_gain")]])];
}

function lengthChart(matches) {
  const games = sum(matches.map((match) => match.games));
  const points = groupBy(matches.flatMap((match) => match.lengths), ([plies]) => plies).map(([plies, parts]) => {
    const total = sum(parts.map(([, part]) => part));
    return {x: plies, value: total / games, tip: `${plies} plies: ${counted(total, "game")}`};
  });
  const [shortest, longest] = extent(points.map(({x}) => x));
  const seat = pooled(matches.map((match) => ({...match.first_seat, games: match.games})));
  return chart({
    series: [[null, points]], look: "bars",
    xAxis: {title: "plies", ticks: ticksOver(shortest - 1, longest + 1, 1)},
    yAxis: {title: "share of the games", ticks: ticksOver(0, extent(points.map(({value}) => value))[1]),
            label: (tick) => `${Number((100 * tick).toFixed(1))}%`},
    caption: `${counted(games, "game")} of ${sum(points.map(({x, value}) => x * value)).toFixed(1)} plies on average. ` +
             `The first seat scores ${percent(seat.value)} (${percentRange(seat)}).`,
  });
}

function lengthsSection(report) {
  const matches = report.matches.filter((match) => match.lengths?.some(([plies]) => plies > 0));
  const games = report.parties?.filter((party) => party.lengths?.some(([plies]) => plies > 0))
    .map((party) => [party.name, [party]]) ??
    groupBy(matches, ({game}) => game).filter(([, list]) => list.length > 1);
  return games.length + matches.length > 0 && chooser("Games", [
    ...games.map(([game, list]) => [`All matches on ${game}`, () => lengthChart(list)]),
    ...matches.map((match) => [matchName(match), () => lengthChart([match])])]);
}

function sprtChart(match) {
  const {model, elo0, elo1, bounds: [low, high], path} = match.sprt;
  const points = [[0, 0], ...path].map(([x, value]) => ({x, value}));
  return chart({
    title: matchName(match), series: [[null, points]],
    xAxis: {title: "games", ticks: ticksOver(0, Math.max(1, points.at(-1).x), 1)},
    yAxis: {title: "log-likelihood ratio", ticks: ticksOver(...extent([low, high, ...points.map(({value}) => value)]))},
    rules: [[high, "pass", `pass: ${elo1} Elo`], [low, "fail", `fail: ${elo0} Elo`]],
    caption: `The ${model} model; LLR ${match.llr.toFixed(2)} after ${counted(match.games, "game")}.`,
  });
}

function sprtSection(report) {
  const matches = report.matches.filter((match) => match.sprt);
  return matches.length > 6 ? chooser("Match", matches.map((match) => [matchName(match), () => sprtChart(match)])) :
    charts(matches.map(sprtChart));
}

function learningSection({generations}) {
  if (!generations) return null;
  const xAxis = {title: "generation", ticks: ticksOver(0, Math.max(1, generations.at(-1).generation), 1)};
  const curve = (estimate, text) => generations.map((own) => ({
    ...estimate(own), x: own.generation,
    tip: `generation ${own.generation}, ${counted(own.games, "game")}, ${duration(own.seconds)}: ${text(estimate(own))}`}));
  const fitted = (title, points) =>
    ({title, ticks: ticksOver(...extent(points.flatMap(({value, low, high}) => [value, low, high])))});
  const score = curve((own) => own.score, (own) => `${percent(own.value)} (${percentRange(own)})`);
  // A generation that won or lost every game has one bound, and is drawn there.
  const bounded = curve((own) => own.elo, eloText), eloAxis = fitted("Elo", bounded);
  const elo = bounded.map((point) => point.value !== null ? point :
    {...point, value: point.low ?? point.high, beyond: point.low === null ? -1 : 1,
     low: point.low ?? eloAxis.ticks[0], high: point.high ?? eloAxis.ticks.at(-1)});
  return charts([
    chart({title: "Score in the rating match", series: [[null, score]], look: "band", xAxis, yAxis: {...SCORE_AXIS, title: "score"}}),
    chart({title: "Elo in the rating match", series: [[null, elo]], look: "band", xAxis, yAxis: eloAxis,
           caption: elo.some(({beyond}) => beyond) && "An arrowhead marks the one bound of a generation that won or lost every game."}),
    ...["Policy", "Value"].map((head) => {
      const points = curve((own) => ({value: own[`${head.toLowerCase()}_loss`]}), ({value}) => value?.toFixed(3));
      return chart({title: `${head} loss`, series: [[null, points]], xAxis, yAxis: fitted("loss", points)});
    })]);
}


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
  const spelt = (...keys) => (own) => keys.map((key) => (own.switch ? Boolean(own[key]) : own[key])).join("..");
  const columns = [["parameter", "", ({name}) => isolated(name)], ["range", "number", spelt("low", "high")],
                   ["start", "number", spelt("start")], ["best", "number", spelt("best")],
                   ["", "", ({remark}) => remark]];
  return [
    html("p", {}, tuning.finished ? "Best: " : "Best so far: ", html("code", {}, best)),
    tuning.summary && html("p", {}, tuning.summary),
    forest([[null, tuning.parameters]], columns),
    charts(tuning.parameters.filter(({path}) => path.length > 0)
      .flatMap((parameter) => [pathChart(parameter), profileChart(parameter, tuning.self_play)]))];
}
