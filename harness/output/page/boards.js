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
    for (const [cell, glyph, piece, ground, marked] of frame.cells ?? []) {
      const old = cells[cell], moved = old && (old.glyph !== glyph || old.ground !== ground);
      cells[cell] = {glyph, piece, ground, marked, fresh: moved && index === ply};
    }
  });
  return cells;
}

// Programs other than browsers draw a font of half a unit badly, and may not centre it.
const boardText = (x, y, text, look) => svg("text", {transform: `translate(${x} ${y + 0.15}) scale(0.01)`, ...look}, text);

function drawCell({glyph, piece, ground, marked, fresh}, x, y) {
  const [paint, ink] = PIECES[(piece + 15) % 16], centre = {cx: x + 0.5, cy: y + 0.5};
  return [
    svg("rect", {x, y, width: 1, height: 1, style: `fill: var(--ground-${ground}); stroke: var(--grid)`, "stroke-width": 0.03}),
    marked > 0 && svg("rect", {x: x + 0.02, y: y + 0.02, width: 0.96, height: 0.96, fill: "#ffe95c"}),
    piece > 0 && [
      svg("circle", {...centre, r: 0.39, fill: paint, stroke: marked ? "#000" : "#0006", "stroke-width": marked ? 0.1 : 0.03}),
      boardText(centre.cx, centre.cy, glyph, {fill: ink, "font-weight": 600})],
    fresh && svg("rect", {x: x + 0.05, y: y + 0.05, width: 0.9, height: 0.9, rx: 0.08, fill: "none", stroke: "#f08c00", "stroke-width": 0.08})];
}

// Row 0 is at the bottom.
function drawLayer(game, cells, layer) {
  const {columns, rows, layers} = game, letter = (first, index) => String.fromCharCode(first.charCodeAt(0) + index);
  const label = (x, y, text) => boardText(x, y, text, {style: "fill: var(--faint)"});
  const size = Math.min(56, Math.max(200, 600 / (layers === 4 ? 2 : layers)) / (columns + 0.8));
  const height = rows + (layers > 1 ? 1.4 : 0.8);
  return svg("svg", {class: "board", width: size * (columns + 0.8), viewBox: `-0.8 0 ${columns + 0.8} ${height}`, role: "img", "aria-label": "board"},
    range(rows).map((y) => [
      label(-0.4, y + 0.5, game.lettered_rows ? letter("A", y) : rows - y),
      range(columns).map((x) => drawCell(cells[(layer * rows + rows - 1 - y) * columns + x], x, y))]),
    range(columns).map((x) => label(x + 0.5, rows + 0.4, letter("a", x))),
    layers > 1 && label(columns / 2, rows + 1.05, `layer ${layer + 1}`));
}

const seatName = (seat) => `${seat.player} (${seat.name})`;

function resultText(game) {
  const ranked = game.seats.map(({score}, seat) => ({score, wins: seat === game.winner})).sort((a, b) => b.wins - a.wins || b.score - a.score);
  const scores = game.seats[0].score === null ? "" : `, ${ranked.map(({score}) => score).join(" to ")}`;
  if (game.termination === "disputed") return "disputed";
  const forfeit = game.termination === "normal" ? "" : `${game.forfeited ? " by forfeit" : ""} (${game.termination})`;
  const behind = game.seats.filter(({leads}) => !leads);
  const tie = behind.length ? `${game.seats.filter(({leads}) => leads).map(seatName).join(" and ")} tie, and ${seatName(behind[0])} loses` : "drawn";
  return (game.winner < 0 ? tie : `${seatName(game.seats[game.winner])} wins`) + forfeit + scores;
}

function viewer(game) {
  const last = game.frames.length - 1;
  const boards = html("div", {class: "boards"}), status = html("p", {class: "status", "aria-live": "polite"}), scores = html("div", {});
  const shownPly = html("p", {class: "faint saved-only"});
  const slider = html("input", {type: "range", min: 0, max: last, "aria-label": "Ply", input: () => show(slider.valueAsNumber)});
  const mistakeAt = (ply) => game.mistakes?.find((mistake) => mistake.ply === ply);
  const moves = game.frames.slice(1).map(({move}, index) => {
    const mistake = mistakeAt(index + 1);
    return html("button", {class: mistake ? "mistake" : "", click: () => show(index + 1)}, move, mistake && (mistake.proven ? "??" : "?"));
  });
  function show(wanted) {
    const ply = Math.max(0, Math.min(last, wanted)), frame = game.frames[ply], cells = cellsAt(game, ply);
    const state = ply === last ? resultText(game) : frame.to_move < 0 ? "" : `${seatName(game.seats[frame.to_move])} to move`;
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

const gamesSection = (games) => games.length > 0 && [
  html("p", {class: "faint controls", id: "keys"}, "The left and right arrow keys step through the game."),
  chooser("Game", games.map((game) => [gameName(game), () => viewer(game)]))];
