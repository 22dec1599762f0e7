// Puts the page together.

function checksSection(report) {
  const rank = {fail: 0, inconclusive: 1, pass: 2};
  const checks = report.matches.flatMap((match) => match.checks.map((check) => ({...check, match})))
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

// A tuning's `games` are those of its search alone.
function playedRun({run, started, games, tuning, matches, seconds, version}) {
  const all = games + (tuning ? sum(matches.map((match) => match.games)) : 0);
  return `Run ${run}, ${started} · ${counted(all, "game")} in ${duration(seconds)} · winrate ${version}`;
}

function drawPage(report, games) {
  const sections = [
    ["checks", "Expectations", checksSection(report)],
    ["tuning", "Tuning", tuningSection(report)],
    ["learning", "Learning curve", learningSection(report)],
    ["published", "Beside the published results", publishedSection(report)],
    ["best", "Who is best where", bestSection(report)],
    ["ratings", "Ratings", ratingsSection(report)],
    ["history", "Strength in the order of appearance", historySection(report)],
    ["cross-table", "Cross-table", crossSection(report)],
    ["matches", report.tuning ? "The check" : "Win rates", matchesSection(report)],
    ["sweeps", "Swept parameters", sweepsSection(report)],
    ["openings", "Openings", openingsSection(report)],
    ["sprt", "SPRT", sprtSection(report)],
    ["engines", "Engines", enginesSection(report)],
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
