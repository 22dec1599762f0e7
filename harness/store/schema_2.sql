-- Games belong to pairings, and a run's matches are ranges of them. No game is rewritten: each match
-- of format 1 becomes a pairing with its id.

DROP VIEW match_results;
DROP VIEW forfeit_log;
DROP VIEW game_log;
DROP VIEW seated_games;

ALTER TABLE runs ADD COLUMN files TEXT; -- JSON: the hash of each file that it depends on
CREATE INDEX runs_by_identity ON runs (identity);

-- A game's id is now  pairings.id << 40 | number.  Its `forfeit` may be "disputed", with no forfeiter.
ALTER TABLE games ADD COLUMN ending TEXT;   -- of a game that neither the rules nor a forfeit ended
ALTER TABLE games ADD COLUMN thoughts TEXT; -- JSON: each move's search
ALTER TABLE games ADD COLUMN usage TEXT;    -- JSON: what the engines used

-- The hashes are those of experiment/pairing.h, and NULL from format 1. A run that reuses nothing
-- adds a row of its own, so several can have one identity.
CREATE TABLE pairings (
    id       INTEGER PRIMARY KEY CHECK (id < 8388608),
    identity INTEGER,
    copy     INTEGER,
    code     INTEGER, -- NULL if its games are never reused
    varies   INTEGER,
    rules    INTEGER,
    player_1 INTEGER, player_2 INTEGER, player_3 INTEGER
);
CREATE INDEX pairings_by_identity ON pairings (identity, copy);
INSERT INTO pairings (id) SELECT id FROM matches;

-- A match has its pairing's games up to `last`; a shard has only every stride-th round of them.
CREATE TABLE matches_2 (
    run         INTEGER NOT NULL REFERENCES runs,
    match       INTEGER NOT NULL,
    pairing     INTEGER NOT NULL REFERENCES pairings,
    last        INTEGER NOT NULL, -- its limit, or where it stopped
    round_games INTEGER NOT NULL,
    stride      INTEGER NOT NULL,
    phase       INTEGER NOT NULL,
    reused      INTEGER NOT NULL,
    game        TEXT NOT NULL,
    label_1 TEXT NOT NULL, label_2 TEXT NOT NULL, label_3 TEXT,
    PRIMARY KEY (run, match)
) WITHOUT ROWID;
INSERT INTO matches_2
SELECT run, match, id, 1000000000000, round_games, 1, 0, 0, game, json_extract(players, '$[0]'),
       json_extract(players, '$[1]'), json_extract(players, '$[2]')
FROM matches JOIN seatings ON match_id = id AND turn = 0;
DROP TABLE seatings;
DROP TABLE matches;
ALTER TABLE matches_2 RENAME TO matches;
CREATE INDEX matches_by_pairing ON matches (pairing);

-- Game n is seated by turn (n - 1) % round_games: who is in each seat, and where each player sits.
CREATE TABLE seatings (
    seats INTEGER, turn INTEGER,
    in_seat_1 INTEGER, in_seat_2 INTEGER, in_seat_3 INTEGER,
    seat_of_1 INTEGER, seat_of_2 INTEGER, seat_of_3 INTEGER,
    PRIMARY KEY (seats, turn)
) WITHOUT ROWID;
INSERT INTO seatings VALUES
    (2, 0, 1, 2, NULL, 1, 2, NULL), (2, 1, 2, 1, NULL, 2, 1, NULL),
    (3, 0, 1, 2, 3, 1, 2, 3), (3, 1, 2, 3, 1, 3, 1, 2), (3, 2, 3, 1, 2, 2, 3, 1),
    (3, 3, 1, 3, 2, 1, 3, 2), (3, 4, 2, 1, 3, 2, 1, 3), (3, 5, 3, 2, 1, 3, 2, 1);

CREATE VIEW match_games AS
SELECT m.*, g.id - (m.pairing << 40) AS number, g.*
FROM matches m
CROSS JOIN games g ON g.id > m.pairing << 40 AND g.id <= (m.pairing << 40) + m.last
WHERE (g.id - (m.pairing << 40) - 1) / m.round_games % m.stride = m.phase;

CREATE VIEW seated_games AS
SELECT g.*, s.*, iif(seats = 2,
    iif(turn = 0, json_array(label_1, label_2), json_array(label_2, label_1)),
    json_array(CASE in_seat_1 WHEN 1 THEN label_1 WHEN 2 THEN label_2 ELSE label_3 END,
               CASE in_seat_2 WHEN 1 THEN label_1 WHEN 2 THEN label_2 ELSE label_3 END,
               CASE in_seat_3 WHEN 1 THEN label_1 WHEN 2 THEN label_2 ELSE label_3 END))
    || '' AS players
FROM match_games g
CROSS JOIN seatings s ON s.seats = 2 + (label_3 IS NOT NULL) AND s.turn = (number - 1) % round_games;

CREATE VIEW game_log AS
SELECT run, match, number, game, players, winner,
       '[' || score_1 || ',' || score_2 || coalesce(',' || score_3, '') || ']' AS scores,
       '[' || points_1 || ',' || points_2 || coalesce(',' || points_3, '') || ']' AS points,
       plies, start, moves, coalesce(forfeit, ending, 'normal') AS termination
FROM seated_games;

CREATE VIEW forfeit_log AS
SELECT run, match, number, players, forfeiter AS seat, forfeit AS termination, reason
FROM seated_games WHERE forfeit IS NOT NULL;

-- harness/play/move_notes.c writes the JSON that these two read.
CREATE VIEW move_log AS
SELECT run, match, number, json_extract(t.value, '$[0]') AS ply,
       json_extract(t.value, '$[1]') AS seat, json_extract(t.value, '$[2]') AS move,
       json_extract(t.value, '$[3]') / 1e6 AS seconds, json_extract(t.value, '$[4]') AS score,
       nullif(json_extract(t.value, '$[5]'), 0) AS depth,
       nullif(json_extract(t.value, '$[6]'), 0) AS nodes,
       nullif(json_extract(t.value, '$[7]'), '') AS line
FROM match_games CROSS JOIN json_each(thoughts) t;

CREATE VIEW engine_log AS
SELECT run, match, number, json_extract(u.value, '$[0]') AS seat,
       json_extract(players, '$[' || (json_extract(u.value, '$[0]') - 1) || ']') AS player,
       json_extract(u.value, '$[1]') AS moves, json_extract(u.value, '$[2]') AS overruns,
       json_extract(u.value, '$[3]') / 1e6 AS slowest_move_seconds,
       json_extract(u.value, '$[4]') / 1e6 AS cpu_seconds,
       json_extract(u.value, '$[5]') AS peak_memory_bytes
FROM seated_games CROSS JOIN json_each(usage) u;

-- With no sole winner, those of three players who lead split the point.
CREATE VIEW match_results AS
SELECT run, match, game,
       iif(seats = 2, json_array(label_1, label_2), json_array(label_1, label_2, label_3))
           || '' AS players,
       count(*) AS games,
       '[' || sum(winner IS seat_of_1) || ',' || sum(winner IS seat_of_2)
           || iif(seats = 2, '', ',' || sum(winner IS seat_of_3)) || ']' AS wins,
       sum(winner IS NULL AND forfeit IS NOT 'disputed') AS draws,
       avg(CASE WHEN forfeit IS 'disputed' THEN NULL
                WHEN winner IS NOT NULL THEN winner = seat_of_1
                WHEN seats = 2 THEN 0.5
                ELSE (CASE seat_of_1 WHEN 1 THEN mark_1 WHEN 2 THEN mark_2 ELSE mark_3 END = top)
                     * 1.0 / ((mark_1 = top) + (mark_2 = top) + (mark_3 = top)) END) AS score,
       avg(plies) AS mean_plies,
       count(forfeit) AS forfeits
FROM (SELECT *, max(mark_1, mark_2, mark_3) AS top
      FROM (SELECT *, iif(forfeiter IS 1, -1e18, coalesce(score_1, 0)) AS mark_1,
                      iif(forfeiter IS 2, -1e18, coalesce(score_2, 0)) AS mark_2,
                      iif(forfeiter IS 3, -1e18, coalesce(score_3, 0)) AS mark_3
            FROM seated_games))
GROUP BY run, match;
