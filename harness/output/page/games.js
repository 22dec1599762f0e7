// Games to step through. A frame holds only the cells that its move changed.

// [fill, ink] for pieces 1 to 16.
const PIECES = [
  ["#d23b3b", "#fff"], ["#2a6fd6", "#fff"], ["#23874b", "#fff"], ["#f2cb2f", "#000"],
  ["#a347ba", "#fff"], ["#35c3d6", "#000"], ["#f28a26", "#000"], ["#f7a8c4", "#000"],
  ["#7a4b27", "#fff"], ["#a9dc4f", "#000"], ["#14706e", "#fff"], ["#c3b1f5", "#000"],
  ["#7d1733", "#fff"], ["#1b2a70", "#fff"], ["#fafafa", "#000"], ["#222", "#fff"]];

function cellsAt(game, ply) {
  const cells = [];
  game.frames.slice(0, ply + 1).forEach((frame, index) => {
    for (const [cell, glyph, piece, ground, marked, number] of frame.cells ?? []) {
      const old = cells[cell], moved = old && (old.glyph !== glyph || old.ground !== ground || old.number !== number);
      cells[cell] = {glyph, piece, ground, marked, number, fresh: moved && index === ply};
    }
  });
  return cells;
}

// Programs other than browsers draw a font of half a unit badly, and may not centre it.
const boardText = (x, y, text, look) => svg("text", {transform: `translate(${x} ${y + 0.15}) scale(0.01)`, ...look}, text);

// Each draws a cell of this width around its centre.
const square = ({cx, cy}, width, look) => svg("rect", {x: cx - width / 2, y: cy - width / 2, width, height: width, ...look});
const hexagon = ({cx, cy}, width, look) => svg("polygon", {...look, points: range(6).map((corner) =>
  [cx + width / Math.sqrt(3) * Math.sin(corner * Math.PI / 3), cy + width / Math.sqrt(3) * Math.cos(corner * Math.PI / 3)]).join(" ")});

function drawCell({glyph, piece, ground, marked, number, fresh}, centre, shape) {
  const [paint, ink] = PIECES[(piece + 15) % 16], text = (piece ? glyph : "") + (number ?? "");
  return [
    shape(centre, 1, {style: `fill: var(--ground-${ground}); stroke: var(--grid)`, "stroke-width": 0.03}),
    marked > 0 && shape(centre, 0.96, {fill: "#ffe95c"}),
    piece > 0 && svg("circle", {...centre, r: 0.39, fill: paint, stroke: marked ? "#000" : "#0006", "stroke-width": marked ? 0.1 : 0.03}),
    text.length > 0 && boardText(centre.cx, centre.cy, text, {"font-weight": 600,
      style: `fill: ${piece ? ink : "#000"}; font-size: ${Math.min(42, 115 / text.length)}px`}),
    fresh && shape(centre, 0.9, {rx: 0.08, fill: "none", stroke: "#f08c00", "stroke-width": 0.08})];
}

// Row 0 is at the bottom. A board of hexagons leans to the right, and has a rim in the colours of the seats.
function drawLayer(game, cells, layer) {
  const {columns, rows, layers} = game, letter = (first, index) => String.fromCharCode(first.charCodeAt(0) + index);
  const [shape, lean, pitch, rim] = game.hex_board ? [hexagon, 0.5, Math.sqrt(0.75), 0.45] : [square, 0, 1, 0];
  const at = (x, row) => ({cx: x + 0.5 + rim + lean * (row + 2 * rim), cy: (rows - 1 - row) * pitch + 0.5 + rim});
  const label = ({cx, cy}, text) => boardText(cx, cy, text, {style: "fill: var(--faint)"});
  const near = -0.5 - rim * 0.8, right = columns - 1 - near, top = rows - 1 - near;
  const corners = [at(near, near), at(right, near), at(right, top), at(near, top)], middle = at((columns - 1) / 2, (rows - 1) / 2);
  const width = corners[2].cx + 0.8, height = at(0, -0.9 - rim).cy + (layers > 1 ? 1 : 0.4);
  const size = Math.min(56, Math.max(200, 600 / (layers === 4 ? 2 : layers)) / width);
  return svg("svg", {class: "board", width: size * width, viewBox: `-0.8 0 ${width} ${height}`, role: "img", "aria-label": "board"},
    rim > 0 && corners.map((corner, side) => svg("polygon", {fill: PIECES[side % 2][0],
      points: [corner, corners[(side + 1) % 4], middle].map(({cx, cy}) => [cx, cy]).join(" ")})),
    range(rows).reverse().map((row) => [
      label(at(-0.9 - rim, row), game.lettered_rows ? letter("A", rows - 1 - row) : row + 1),
      range(columns).map((x) => drawCell(cells[(layer * rows + row) * columns + x], at(x, row), shape))]),
    range(columns).map((x) => label(at(x, -0.9 - rim), letter("a", x))),
    layers > 1 && label({cx: columns / 2, cy: rows + 1.05}, `layer ${layer + 1}`));
}

const CHANCE = -2;
const seatName = (seat) => `${seat.player} (${seat.name})`;

function resultText(game) {
  const ranked = game.seats.map(({score}, seat) => ({score, wins: seat === game.winner})).sort((a, b) => b.wins - a.wins || b.score - a.score);
  const scores = game.seats[0].score === null ? "" : `, ${ranked.map(({score}) => score).join(" to ")}`;
  if (game.termination === "disputed") return "disputed";
  const forfeit = game.termination === "normal" ? "" : `${game.forfeited ? " by forfeit" : ""} (${game.termination})`;
  const behind = game.seats.filter(({leads}) => !leads);
  const tie = behind.length ? `${game.seats.filter(({leads}) => leads).map(seatName).join(" and ")} tie, and ${behind.map(seatName).join(" and ")} lose${behind.length > 1 ? "" : "s"}` : "drawn";
  return (game.winner < 0 ? tie : `${seatName(game.seats[game.winner])} wins`) + forfeit + scores;
}

// A referee's game has no moves to step through.
const resultView = (game) => html("div", {}, html("p", {}, resultText(game)),
  forest([[null, game.seats.toSorted((a, b) => a.place - b.place)]], [
    ["place", "number", ({place}) => place],
    ["player", "name", seatName],
    ["score", "number", ({score}) => String(score ?? "")]]));

function viewer(game) {
  const last = game.frames.length - 1;
  const boards = html("div", {class: "boards"}), status = html("p", {class: "status", "aria-live": "polite"}), scores = html("div", {});
  const shownPly = html("p", {class: "faint saved-only"});
  const slider = html("input", {type: "range", min: 0, max: last, "aria-label": "Ply", input: () => show(slider.valueAsNumber)});
  const mistakeAt = (ply) => game.mistakes?.find((mistake) => mistake.ply === ply);
  const moves = game.frames.slice(1).map(({move}, index) => {
    const mistake = mistakeAt(index + 1);
    return html("button", {class: mistake ? "mistake" : game.frames[index].to_move === CHANCE ? "faint" : "", click: () => show(index + 1)}, move, mistake && (mistake.proven ? "??" : "?"));
  });
  function show(wanted) {
    const ply = Math.max(0, Math.min(last, wanted)), frame = game.frames[ply], cells = cellsAt(game, ply);
    const state = ply === last ? resultText(game) : frame.to_move === CHANCE ? "chance to move" : frame.to_move < 0 ? "" : `${seatName(game.seats[frame.to_move])} to move`;
    const thought = game.move_log.find((noted) => noted.ply === ply);
    slider.value = ply;
    shownPly.textContent = printable(`Ply ${ply} of ${last}: ${state}`);
    boards.replaceChildren(...range(game.layers).map((layer) => drawLayer(game, cells, layer)));
    status.replaceChildren(shownPly.textContent, html("br", {}), html("span", {class: "faint"},
      [frame.note, thought && thoughtText(thought)].filter(Boolean).join(" · ")),
      mistakeAt(ply) ? html("b", {class: "fail"}, html("br", {}), mistakeText(mistakeAt(ply))) : "");
    scores.replaceChildren(scoreChart(game, ply, show) ?? "");
    moves.forEach((button, index) => button.classList.toggle("current", index + 1 === ply));
  }
  const step = (distance) => show(slider.valueAsNumber + distance);
  const steps = [["Home", "|<", "First position", -last], ["ArrowLeft", "<", "Previous move", -1],
                 ["ArrowRight", ">", "Next move", 1], ["End", ">|", "Last position", last]];
  show(game.mistakes?.at(-1)?.ply ?? last);
  return html("div", {class: "viewer", tabindex: 0, role: "group", "aria-label": "Game viewer", "aria-describedby": "keys"},
    game.layers > 0 && saveable(boards, shownPly), html("div", {class: "side"},
    html("p", {}, game.seats.map(seatName).join(" vs "), ` on ${game.game}`),
    steps.map(([key, sign, name, distance]) =>
      html("button", {class: "controls", title: name, "aria-label": name, "aria-keyshortcuts": key, click: () => step(distance)}, sign)),
    slider, status, html("div", {class: "moves"}, moves), scores));
}

// The arrows step whenever the viewer is in sight. Home and End also scroll, so they need its focus.
// The menu of games keeps the focus after a choice, and leaves the left and right arrows to the viewer.
document.addEventListener("keydown", (event) => {
  const shown = document.querySelector(".viewer"), place = shown?.getBoundingClientRect();
  if (!shown || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || event.target.matches("select:not(#games *)")) return;
  const inSight = event.target.matches("select") || (place.top < innerHeight && place.bottom > 0);
  const listens = shown.contains(event.target) || (event.key.startsWith("Arrow") && inSight);
  const button = [...shown.querySelectorAll("[aria-keyshortcuts]")].find((own) => own.getAttribute("aria-keyshortcuts") === event.key);
  if (!listens || !button) return;
  event.preventDefault();
  button.click();
});

const gameName = (game) =>
  `Match ${game.match}, game ${game.number}: ${game.seats.map(({player}) => player).join(" vs ")} on ${game.game}; ${resultText(game)}`;

const hasMoves = ({frames, layers}) => frames.length > 1 || layers > 0;

const gamesSection = (games) => games.length > 0 && [
  games.some(hasMoves) && html("p", {class: "faint controls", id: "keys"}, "The left and right arrow keys step through the game."),
  chooser("Game", games.map((game) => [gameName(game), () => (hasMoves(game) ? viewer : resultView)(game)]))];

// What the players thought of their moves, and what the engines used.

const MATE_SCORE = 1000000, LONGEST_MATE = 10000;
const isMate = (score) => Math.abs(score) <= MATE_SCORE && Math.abs(score) >= MATE_SCORE - LONGEST_MATE;

function thoughtText({move, seconds, score, depth, nodes, line}) {
  const value = score === null ? null :
    isMate(score) ? `${score > 0 ? "wins" : "loses"} in ${MATE_SCORE - Math.abs(score)}` : `score ${score}`;
  const parts = [duration(seconds), value, depth && `depth ${depth}`, nodes && `${count(nodes)} nodes`, line && `line ${line}`];
  return `${move}: ${parts.filter(Boolean).join(", ")}`;
}

// A seat has the colour of the pieces that its moves put down, where each seat has one of its own.
function seatColours(game) {
  const pieces = game.seats.map((_, seat) => {
    const placed = game.frames.slice(1).filter((_, ply) => game.frames[ply].to_move === seat)
      .flatMap(({cells = []}) => cells.map(([, , piece]) => piece).filter(Boolean));
    return groupBy(placed, (piece) => piece).find(([, same]) => 2 * same.length > placed.length)?.[0];
  });
  const areOwn = new Set(pieces.filter(Boolean)).size === pieces.length;
  return pieces.map((piece, seat) => PIECES[areOwn ? (piece + 15) % 16 : seat][0]);
}

// A forced result is drawn at the edge, and so is a score that dwarfs the rest.
function scoreChart(game, shownPly, pick) {
  const scored = game.move_log.filter(({score}) => score !== null), duel = game.seats.length === 2;
  if (scored.length === 0) return null;
  const sizes = scored.filter(({score}) => score !== 0 && !isMate(score)).map(({score}) => Math.abs(score));
  const typical = Math.exp(sum(sizes.map(Math.log)) / sizes.length);
  const most = extent(sizes.filter((size) => size <= 30 * typical))[1];
  const ticks = ticksOver(-most, most), edge = ticks.at(-1);
  const point = (thought) => ({
    x: thought.ply, tip: `${thought.ply}. ${thoughtText(thought)}`,
    value: Math.max(-edge, Math.min(edge, thought.score)) * (duel && thought.seat === 2 ? -1 : 1)});
  const colours = seatColours(game), {top, bottom} = FRAME;
  const marks = (x) => [
    game.mistakes?.map((mistake) => svg("path", {class: "mistake", d: `M${x(mistake.ply) - 6},0h12l-6,${top}z`, stroke: "#777",
      fill: colours[game.frames[mistake.ply - 1].to_move]}, svg("title", {}, `${mistake.ply}. ${mistakeText(mistake)}`))),
    svg("line", {class: "current", x1: x(shownPly), x2: x(shownPly), y1: top, y2: bottom})];
  return chart({
    look: "outlined", paint: (seat) => colours[seat], marks, pick: (ply) => pick(Math.round(ply)),
    caption: `The upright line is at ply ${shownPly}.${game.mistakes?.length ? " A triangle marks a mistake." : ""}`,
    series: game.seats.map((seat, index) => [seatName(seat), scored.filter((thought) => thought.seat === index + 1).map(point)]),
    xAxis: {title: "ply", ticks: ticksOver(0, game.frames.length - 1, 1)},
    yAxis: {title: duel ? `score, as for ${game.seats[0].name}` : "own score", ticks}});
}

const enginesSection = ({engines}) => engines.length > 0 && forest([[null, engines]], [
  ["player", "name", ({player}) => isolated(player)],
  ["moves", "number", ({moves}) => count(moves)],
  ["slowest", "number", (engine) => duration(engine.slowest_move_seconds)],
  ["overruns", "number", ({overruns}) => count(overruns)],
  ["CPU time", "number", (engine) => duration(engine.cpu_seconds)],
  ["peak memory", "number", (engine) => `${(engine.peak_memory_bytes / 2 ** 20).toFixed(1)} MiB`]]);

const factsSection = ({facts = []}) => facts.length > 0 && forest(groupBy(facts, ({game}) => game), [
  ["fact", "name", ({key, player}) => [key, player && [" of ", isolated(player)]]],
  ["mean", "number", ({mean}) => meanText(mean)],
  ["games", "number", ({games}) => count(games)]]);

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
