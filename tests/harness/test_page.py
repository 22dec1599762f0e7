"""The HTML page, in Chromium."""
import json
from xml.etree import ElementTree

from pages import BrowserTest

NAME = '<b>&"x'
ROWS = 'all("#matches tbody tr:not(.group)").map((row) => [...row.cells].map((c) => c.textContent))'


class PageTest(BrowserTest):
    def play(self, code=0, **config):
        return self.json("run", self.config({"game": "isola:size=5", "games_per_match": 20,
                                             **config}), code=code)

    def page(self, code=0):
        return self.winrate("report", "--format", "html", code=code).stdout


class Sections(PageTest):
    def test_the_script_draws_every_section(self):
        players = {NAME: "random", "m": {"name": "mobility", "opp": [1, 2, 3]}}
        self.play(players=players, tournament="round-robin",
                  game={"name": "isola", "size": ["4x4", "5x5"]})
        page = self.draw(self.page())
        self.assertEqual(page.texts("h2"), ["Overall ratings", "Who is best where", "Ratings",
                                            "Cross-table", "Win rates", "Swept parameters",
                                            "Game lengths", "Games"])
        self.assertIn(NAME, page.texts("td"))
        self.assertIn("size of the game isola", page.texts("h3"))

    def test_a_race_starts_with_its_choice_and_its_check(self):
        report = self.json("tournament", "isola:size=5", "random", "mobility", "--kind", "race",
                           "--budget", 40)
        page = self.draw(self.page())
        self.assertEqual(page.texts("h2")[:2], ["The race", "Ratings"])
        self.assertIn(report["summary"], page.texts("b"))
        self.assertIn(" 48 games in ", "".join(page.texts("p")))

    def test_openings_and_a_review_say_who_lost_what(self):
        report = self.play(openings=["xxxxx/RxxxB/xxxxx r"], game="isola",
                           matches=[{"players": ["random", "mobility:depth=5"]}])
        loss, = report["openings"][0]["lost_by"]
        page = self.draw(self.page())
        self.assertIn(f"{loss['points']} of 20", page.texts("td"))
        self.assertIn("xxxxx/RxxxB/xxxxx r", page.texts("code"))
        review = "review", 1, 1, 1, "--seconds", 600
        last = self.json(*review)["mistakes"][-1]
        said = self.probe(self.winrate(*review, "--format", "html").stdout,
                          'return all(".viewer b.fail")[0].textContent')
        self.assertEqual(said, f"random played {last['move']}, and {last['better']} was better. "
                               "Proven: it turned a win into a loss.")

    def test_several_boards_get_an_overall_list_and_a_table(self):
        for size in 4, 5:
            self.winrate("match", f"isola:size={size}", "mobility", "random")
        page = self.draw(self.winrate("ratings", "--format", "html").stdout)
        self.assertIn("Overall ratings", page.texts("h2"))
        self.assertIn("Elo by game", page.texts("h3"))
        self.assertEqual(sum("first seat is worth" in text for text in page.texts("p")), 2)

    def test_ratings_get_a_curve(self):
        for opp in 1, 2, 3:
            self.winrate("match", "isola:size=4", f"mobility:opp={opp}", "random")
        self.play(game="isola:size=4", players={"dice": "random"},
                  matches=[{"players": ["mobility:opp=1", "dice"]}])
        page = self.draw(self.winrate("ratings", "--anchor", "random", "--format", "html").stdout)
        self.assertIn("dice", page.texts("bdi"))
        self.assertEqual(page.texts("h2"),
                         ["Ratings", "Strength in the order of appearance", "Cross-table"])
        self.assertEqual([tip.partition(": ")[0] for tip in page.texts("title")[1:]],
                         ["1. random", "2. mobility:opp=1", "3. mobility:opp=2",
                          "4. mobility:opp=3"])
        self.assertEqual([text[0] for _, attributes, text in page.elements
                          if attributes.get("class") == "under"],
                         ["random", "mobility:opp=1", "mobility:opp=2", "mobility:opp=3"])

    def test_a_ladder_gets_a_chart_and_a_gauntlet_reads_from_its_side(self):
        top = self.play(players={"base": "random", "m": {"name": "mcts", "playouts": [2, 8, 64]}},
                        tournament="gauntlet")["scaling"][-1]
        axes, dots, gain, name = self.probe(self.page(), """return [
            all("#scaling .chart")[0].ariaLabel, all("#scaling circle").length,
            all("#scaling td").at(-1).textContent, all("#matches")[0].textContent]""")
        self.assertEqual((axes, dots), ("Elo by time a move (logarithmic scale)", 3))
        self.assertRegex(gain, rf"\+{top['mean_gain']['value']:.0f} ±\d+ a doubling")
        self.assertIn("m(playouts=64) vs base", name)

    def test_a_large_tournament_takes_few_bytes_a_match_and_shows_the_same_figures(self):
        report = self.json("run", self.config({
            "game": "isola:size=4", "games_per_match": 4, "tournament": "round-robin",
            "players": {"m": {"name": "mobility", "depth": 1, "own": list(range(1, 111))}}}))
        source = self.page()
        self.assertLess(len(source), 100 * len(report["matches"]) + 150000)
        page = self.draw(source)
        self.assertEqual(page.texts("h2"), ["Ratings", "Cross-table", "Win rates",
                                            "Swept parameters", "Game lengths", "Games"])
        leader, cells = report["ratings"][0]["player"], page.texts("td")
        for match in (own for own in report["matches"] if leader in own["players"]):
            side = match["players"].index(leader)
            score = match["by_player"][side]["score"]["value"]
            at = cells.index(f"{leader} vs {match['players'][1 - side]}")
            self.assertEqual(cells[at + 2:at + 4],
                             [f"{100 * score:.{int(0 < score < 1)}f}%",
                              f"{match['wins'][side]} / 0 / {match['wins'][1 - side]}"])


class Meaning(PageTest):
    def test_each_of_three_players_has_a_row_against_a_third(self):
        match, = self.play(game="dujoku:players=3", games_per_match=12, matches=[
            {"players": ["mcts:playouts=5", "mcts:playouts=50", "random"]}])["matches"]
        rows, marks = self.probe(self.page(), f"""return [{ROWS},
            all("#matches .even").map((mark) => parseInt(mark.style.left))]""")
        self.assertEqual([(row[1], round(float(row[3][:-1]))) for row in rows],
                         [(label, round(100 * own["score"]["value"]))
                          for label, own in zip(match["players"], match["by_player"])])
        self.assertEqual(marks, [33] * 3)

    def test_a_loss_behind_two_tied_leaders_is_no_draw(self):
        players = ["random", "mcts:playouts=20", "mcts:playouts=21"]
        match, _ = self.play(game="dujoku:players=3", games_per_match=60, matches=[
            {"players": players}, {"players": players, "games_per_match": 6}])["matches"]
        shared = [60 - won - lost for won, lost in zip(match["wins"], match["losses"])]
        self.assertLess(shared[0], match["draws"])
        # Each tie splits one point among its leaders, two or three.
        for own, won, tied in zip(match["by_player"], match["wins"], shared):
            self.assertTrue(tied / 3 - 1e-3 <= 60 * own["score"]["value"] - won <= tied / 2 + 1e-3)
        records = list(zip(match["wins"], shared, match["losses"]))
        rows, said = self.probe(self.page(), f"""return [{ROWS}, resultText({{
            winner: -1, termination: "normal", seats: [1, 0, 1].map((score, seat) =>
                ({{name: seat, player: "abc"[seat], score, leads: score > 0}}))}})]""")
        self.assertEqual([row[4] for row in rows[:3]], ["%d / %d / %d" % own for own in records])
        self.assertEqual(said, "a (0) and c (2) tie, and b (1) loses, 1 to 1 to 0")
        self.assertRegex(self.winrate("report").stdout, r"=21 +%d +%d +%d " % records[0])

    def test_pools_that_never_met_have_no_leader(self):
        pairs = [["random", "mobility"], ["mobility:depth=1", "mobility:depth=3"]]
        for gate in {}, {"expect": {"max_forfeits": 0}}:
            self.play(matches=[{"players": pair, **gate} for pair in pairs] +
                      [{"players": pairs[0], "game": "isola:size=4"}])
            leaders = self.probe(self.page(), """
                return all("#best [data-heading=leader]").map((cell) => cell.textContent)""")
            self.assertEqual(leaders, ["none: its pools never met", "mobility"])

    def test_swept_numbers_are_drawn_to_scale(self):
        self.play(tournament="gauntlet", games_per_match=2, players={
            "r": "random", "m": {"name": "mobility", "own": [0, 1, 2, 10]},
            "n": {"name": "mobility", "opp": [1, 2, 10, 1000]}})
        linear, logarithmic = self.probe(self.page(), """
            return all("#sweeps .chart").map((chart) => [chart.ariaLabel,
                ...[...chart.querySelectorAll("circle")].map((dot) => dot.cx.baseVal.value)])""")
        for (title, *dots), wanted, shares in [
                (linear, "score by own", [0, 0.1, 0.2, 1]),
                (logarithmic, "score by opp (logarithmic scale)", [0, 0.1, 0.33, 1])]:
            self.assertEqual((title, [round((x - dots[0]) / (dots[-1] - dots[0]), 2)
                                      for x in dots]), (wanted, shares))

    def test_a_turned_match_keeps_its_verdict_with_its_owner_and_shows_fixed_seats(self):
        self.play(code=1, matches=[
            {"players": ["random", "mobility"], "seats": "fixed", "expect": {"min_score": 0.9}},
            {"players": ["random", "mobility:depth=1"]}])
        plain, turned = self.probe(self.page(1), f"""
            const plain = {ROWS}, menu = all("#matches select")[0];
            menu.value = "Matches of mobility";
            menu.dispatchEvent(new Event("change"));
            return [plain[0], {ROWS}[0]]""")
        self.assertEqual((plain[1], plain[-1]), ("random vs mobility · always in seat 1", "fail"))
        self.assertEqual((turned[1], turned[-1]),
                         ("mobility vs random · always in seat 2", "opponent: fail"))

    def test_the_published_table_concludes_and_shows_the_p_that_decides(self):
        report = self.play(code=1, games_per_match=100, matches=[
            {"players": ["random", "random"],
             "published": {"wins": wins, "games": 20, "seconds": 1}}
            for wins in (9, 0)])
        said, headings, row = self.probe(self.page(1), """return [
            all("#published b")[0].textContent,
            ...["thead th", "tr:nth-child(2) td"].map((cells) =>
                all(`#published ${cells}`).map((cell) => cell.textContent))]""")
        self.assertIn("1 of 2 published rows. They differ from row 2.", said)
        self.assertEqual(len(set(headings)), len(headings))
        cells = dict(zip(headings, row))
        self.assertEqual((cells["#"], cells["corrected p"]),
                         ("1", f"{report['matches'][0]['published']['p_adjusted']:.3f}"))

    def test_a_published_score_is_not_called_wins_and_the_weakest_row_is_named(self):
        self.play(game="hip:size=4", games_per_match=100, matches=[
            {"players": ["random", "random"], "published": {"score": score, "games": 10}}
            for score in (0.5, 0.25)])
        said = " ".join(self.draw(self.page()).texts("p"))
        self.assertIn("row 2 is the closest to failing", said)
        self.assertIn("What the first player named scores", said)

    def test_long_names_differ_and_a_sweep_fills_its_axis(self):
        name = "a player whose name goes on for much longer than a table can show"
        self.play(tournament="round-robin", games_per_match=400,
                  players={name: {"name": "mobility", "depth": 1, "opp": [1, 2, 3]}})
        names, ticks = self.probe(self.page(), """return [
            all(".heat bdi").map((name) => name.textContent),
            all("#sweeps text[text-anchor=end]").map((tick) => parseFloat(tick.textContent))]""")
        self.assertEqual(len({own[:20] for own in names}), 3)
        self.assertLess(max(ticks) - min(ticks), 50)

    def test_the_learning_curve_keeps_a_clean_sweep(self):
        self.play(matches=[{"players": ["random", "random"]}])
        usual = {"games": 1, "seconds": 1, "policy_loss": 1, "value_loss": 1,
                 "score": {"value": 0.5, "low": 0.4, "high": 0.6}}
        generations = [{**usual, "generation": number, "elo": dict(zip(usual["score"], elo))}
                       for number, elo in enumerate([(0, -70, 70), (None, 400, None)])]
        page = self.draw(self.page().replace(
            '"notes":', f'"generations": {json.dumps(generations)}, "notes":'))
        self.assertIn("generation 1, 1 game, 1 s: ≥ 400", page.texts("title"))


class Use(PageTest):
    def test_a_phone_shows_names_with_figures_and_the_cube_while_stepping(self):
        self.play(game="hip:cube=true", games_per_match=4, tournament="round-robin", players={
            "a player with a long name, as specs often are": "random",
            "m": {"name": "mcts", "playouts": [2, 4]}})
        seen = self.probe(self.page(), """
            const box = (node) => node.getBoundingClientRect();
            const inside = (node) => box(node).left >= 0 && box(node).right <= innerWidth;
            const chart = all(".chart")[0], shown = all(".board, .viewer .side > button").map(box);
            return {
              cells: all(".forest td.name, .forest td.main, .heat td").map(inside),
              overflow: document.documentElement.scrollWidth - innerWidth,
              text: 12 * box(chart).width / chart.viewBox.baseVal.width,
              span: Math.max(...shown.map(({bottom}) => bottom)) -
                    Math.min(...shown.map(({top}) => top))}""",
                          width=390)
        self.assertEqual(seen["cells"], [True] * 23)
        self.assertLessEqual(seen["overflow"], 0)
        self.assertGreater(seen["text"], 11)
        self.assertLess(seen["span"], 600)

    def test_verdicts_stay_in_sight_on_a_tablet_and_on_paper(self):
        self.play(matches=[{"players": ["random", "random"],
                            "published": {"wins": 5, "games": 10, "seconds": 1000}}])
        for width, paper in (768, "false"), (1280, "true"):
            self.assertEqual(self.probe(self.page(), f"""
                if ({paper}) dispatchEvent(new Event("beforeprint"));
                const right = (selector) => all(selector)[0].getBoundingClientRect().right;
                return [right("#published td .pass") <= right("main"),
                        all("main")[0].offsetWidth <= 768]""", width), [True, True])

    def test_the_score_graph_follows_the_game_and_nothing_moves(self):
        self.winrate("match", "isola:size=5", "alphabeta:depth=1", "alphabeta:depth=3",
                     "--games", 4, "--opening-plies", 2, "--record-moves")
        seen = self.probe(self.winrate("review", 1, 1, "--format", "html").stdout, """
            const box = (selector) => all(selector)[0].getBoundingClientRect();
            const slider = all(".viewer input")[0], places = new Set();
            scrollTo(0, 1e6);
            for (const button of all(".moves button")) {
                button.click();
                places.add(`${box(".side > button").top} ${box(".chart").top}`);
            }
            const dot = box(".chart .mistake"), clientX = dot.x + dot.width / 2;
            all(".chart")[0].dispatchEvent(new MouseEvent("click", {clientX}));
            const clicked = slider.valueAsNumber, line = box(".chart .current").x;
            const menu = all("#games select")[0];
            const passed = menu.dispatchEvent(new KeyboardEvent("keydown",
                {key: "ArrowLeft", bubbles: true, cancelable: true}));
            const moves = all(".moves button");
            return {places: places.size, passed, stepped: clicked - slider.valueAsNumber,
                    wrong: clicked - 1 - moves.indexOf(all(".moves .mistake")[0]),
                    apart: Math.abs(line - clientX) > 2,
                    unmarked: all(".moves .mistake").length - all(".chart .mistake").length,
                    colours: all(".legend i").map((key) => key.style.background)}""")
        self.assertEqual(seen, {"places": 1, "passed": False, "stepped": 1, "wrong": 0,
                                "apart": False, "unmarked": 0,
                                "colours": ["rgb(210, 59, 59)", "rgb(42, 111, 214)"]})

    def test_the_viewer_can_be_used_by_keyboard_and_by_ear(self):
        self.play(game="dujoku", matches=[{"players": ["random", "mcts:playouts=2"]}])
        seen = self.probe(self.page(), """
            const ply = () => all(".viewer input")[0].valueAsNumber, last = ply();
            const press = (more) => document.body.dispatchEvent(new KeyboardEvent("keydown",
                {key: "ArrowLeft", bubbles: true, cancelable: true, ...more}));
            all("#games")[0].scrollIntoView();
            return {passed: [press({}), press({altKey: true})], stepped: last - ply(),
                    buttons: all(".viewer .side > button").map((button) => button.ariaLabel),
                    menu: all("#games option").map((option) => option.textContent)}""")
        self.assertEqual((seen["passed"], seen["stepped"]), ([False, True], 1))
        self.assertEqual(seen["buttons"][1:3], ["Previous move", "Next move"])
        self.assertEqual(len(seen["menu"]), 2)
        for entry in seen["menu"]:
            self.assertRegex(entry, "(random vs mcts.*|mcts.* vs random) on dujoku")
            winner, loser = map(int, entry.rpartition(", ")[2].split(" to "))
            self.assertGreater(winner, loser)


class Saving(PageTest):
    def save_all(self, width=1200):
        """Presses every button, and returns the text of each file by its name."""
        saved = self.probe(self.page(), """
            const files = [];
            window.Blob = class extends Blob {
                constructor(parts, kind) { super(parts, kind); files.push([parts[0]]); }
            };
            HTMLAnchorElement.prototype.click = function () { files.at(-1).push(this.download); };
            all(".save").forEach((button) => button.click());
            return {files, charts: all(".chart, .forest, .heat, canvas, .boards").length}""", width)
        self.assertEqual(len(saved["files"]), saved["charts"])
        return {name: source for source, name in saved["files"]}

    def test_a_cross_table_of_very_many_players_saves_as_a_picture(self):
        self.play(game="isola:size=3", games_per_match=2, tournament="gauntlet", players={
            "base": "random", "m": {"name": "mobility", "depth": 1, "own": list(range(1, 102))}})
        picture = ElementTree.fromstring(self.save_all()["cross-table.svg"]).find("{*}image")
        self.assertTrue(picture.get("href").startswith("data:image/png"))

    def test_every_chart_saves_as_svg(self):
        self.play(players={NAME: "random", "m\uffff": {"name": "mobility", "opp": [1, 2]}},
                  tournament="round-robin")
        files = self.save_all()
        self.assertLessEqual({"ratings.svg", "cross-table.svg", "lengths.svg"}, set(files))
        for name, source in files.items():
            self.assertNotRegex(source, r"var\(|NaN|color\(")
            texts = "".join(ElementTree.fromstring(source).itertext())
            self.assertIn("plies" if name == "lengths.svg" else "%" if "sweep" in name else
                          "Ply" if name == "games.svg" else NAME, texts)
            if name != "sweeps.svg":
                self.assertIn("isola:size=5x5", texts)

    def test_a_table_saved_on_a_phone_keeps_its_legend_and_headings(self):
        self.play(matches=[{"players": ["random", "random"],
                            "published": {"wins": 5, "games": 10}}])
        phone, desktop = (list(ElementTree.fromstring(self.save_all(width)["published.svg"])
                               .itertext()) for width in (390, 1400))
        self.assertEqual(phone, desktop)
        self.assertLessEqual({"Beside the published results", "ours, with its 95% interval",
                              "verdict", "consistent", "random vs random"}, set(phone))
