// A large run's matches and cross-tables come as rows of numbers, with scores in ten-thousandths.

const numbersOf = (row) => row.split(" ").map(Number);
const unpackedScore = ([value, low, high]) => ({value: value < 0 ? null : value / 1e4, low: low / 1e4, high: high / 1e4});
const mirrored = ({value, low, high}) => ({value: value === null ? null : 1 - value, low: 1 - high, high: 1 - low});
const eloOf = (score) => (score > 0 && score < 1 ? -400 * Math.log10(1 / score - 1) : null);

function unpackedMatch(row, index, parties) {
  const [game, verdict, fixed, draws, ...rest] = numbersOf(row);
  const duel = rest.length === 9, sides = range(duel ? 2 : 3);
  const [places, wins, losses] = range(3).map((field) => sides.map((side) => rest[3 * side + field]));
  const players = places.map((place) => parties[place]);
  const first = unpackedScore(rest.slice(3 * sides.length));
  const scores = duel ? [first, mirrored(first)] : sides.map((side) => unpackedScore(rest.slice(9 + 3 * side)));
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
