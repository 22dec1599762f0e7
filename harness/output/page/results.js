// Who won: published rows and matches.

const verdictText = (verdict, words = {}) =>
  verdict && html("span", {class: verdict}, words[verdict] ?? verdict);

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

// A row for a match of two, as `focus` saw it if that is a player; and a row for each player of three.
function matchRows(match, focus) {
  const first = Math.max(0, match.players.indexOf(focus)), sides = [first, ...range(match.players.length).filter((side) => side !== first)];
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
    has((match) => match.elo) && ["Elo", "number", (row) => eloText(elo(row))],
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
                " Each of three players has a row: an even score is a third, and tied leaders draw while a player behind them loses."),
          chooser("Matches", matches.length <= 40 ? [all, ...options] : tooMany ? options : [...options, all])];
}
