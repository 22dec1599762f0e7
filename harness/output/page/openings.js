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
