// Who won: published rows and matches.

const verdictText = (verdict, words = {}) =>
  verdict && html("span", {class: verdict}, words[verdict] ?? verdict);

function meanText({value, high}) {
  const margin = high - value, decimals = margin < 0.005 ? 3 : margin < 0.5 ? 2 : 1;
  return value !== null && (high === null ? value.toFixed(1) : `${value.toFixed(decimals)} ±${margin.toFixed(decimals)}`);
}

// Neighbours on one game share a heading.
function byGame(matches) {
  const groups = [];
  for (const match of matches) {
    if (groups.at(-1)?.[0] !== match.game) groups.push([match.game, []]);
    groups.at(-1)[1].push(match);
  }
  return groups;
}

function publishedFigure({wins, draws, score, games}) {
  if (Number.isFinite(score)) return `${percent(score)} of ${count(games)}`;
  return `${count(wins)}${Number.isFinite(draws) ? `+${count(draws)}d` : ""}/${count(games)}`;
}

function publishedSection(report) {
  const matches = report.matches.filter((match) => match.published);
  const timed = matches.some(({published}) => published.seconds);
  const doubt = (match) => (!match.complete ? "unfinished" : match.stopped_by ? "forfeited" : "too few games");
  const words = (match) => ({pass: "consistent", fail: "differs", inconclusive: doubt(match)});
  const verdict = (match) => match.checks.find(({check}) => check === "published")?.verdict;
  const rows = (kind) => matches.filter((match) => verdict(match) === kind).map((match) => match.match);
  const rowsText = (kind) => `row${rows(kind).length > 1 ? "s" : ""} ${rows(kind).join(", ")}`;
  const pText = (p) => (p < 0.001 ? "<0.001" : p.toFixed(3));
  const closest = matches.find(({match}) => match === report.closest_to_failing);
  const drawn = matches.some(({draws, published}) => published.draws > 0 || (draws > 0 && (published.draws ?? published.score) !== null));
  const key = legend(["ours, with its 95% interval", "published, with the rates that its count cannot exclude"]);
  key.classList.add("beside");
  return matches.length > 0 && [
    matches.some(verdict) && html("p", {}, html("b", {}, rows("pass").length === matches.length ?
      `Our results are consistent with ${matches.length > 1 ? `all ${matches.length} published rows` : "the published row"}.` :
      [`Our results are consistent with ${rows("pass").length} of ${matches.length} published rows.`,
       rows("fail").length > 0 && ` They differ from ${rowsText("fail")}.`,
       rows("inconclusive").length > 0 && ` There is no verdict on ${rowsText("inconclusive")}.`])),
    closest && html("p", {}, `Of the consistent rows, row ${closest.match} is the closest to failing: `, isolated(versus(closest)),
                    ` on ${closest.game}, with a corrected p of ${pText(closest.published.p_adjusted)}.`),
    forest(byGame(matches), [
      ["#", "number", (match) => match.match],
      ["first vs second", "name", versus],
      "plot",
      ["ours", "number", (match) => percent(match.published.our_rate.value)],
      ["games", "number", (match) => count(match.games)],
      ["published", "number", ({published}) => publishedFigure(published)],
      ["our time", "number", (match) => match.games > 0 && duration(match.seconds / match.games)],
      timed && ["their time", "number", ({published}) => published.seconds && duration(published.seconds / published.games)],
      ["p", "number", ({published}) => pText(published.p)],
      ["corrected p", "number", ({published}) => pText(published.p_adjusted)],
      ["verdict", "", (match) => verdictText(verdict(match), words(match))],
    ].filter(Boolean), SCORE_AXIS, ({published}) => [published.our_rate, published.rate], key),
    faint(drawn ? "What the first player named scores: a draw (d) counts half a win, unless the source gives only wins. " :
                  "How often the first player named wins. ",
          "p is from Fisher's exact test; the corrected p allows for " +
          "the number of rows (Holm), and a row differs at 0.05 or less. Times are for one game.", timed && " The published times are from another machine.")];
}

// A row for a match of two, as `focus` saw it if that is a player, or else as its first swept player did;
// and a row for each player of more.
function matchRows(match, focus) {
  const swept = match.verdict ? [] : match.swept.filter(({player}) => player).map(({player}) => player - 1);
  const first = focus ? match.players.indexOf(focus) : swept[0] ?? 0, sides = [first, ...range(match.players.length).filter((side) => side !== first)];
  return (sides.length === 2 ? [first] : sides).map((side) =>
    ({match, game: match.game, side, leads: side === first, shown: sides.length === 2 ? sides : [side]}));
}

function matchTable(matches, focus) {
  const own = ({match, side}) => match.by_player[side];
  const each = (text) => ({match, shown}) => shown.map((side) => text(match.by_player[side])).join(" : ");
  const name = ({match, side, shown}) => [
    shown.map((index) => match.players[index]).join(" vs "),
    match.seats === "fixed" && html("span", {class: "faint"}, ` · always in seat ${side + 1}`)];
  const negated = (value) => (value === null ? null : -value);
  const elo = ({match: {elo: first}, side}) => !first || side === 0 ? first :
    {value: negated(first.value), low: negated(first.high), high: negated(first.low)};
  const record = ({match: {wins, draws, losses}, side}) =>
    [wins[side], draws + sum(wins) - wins[side] - losses[side], losses[side]].map(count).join(" / ");
  // A verdict is about the player whom the match names first.
  const verdict = ({match, side, shown}) => match.verdict && (side === 0 ? verdictText(match.verdict) :
    shown.length === 2 && html("span", {class: "faint"}, `opponent: ${match.verdict}`));
  const has = (test) => matches.some(test);
  return forest(byGame(matches.flatMap((match) => matchRows(match, focus))), [
    ["#", "number", ({match, leads}) => leads && match.match],
    ["players", "name", name],
    "plot",
    ["score", "number", (row) => percent(own(row).score.value)],
    ["W / D / L", "number", record],
    has((match) => match.players.length > 2) && ["mean place", "number", (row) => own(row).place && meanText(own(row).place)],
    has((match) => match.elo) && ["Elo", "number", (row) => row.side < 2 && eloText(elo(row))],
    has((match) => match.by_player[0].points) && ["points", "number", (row) => own(row).points && each(({points}) => points.value?.toFixed(1))(row)],
    has((match) => match.by_player[0].seconds_per_move.value) && ["time a move", "number", each((player) => duration(player.seconds_per_move.value))],
    has((match) => match.verdict) && ["verdict", "", verdict],
  ].filter(Boolean), {...SCORE_AXIS, even: ({match}) => evenScore(match.players.length)}, (row) => [own(row).score]);
}

// A long list is shown one player at a time.
function matchesSection(report) {
  const matches = report.matches.filter((match) => !match.published);
  if (matches.length === 0) return null;
  const players = [...new Set((report.ratings ?? []).map(({player}) => player)
    .concat(matches.flatMap((match) => match.players)))];
  const options = players.length < 3 || matches.length < 2 ? [] : players.map((player) =>
    [`Matches of ${player}`, () => matchTable(matches.filter((match) => match.players.includes(player)), player)]);
  const all = [`All ${count(matches.length)} matches`, () => matchTable(matches)];
  const tooMany = matches.length > 2000 && options.length > 0;
  return [faint("The score of the player named first, with its 95% interval, and the games won, drawn and lost.",
                matches.some((match) => match.players.length > 2) &&
                " Of more than two players, each has a row: an even score is an equal share, and tied leaders draw while a player behind them loses. Elo is between the first two, by who is placed ahead."),
          chooser("Matches", matches.length <= 40 ? [all, ...options] : tooMany ? options : [...options, all])];
}

// Ratings, their history and the cross-table.

const MAX_TABLE_PLAYERS = 100;

const eloEstimate = ({elo, margin}) => ({value: elo, low: elo - margin, high: elo + margin});

const listed = (names) => [names.slice(0, 3).map((name, index) => [index > 0 && ", ", isolated(name)]),
                           names.length > 3 && ` and ${names.length - 3} more`];

const marginText = ({elo, margin, unbounded}) => `${unbounded ? "≈ " : ""}${signed(elo)} ±${Math.ceil(margin)}`;

function ratingsTable(ratings) {
  const ticks = ticksOver(...extent(ratings.map(eloEstimate).flatMap(({low, high}) => [low, high])), 1);
  const pools = groupBy(ratings, ({pool}) => pool);
  return forest(pools.map(([pool, list]) => [pools.length > 1 && `Pool ${pool}`, list]), [
    ["rank", "number", (rating) => ratings.indexOf(rating) + 1],
    ["player", "name", ({player, other_labels: others}) =>
      [player, others.length > 0 && html("span", {class: "faint"}, " · also called ", listed(others))]],
    "plot",
    ["Elo", "number", (rating) => rating.elo !== null && marginText(rating)],
    ["score", "number", ({score}) => percent(score)],
    ["games", "number", ({games}) => count(games)],
    ["time a move", "number", (rating) => duration(rating.seconds_per_move.value)],
    ratings.length > 1 && ratings.some((rating) => rating.may_be_best) && ["may be best", "", (rating) => rating.may_be_best && "yes"],
  ].filter(Boolean), {ticks, even: 0, label: signed}, (rating) => (rating.elo === null ? [] : [eloEstimate(rating)]));
}

// Ratings from different pools share no scale, so each pool is a line of its own.
function historyChart(ratings) {
  const players = ratings.filter(({elo}) => elo !== null).sort((a, b) => a.arrival - b.arrival);
  const points = players.map((rating, x) => {
    const estimate = eloEstimate(rating);
    return {...estimate, x, pool: rating.pool, tip: `${x + 1}. ${rating.player}: ${eloText(estimate)}`};
  });
  const pools = groupBy(points, ({pool}) => pool);
  const names = shortened(players.map(({player}) => player), 20).map((name) => [...name])
    .map((letters) => (letters.length > 20 ? [...letters.slice(0, 8), "…", ...letters.slice(-11)] : letters).join(""));
  return charts([chart({
    series: pools.map(([pool, list]) => [pools.length > 1 && `Pool ${pool}`, list]),
    xAxis: {title: "players, as they first appeared", ends: [-0.4, players.length - 0.6],
            ticks: range(players.length), named: true, label: (x) => names[x]},
    yAxis: {title: "Elo", label: signed, ticks: ticksOver(...extent(points.flatMap(({low, high}) => [low, high])), 1)},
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
  const key = faint(ratings[0].seats > 2 ? "How often each row is placed ahead of" : "Each row's score against",
                    " each column's rank: blue above 50%, orange below.");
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

const ratingsSection = ({ratings, seat_advantage: seats}) => ratings && perGame(ratings, (list, game) =>
  [ratingsTable(list), seats.filter((own) => own.game === game).map((own) => faint(`The first seat is worth ${marginText(own)} Elo.`))]);

function overallSection({overall, ratings}) {
  if (!overall) return null;
  const games = groupBy(ratings, ({game}) => game).map(([game, list]) => [game, new Map(list.map((own) => [own.player, own]))]);
  const cell = (rating) => html("td", {}, rating && rating.elo !== null && html(rating.may_be_best ? "b" : "span", {}, marginText(rating)));
  return [faint("Each game has the same weight, and the margins allow for how much the games differ."), ratingsTable(overall),
    html("div", {"data-title": "Elo by game"}, html("h3", {}, "Elo by game"), faint("Those in bold may be the best on that game."),
      html("div", {class: "scroll"}, html("table", {class: "by-game"},
        html("thead", {}, html("tr", {}, html("th", {}), games.map(([game]) => html("th", {}, isolated(game))))),
        html("tbody", {}, overall.slice(0, MAX_TABLE_PLAYERS).map(({player}) =>
          html("tr", {}, html("th", {}, isolated(player)), games.map(([, players]) => cell(players.get(player)))))))))];
}

const historySection = (report) => report.runs && perGame(report.ratings.filter(({elo}) => elo !== null), historyChart);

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
  const seats = ({game}) => matches.get(game)?.[0].players.length ?? report.ratings.find((own) => own.game === game).seats;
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

// Which openings each player loses, and which the same seat wins whoever plays.

const MOST_OPENINGS_SHOWN = 100;

function openingsTable(rows) {
  const shown = rows.toSorted((a, b) => b.weight - a.weight).slice(0, MOST_OPENINGS_SHOWN);
  return html("div", {}, forest([[null, shown]], [
    ["opening", "number", ({opening}) => opening.opening],
    ["points", "number", ({points, games}) => `${Number(points.toFixed(2))} of ${count(games)}`],
    ["position", "position", ({opening}) => html("code", {}, opening.position)]]),
  rows.length > shown.length && faint(`These are the first ${shown.length}; --format json has all.`));
}

function openingsSection(report) {
  const findings = groupBy(report.openings ?? [], ({game}) => game).flatMap(([game, openings]) => {
    const rows = openings.flatMap((opening) => {
      const {games, seat_wins: seats, always_won_by_seat: seat} = opening;
      const losses = opening.lost_by.map((loss) =>
        ({...loss, opening, title: `${loss.player} loses`, weight: loss.games / seats.length - loss.points}));
      return seat ? [...losses, {opening, games, points: games, title: `Whoever plays, seat ${seat} wins`, weight: games}] : losses;
    });
    return groupBy(rows, ({title}) => title).map(([title, found]) =>
      [`${title} ${count(found.length)} of ${count(openings.length)} on ${game}`, () => openingsTable(found)]);
  });
  return findings.length > 0 && [
    findings.length === 1 && html("p", {}, isolated(findings[0][0])),
    chooser("Finding", findings),
    faint("A player loses an opening by taking less than an even share of its points, which in a few games is often chance.")];
}
