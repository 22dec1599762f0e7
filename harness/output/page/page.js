// A large run's matches and cross-tables come as rows of numbers, with scores in ten-thousandths.

const numbersOf = (row) => row.split(" ").map(Number);
const unpackedScore = ([value, low, high]) => ({value: value < 0 ? null : value / 1e4, low: low / 1e4, high: high / 1e4});
const mirrored = ({value, low, high}) => ({value: value === null ? null : 1 - value, low: 1 - high, high: 1 - low});
const eloOf = (score) => (score > 0 && score < 1 ? -400 * Math.log10(1 / score - 1) : null);

function unpackedMatch(row, index, parties) {
  const [game, verdict, fixed, draws, ...rest] = numbersOf(row);
  const duel = rest.length === 9, sides = range(duel ? 2 : rest.length / 6);
  const [places, wins, losses] = range(3).map((field) => sides.map((side) => rest[3 * side + field]));
  const players = places.map((place) => parties[place]);
  const first = unpackedScore(rest.slice(3 * sides.length));
  const scores = duel ? [first, mirrored(first)] : sides.map((side) => unpackedScore(rest.slice(3 * (sides.length + side))));
  return {
    match: index + 1, game: parties[game].name, players: players.map(({name}) => name),
    games: draws + sum(wins), wins, draws, losses, verdict: [null, "pass", "inconclusive", "fail"][verdict], checks: [],
    seats: fixed ? "fixed" : "rotate",
    elo: duel && {value: eloOf(first.value), low: eloOf(first.low), high: eloOf(first.high)},
    by_player: scores.map((score) => ({score, seconds_per_move: {value: null}})),
    swept: parties[game].swept.concat(...players.map(({swept}, side) => swept.map((own) => ({...own, player: side + 1})))),
  };
}

function unpackedCrossings(rows, [game, ratings]) {
  return rows.map(numbersOf).map(([a, b, games, ...rest]) => {
    const {value, low, high} = unpackedScore(rest);
    return {game, player: ratings[a].player, opponent: ratings[b].player, games, score: value, interval: [low, high]};
  });
}

// The few matches that came in full keep their places.
function unpacked(report) {
  const whole = new Map(report.matches?.map((match) => [match.match, match]));
  const rankings = groupBy(report.ratings ?? [], ({game}) => game);
  return {
    engines: [],
    ...report,
    matches: report.packed_matches?.map((row, index) => whole.get(index + 1) ?? unpackedMatch(row, index, report.parties)) ??
             report.matches ?? [],
    cross_table: report.packed_cross_tables?.flatMap((rows, index) => unpackedCrossings(rows, rankings[index])) ??
                 report.cross_table,
  };
}

// Puts the page together.

function checksSection(report) {
  const rank = {fail: 0, inconclusive: 1, pass: 2};
  const checks = report.matches.concat(report.tuning || !report.check ? [] : report.check)
    .flatMap((match) => match.checks.map((check) => ({...check, match})))
    .filter(({check, verdict}) => check !== "published" || verdict !== "pass")
    .sort((a, b) => rank[a.verdict] - rank[b.verdict]);
  return checks.length > 0 && checks.map(({verdict, match, expected, seen, replay, more_games}) =>
    html("div", {class: `check ${verdict}`},
      html("b", {}, `${verdict.toUpperCase()}: match ${match.match}, ${versus(match)} on ${match.game}`),
      html("div", {}, `Expected ${expected}; saw ${seen}.`,
           more_games > 0 && ` About ${count(more_games)} more games should settle it.`),
      replay && html("div", {}, html("code", {}, replay))));
}

const ratedRuns = ({games, runs, anchor}) =>
  [`${counted(games, "game")} from ${counted(runs.length, "run")}, each counted once`,
   anchor && [" · ", isolated(anchor), " is held at 0"]];

// The `games` of a tuning or a race leave out its check.
function playedRun({run, started, games, tuning, check, matches, seconds, version}) {
  const all = games + (tuning ? sum(matches.map((match) => match.games)) : check?.games ?? 0);
  return `Run ${run}, ${started} · ${counted(all, "game")} in ${duration(seconds)} · winrate ${version}`;
}

function drawPage(report, games) {
  const sections = [
    ["checks", "Expectations", checksSection(report)],
    ["race", "The race", !report.tuning && report.summary && html("p", {}, html("b", {}, report.summary))],
    ["tuning", "Tuning", tuningSection(report)],
    ["learning", "Learning curve", learningSection(report)],
    ["published", "Beside the published results", publishedSection(report)],
    ["overall", "Overall ratings", overallSection(report)],
    ["best", "Who is best where", bestSection(report)],
    ["ratings", "Ratings", ratingsSection(report)],
    ["history", "Strength in the order of appearance", historySection(report)],
    ["scaling", "Scaling", scalingSection(report)],
    ["cross-table", "Cross-table", crossSection(report)],
    ["matches", report.tuning ? "The check" : "Win rates", matchesSection(report)],
    ["sweeps", "Swept parameters", sweepsSection(report)],
    ["openings", "Openings", openingsSection(report)],
    ["sprt", "SPRT", sprtSection(report)],
    ["engines", "Engines", enginesSection(report)],
    ["facts", "Facts from the referee", factsSection(report)],
    ["lengths", "Game lengths", lengthsSection(report)],
    ["games", "Games", gamesSection(games)],
  ].filter(([, , content]) => content);
  fill(document.querySelector("main"), {}, [
    html("h1", {}, isolated(report.name ?? "Ratings"), report.verdict && html("span", {class: `badge ${report.verdict}`}, report.verdict)),
    faint(report.runs ? ratedRuns(report) : playedRun(report)),
    html("nav", {}, sections.map(([id, title]) => [html("a", {href: `#${id}`}, title), " "])),
    report.notes.map((note) => html("div", {class: "check inconclusive"}, html("div", {}, note))),
    report.extend && html("p", {}, "To play on, keeping the games so far: ", html("code", {}, report.extend)),
    sections.map(([id, title, content]) => html("section", {id, "data-title": title}, html("h2", {}, title), content))]);
}

const embedded = (id) => JSON.parse(document.getElementById(id).textContent);
const data = embedded("report-data");
if (data.mistakes) drawReview(data, embedded("games-data"));
else drawPage(unpacked(data), embedded("games-data"));
layOut();
// A phone's height changes as it scrolls, and laying out then would make the page jump.
let windowWidth = innerWidth;
addEventListener("resize", () => {
  if (innerWidth !== windowWidth) layOut();
  windowWidth = innerWidth;
});
addEventListener("beforeprint", () => layOut(700));
addEventListener("afterprint", () => layOut());
