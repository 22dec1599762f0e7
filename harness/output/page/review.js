// The page of `winrate review`: each player's mistakes by stage, and the games that hold the worst.

const mistakeText = ({player, move, better, proven, chance_before: before, chance_after: after}) =>
  `${player} played ${move}, and ${better} was better. ` + (proven ?
    `Proven: it turned ${before === 1 ? "a win" : "at least a draw"} into ${after === 0 ? "a loss" : "at best a draw"}.` :
    `Estimated: the judge's chances fell from about ${percent(before, 0)} to ${percent(after, 0)}.`);

function stagesTable(players) {
  const rows = (player) => ["opening", "middle", "end"].map((stage) => ({stage, ...player[stage]}));
  const rate = ({moves, mistakes}) => (moves ? mistakes / moves : null);
  const ticks = ticksOver(0, Math.max(0.01, extent(players.flatMap(rows).map(rate))[1]));
  return forest(players.map((player) => [isolated(player.player), rows(player)]), [
    ["stage", "name", ({stage}) => stage],
    "plot",
    ["mistakes a move", "number", (row) => percent(rate(row))],
    ["moves", "number", ({moves}) => count(moves)],
    ["mistakes", "number", ({mistakes}) => count(mistakes)],
    ["of them proven", "number", ({proven_mistakes}) => count(proven_mistakes)],
  ], {ticks, label: (tick) => `${Number((100 * tick).toFixed(1))}%`}, (row) => [{value: rate(row), low: 0, high: rate(row)}]);
}

function drawReview(review, games) {
  for (const game of games) game.mistakes = review.mistakes.filter(({number}) => number === game.number);
  fill(document.querySelector("main"), {}, [
    html("h1", {}, `Review of run ${review.run}, match ${review.match}`),
    faint(`${review.game} · ${counted(review.mistakes.length, "mistake")} in ${counted(review.games, "game")} · what the solver did not prove is an estimate by `, isolated(review.judge)),
    html("section", {id: "stages", "data-title": `Mistakes by stage on ${review.game}`}, html("h2", {}, "Mistakes by stage"), faint("Each stage is a third of a game's plies."), stagesTable(review.by_player)),
    html("section", {id: "games"}, html("h2", {}, "The games with the worst mistakes"),
      faint("?? marks a proven mistake, and ? an estimated one."), gamesSection(games))]);
}
