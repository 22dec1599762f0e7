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
  return matches.length > 0 && [
    legend(["ours, with its 95% interval", "published, with the rates that its count cannot exclude"], ["●", "○"]),
    forest(byGame(matches), [
      ["first vs second", "name", versus],
      "plot",
      ["ours", "number", (match) => percent(match.published.our_rate.value)],
      ["games", "number", (match) => count(match.games)],
      ["published", "number", ({published}) => publishedFigure(published)],
      ["time a game", "number", (match) => match.games > 0 && duration(match.seconds / match.games)],
      timed && ["published", "number", ({published}) => published.seconds && duration(published.seconds / published.games)],
      ["p", "number", ({published}) => (published.p < 0.001 ? "<0.001" : published.p.toFixed(3))],
      ["verdict", "", (match) => verdictText(verdict(match), words(match))],
    ].filter(Boolean), SCORE_AXIS, ({published}) => [published.our_rate, published.rate]),
    faint("How often the first player named wins. p is from Fisher's exact test; the verdicts allow for the " +
          "number of rows (Holm, 5% overall).", timed && " The published times are from another machine.")];
}

function matchTable(matches, focus) {
  const side = (match) => Math.max(0, match.players.indexOf(focus));
  const score = (match) => match.by_player[side(match)].score;
  const turned = (match, list) => [list[side(match)], ...list.filter((_, index) => index !== side(match))];
  const negated = (value) => (value === null ? null : -value);
  const elo = (match) => !match.elo || side(match) === 0 ? match.elo :
    {value: negated(match.elo.value), low: negated(match.elo.high), high: negated(match.elo.low)};
  const record = (match) => {
    const [won, ...lost] = turned(match, match.wins);
    return [won, match.draws, sum(lost)].map(count).join(" / ");
  };
  const points = (match) => turned(match, match.by_player).map((own) => own.points?.value?.toFixed(1)).join(" : ");
  const times = (match) => turned(match, match.by_player).map((own) => duration(own.seconds_per_move.value));
  const has = (test) => matches.some(test);
  return forest(byGame(matches), [
    ["#", "number", (match) => match.match],
    ["players", "name", (match) => turned(match, match.players).join(" vs ")],
    "plot",
    ["score", "number", (match) => percent(score(match).value)],
    ["W / D / L", "number", record],
    has((match) => match.elo) && ["Elo", "number", (match) => eloText(elo(match))],
    has((match) => match.by_player[0].points) && ["points", "number", (match) => match.by_player[0].points && points(match)],
    has((match) => match.by_player[0].seconds_per_move.value) && ["time a move", "number", (match) => times(match).join(" : ")],
    has((match) => match.verdict) && ["verdict", "", (match) => verdictText(match.verdict)],
  ].filter(Boolean), SCORE_AXIS, (match) => [score(match)]);
}

// A long list is shown one player at a time.
function matchesSection(report) {
  const matches = report.matches.filter((match) => !match.published);
  if (matches.length === 0) return null;
  const players = [...new Set((report.ratings ?? []).map(({player}) => player)
    .concat(matches.flatMap((match) => match.players)))];
  const options = players.length < 3 ? [] : players.map((player) =>
    [`Matches of ${player}`, () => matchTable(matches.filter((match) => match.players.includes(player)), player)]);
  const all = [`All ${count(matches.length)} matches`, () => matchTable(matches)];
  const tooMany = matches.length > 2000 && options.length > 0;
  return [faint("The score of the player named first, with its 95% interval, and the games won, drawn and lost."),
          chooser("Matches", matches.length <= 40 ? [all, ...options] : tooMany ? options : [...options, all])];
}
