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
