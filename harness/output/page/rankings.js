// Ratings, their history and the cross-table.

const MAX_TABLE_PLAYERS = 100;

const eloEstimate = ({elo, margin}) => ({value: elo, low: elo - margin, high: elo + margin});

const listed = (names) => [names.slice(0, 3).map((name, index) => [index > 0 && ", ", isolated(name)]),
                           names.length > 3 && ` and ${names.length - 3} more`];

function ratingsTable(ratings) {
  const rated = ratings.some(({elo}) => elo !== null);
  const ticks = ticksOver(...extent(ratings.map(eloEstimate).flatMap(({low, high}) => [low, high])), 1);
  const pools = groupBy(ratings, ({pool}) => pool);
  return forest(pools.map(([pool, list]) => [pools.length > 1 && `Pool ${pool}`, list]), [
    ["rank", "number", (rating) => ratings.indexOf(rating) + 1],
    ["player", "name", ({player, other_labels: others}) =>
      [player, others.length > 0 && html("span", {class: "faint"}, " · also called ", listed(others))]],
    "plot",
    rated && ["Elo", "number", ({elo, margin, unbounded}) =>
      elo !== null && `${unbounded ? "≈ " : ""}${signed(elo)} ±${Math.ceil(margin)}`],
    ["score", "number", ({score}) => percent(score)],
    ["games", "number", ({games}) => count(games)],
    ["time a move", "number", (rating) => duration(rating.seconds_per_move.value)],
    ratings.length > 1 && ratings.some((rating) => rating.may_be_best) && ["may be best", "", (rating) => rating.may_be_best && "yes"],
  ].filter(Boolean), rated ? {ticks, even: 0, label: signed} : {...SCORE_AXIS, even: evenScore(3)},
  (rating) => [rated ? eloEstimate(rating) : scoreOf(rating)]);
}

// Ratings from different pools share no scale, so each pool is a line of its own.
function historyChart(ratings) {
  const rated = ratings.some(({elo}) => elo !== null);
  const players = [...ratings].sort((a, b) => a.arrival - b.arrival);
  const points = players.map((rating, x) => {
    const estimate = rated ? eloEstimate(rating) : scoreOf(rating);
    return {...estimate, x, pool: rating.pool, tip: `${x + 1}. ${rating.player}: ${rated ? eloText(estimate) : percent(estimate.value)}`};
  });
  const pools = groupBy(points, ({pool}) => pool);
  const names = shortened(players.map(({player}) => player), 20).map((name) => [...name])
    .map((letters) => (letters.length > 20 ? [...letters.slice(0, 8), "…", ...letters.slice(-11)] : letters).join(""));
  return charts([chart({
    series: pools.map(([pool, list]) => [pools.length > 1 && `Pool ${pool}`, list]),
    xAxis: {title: "players, as they first appeared", ends: [-0.4, players.length - 0.6],
            ticks: range(players.length), named: true, label: (x) => names[x]},
    yAxis: rated ? {title: "Elo", label: signed, ticks: ticksOver(...extent(points.flatMap(({low, high}) => [low, high])), 1)} :
                   {...SCORE_AXIS, title: "score"},
  })]);
}

const crossingText = (player, opponent, score) =>
  `${player} vs ${opponent}: ${percent(score.value)} (${percentRange(score)}) in ${counted(score.games, "game")}`;

// A pixel for each cell, since a table of so many would stall the browser.
function heatCanvas(players, cells) {
  const size = players.length, style = getComputedStyle(document.documentElement);
  const place = (offset, length) => players[Math.max(0, Math.min(size - 1, Math.floor((size * offset) / length)))];
  const mousemove = ({target, offsetX, offsetY}) => {
    const player = place(offsetY, target.clientHeight), opponent = place(offsetX, target.clientWidth);
    const score = cells.get(player).get(opponent);
    target.title = score ? crossingText(player, opponent, score) : "";
  };
  const canvas = html("canvas", {width: size, height: size, mousemove, role: "img", "aria-label": "cross-table",
                                 style: "width: min(100%, 840px); image-rendering: pixelated; background: var(--panel)"});
  const pen = canvas.getContext("2d"), tints = [0, 1].map((index) => style.getPropertyValue(`--series-${index}`));
  players.forEach((player, row) => players.forEach((opponent, column) => {
    const value = cells.get(player).get(opponent)?.value ?? 0.5;
    pen.fillStyle = tints[value < 0.5 ? 1 : 0];
    pen.globalAlpha = Math.abs(value - 0.5) * 1.25;
    pen.fillRect(column, row, 1, 1);
  }));
  return canvas;
}

function heatMap(ratings, crossings) {
  const players = ratings.map(({player}) => player);
  const cells = new Map(players.map((player) => [player, new Map()]));
  for (const crossing of crossings) {
    const score = scoreOf(crossing), games = crossing.games;
    cells.get(crossing.player).set(crossing.opponent, {...score, games});
    cells.get(crossing.opponent).set(crossing.player, {...mirrored(score), games});
  }
  const key = faint("Each row's score against each column's rank: blue above 50%, orange below.");
  if (players.length > MAX_TABLE_PLAYERS) return saveable(key, heatCanvas(players, cells));
  const size = Math.max(8, Math.min(IS_PHONE ? 30 : 52, Math.floor(840 / players.length))), dense = size < 22;
  const names = shortened(players);
  const cell = (player, opponent) => {
    const score = cells.get(player).get(opponent);
    if (!score) return html("td", {style: player === opponent ? "background: var(--line)" : ""});
    const tint = `${colour(score.value < 0.5 ? 1 : 0)} ${Math.abs(score.value - 0.5) * 125}%`;
    return html("td", {
      style: `background: color-mix(in srgb, ${tint}, var(--panel))`,
      title: crossingText(player, opponent, score),
    }, !dense && (score.value % 1 ? Math.min(99, Math.max(1, Math.round(100 * score.value))) : 100 * score.value));
  };
  return saveable(key, html("div", {class: "scroll"}, html("table", {class: dense ? "heat dense" : "heat", style: `--cell: ${size}px`},
    html("thead", {}, html("tr", {}, html("th", {}), players.map((player, index) =>
      html("th", {title: player}, (!dense || index % 5 === 0) && index + 1)))),
    html("tbody", {}, players.map((player, index) => html("tr", {},
      html("th", {title: player}, `${index + 1}. `, isolated(names[index])),
      players.map((opponent) => cell(player, opponent))))))));
}

function perGame(ratings, draw) {
  const rankings = groupBy(ratings, ({game}) => game);
  return rankings.length > 4 ? chooser("Game", rankings.map(([game, list]) => [game, () => draw(list, game)])) :
    rankings.map(([game, list]) => html("div", {"data-title": game}, html("h3", {}, game), draw(list, game)));
}

const ratingsSection = (report) => report.ratings && perGame(report.ratings, ratingsTable);
const historySection = (report) => report.runs && perGame(report.ratings, historyChart);

// Whether some chain of games links all the players of these matches.
function areLinked(matches) {
  const played = matches.filter(({games}) => games > 0), reached = new Set(played[0]?.players);
  for (const player of reached)
    for (const {players} of played) if (players.includes(player)) players.forEach((other) => reached.add(other));
  return played.every(({players}) => reached.has(players[0]));
}

// The players of one game, best first, each with a score and whether it may be the best; or null
// if they are in pools that never met.
function contenders(game, matches, ratings) {
  const all = ratings.filter((rating) => rating.game === game), rated = all.filter((rating) => "may_be_best" in rating);
  if (rated.length > 0) return rated.map((rating) => ({...rating, ...scoreOf(rating)}));
  if (all.some(({pool}) => pool > 1) || !areLinked(matches)) return null;
  const parts = matches.flatMap((match) => match.players.map((player, side) =>
    ({...match.by_player[side].score, player, games: match.games}))).filter(({value}) => value !== null);
  const players = groupBy(parts, ({player}) => player).map(([player, own]) => ({...pooled(own), player}))
    .sort((a, b) => b.value - a.value);
  return players.map((own) => ({...own, may_be_best: own.high >= players[0].low}));
}

function bestSection(report) {
  const matches = new Map(groupBy(report.matches.filter((match) => !match.published), ({game}) => game));
  const games = [...new Set([...matches.keys(), ...(report.ratings ?? []).map(({game}) => game)])]
    .map((game) => ({game, players: contenders(game, matches.get(game) ?? [], report.ratings ?? [])}))
    .filter(({players}) => !players || players.length > 1);
  const rivals = ({players}) => (players ?? []).slice(1).filter((own) => own.may_be_best).map(({player}) => player);
  const seats = ({game, players}) => matches.get(game)?.[0].players.length ?? (players?.[0].elo === null ? 3 : 2);
  return games.length > 1 && [
    faint("The leader on each game or board, with its score against those whom it met there."),
    forest([[null, games]], [
      ["game", "name", ({game}) => game],
      "plot",
      ["score", "number", ({players}) => players && percent(players[0].value)],
      ["leader", "names", ({players}) => (players ? isolated(players[0].player) : "none: its pools never met")],
      ["cannot be told from", "names", (own) => listed(rivals(own))],
    ], {...SCORE_AXIS, even: (own) => evenScore(seats(own))}, ({players}) => players?.slice(0, 1) ?? [])];
}

function crossSection(report) {
  const crossings = new Map(groupBy(report.cross_table ?? [], ({game}) => game));
  return crossings.size > 0 && [
    html("p", {class: "faint controls"}, "Point at a cell for its interval."),
    perGame(report.ratings.filter(({game}) => crossings.has(game)), (list, game) => heatMap(list, crossings.get(game)))];
}
