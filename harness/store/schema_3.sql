-- A run stores its plan as rows, and a game has a result for each of up to eight seats.
-- harness/store/import.c makes plans of the configs of the old runs, and then drops the old tables.
DROP VIEW match_results;
DROP VIEW engine_log;
DROP VIEW move_log;
DROP VIEW forfeit_log;
DROP VIEW game_log;
DROP VIEW seated_games;
DROP VIEW match_games;
DROP TABLE seatings;
DROP INDEX runs_by_identity;
DROP INDEX pairings_by_identity;
DROP INDEX matches_by_pairing;
ALTER TABLE runs RENAME TO winrate_old_runs;
ALTER TABLE pairings RENAME TO winrate_old_pairings;
ALTER TABLE matches RENAME TO winrate_old_matches;
ALTER TABLE games RENAME TO winrate_old_games;

CREATE TABLE runs (
    id          INTEGER PRIMARY KEY,
    name        TEXT NOT NULL,
    identity    INTEGER NOT NULL, -- a hash of its plan
    version     TEXT NOT NULL,
    build       TEXT NOT NULL,
    shard_index INTEGER NOT NULL, -- from 1; 0 for a whole run
    shard_count INTEGER NOT NULL,
    merged      INTEGER NOT NULL,
    started     TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),
    finished    INTEGER NOT NULL DEFAULT 0,
    seconds     REAL NOT NULL DEFAULT 0,
    threads     INTEGER NOT NULL DEFAULT 0,
    verdict     TEXT,
    matches     INTEGER NOT NULL DEFAULT 0 -- in its plan
);
CREATE INDEX runs_by_identity ON runs (identity);
INSERT INTO runs SELECT id, name, identity, version, build, shard_index, shard_count, merged,
                        started, finished, seconds, threads, verdict, 0 FROM winrate_old_runs;

-- The plan, as harness/plan/tables.c lists it. Rows count from 0, and refer to others by that.
CREATE TABLE plans (run, row, name NOT NULL, description, seed, tournament, tuned_player, self_play,
    games, check_games, reusable, PRIMARY KEY (run, row)) WITHOUT ROWID;
CREATE TABLE plan_games (run, row, spec NOT NULL, name NOT NULL, seat_names NOT NULL, scores,
    random_start, from_plugin, identity, PRIMARY KEY (run, row)) WITHOUT ROWID;
CREATE TABLE plan_players (run, row, label NOT NULL, spec NOT NULL, first_swept, swept, identity,
    PRIMARY KEY (run, row)) WITHOUT ROWID;
CREATE TABLE plan_openings (run, row, position NOT NULL, PRIMARY KEY (run, row)) WITHOUT ROWID;
CREATE TABLE plan_series (run, row, game, first_swept, swept, first_opening, openings, first_seat,
    seats, games_per_match, rotate, shuffled, opening_plies, published, published_kind,
    published_wins, published_draws, published_games, published_score, published_seconds,
    has_min_score, min_score, has_max_score, max_score, has_min_points, min_points, has_signature,
    signature, signature_version, has_max_forfeits, max_forfeits, sprt, elo0, elo1, alpha, beta,
    model, precision, seed_offset, PRIMARY KEY (run, row)) WITHOUT ROWID;
CREATE TABLE plan_seats (run, row, player, PRIMARY KEY (run, row)) WITHOUT ROWID;
CREATE TABLE plan_sweeps (run, row, owner NOT NULL, parameter NOT NULL, value NOT NULL,
    PRIMARY KEY (run, row)) WITHOUT ROWID;
CREATE TABLE plan_ranges (run, row, name NOT NULL, low, high, start, whole, switch, at, length,
    PRIMARY KEY (run, row)) WITHOUT ROWID;
CREATE TABLE plan_plugins (run, row, path NOT NULL, content, PRIMARY KEY (run, row)) WITHOUT ROWID;
-- The manifest of each player or game; see harness/identity/manifest.h.
CREATE TABLE plan_files (run, row, path NOT NULL, content, reader, size, modified, variables, names,
    PRIMARY KEY (run, reader, path)) WITHOUT ROWID;

-- What a scheduler that adapts has decided, as a JSON list of numbers for each step.
CREATE TABLE run_decisions (run, step, numbers NOT NULL, PRIMARY KEY (run, step)) WITHOUT ROWID;

-- See harness/plan/pairing.h. A run that reuses nothing adds a row of its own, so several can have
-- one identity. An index on that would scatter the writes of a large tournament.
CREATE TABLE pairings (
    id       INTEGER PRIMARY KEY CHECK (id < 8388608),
    identity INTEGER,
    copy     INTEGER,
    code     INTEGER -- NULL if its games are never reused
);
INSERT INTO pairings SELECT id, identity, copy, code FROM winrate_old_pairings;

-- A match has its pairing's games up to `last`; a shard has only every stride-th round of them.
CREATE TABLE matches (
    run         INTEGER NOT NULL,
    lane        INTEGER NOT NULL, -- see harness/store/matches.h
    match       INTEGER NOT NULL,
    pairing     INTEGER NOT NULL,
    last        INTEGER NOT NULL, -- its limit, or where it stopped
    round_games INTEGER NOT NULL,
    stride      INTEGER NOT NULL,
    phase       INTEGER NOT NULL,
    reused      INTEGER NOT NULL,
    game        TEXT NOT NULL,
    seats       INTEGER NOT NULL,
    labels      TEXT NOT NULL,    -- JSON, in the match's order
    PRIMARY KEY (run, lane, match)
) WITHOUT ROWID;
INSERT INTO matches
SELECT run, 0, match, pairing, last, round_games, stride, phase, reused, game,
       2 + (label_3 IS NOT NULL),
       iif(label_3 IS NULL, json_array(label_1, label_2), json_array(label_1, label_2, label_3))
FROM winrate_old_matches;
CREATE INDEX matches_by_pairing ON matches (pairing);

-- The id is  pairings.id << 40 | number,  so that storing a game appends to one B-tree.
CREATE TABLE games (
    id          INTEGER PRIMARY KEY,
    fingerprint INTEGER NOT NULL, -- of the seating, the start and the moves
    randomised  INTEGER NOT NULL, -- a built-in player or a deal drew a random choice
    winner      INTEGER,
    plies       INTEGER NOT NULL,
    nanoseconds INTEGER NOT NULL,
    course      INTEGER,          -- tells repeated games, where the fingerprint does not
    -- These five are JSON lists by seat.
    places      TEXT,             -- NULL in a disputed game
    think       TEXT,             -- nanoseconds a move, in timed games
    scores      TEXT,
    points      TEXT,
    forfeits    TEXT,             -- null, or illegal, timeout, crash, memory or referee
    moves       TEXT NOT NULL,
    start       TEXT,
    reason      TEXT,             -- of a forfeit or a dispute
    ending      TEXT,             -- of a game that neither those nor the rules ended
    thoughts    TEXT,             -- JSON: each move's search
    usage       TEXT,             -- JSON: what the engines used
    facts       TEXT,             -- JSON: the text of each value, by KEY or KEY.SEAT
    command     TEXT              -- that ran its referee
);
INSERT INTO games
SELECT id, fingerprint, randomised, winner, plies, nanoseconds, NULL,
       iif(forfeit IS 'disputed', NULL,
           '[' || (1 + (mark_2 > mark_1) + (mark_3 > mark_1)) || ','
               || (1 + (mark_1 > mark_2) + (mark_3 > mark_2))
               || iif(three, ',' || (1 + (mark_1 > mark_3) + (mark_2 > mark_3)), '') || ']'),
       iif(coalesce(think_1, think_2, think_3) IS NULL, NULL,
           json_array(ifnull(think_1, 0), ifnull(think_2, 0), ifnull(think_3, 0))),
       '[' || score_1 || ',' || score_2 || coalesce(',' || score_3, '') || ']',
       '[' || points_1 || ',' || points_2 || coalesce(',' || points_3, '') || ']',
       CASE forfeiter WHEN 1 THEN json_array(forfeit) WHEN 2 THEN json_array(NULL, forfeit)
                      WHEN 3 THEN json_array(NULL, NULL, forfeit) END,
       moves, start, reason, ending, thoughts, usage, NULL, NULL
FROM (SELECT g.*, three,
             iif(winner IS 1, 1e18, iif(forfeiter IS 1, -1e18, three * ifnull(score_1, 0))) AS mark_1,
             iif(winner IS 2, 1e18, iif(forfeiter IS 2, -1e18, three * ifnull(score_2, 0))) AS mark_2,
             iif(winner IS 3, 1e18, iif(forfeiter IS 3 OR NOT three, -1e18, ifnull(score_3, 0))) AS mark_3
      FROM (SELECT pairing, max(seats) = 3 AS three FROM matches GROUP BY pairing)
      CROSS JOIN winrate_old_games g ON g.id > pairing << 40 AND g.id < (pairing + 1) << 40);

-- Game n is seated by turn (n - 1) % round_games. `seating` lists who is in each seat, from 0.
CREATE TABLE seatings (seats INTEGER, turn INTEGER, seating TEXT, PRIMARY KEY (seats, turn))
WITHOUT ROWID;
WITH counts (n) AS (VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8))
INSERT INTO seatings
SELECT seats.n, turn.n, (SELECT json_group_array(iif(turn.n < seats.n, turn.n + n, turn.n - n) % seats.n)
                         FROM counts WHERE n < seats.n)
FROM counts seats, counts turn WHERE seats.n >= 2 AND turn.n < iif(seats.n = 3, 6, seats.n);

CREATE VIEW match_games AS
SELECT m.*, g.id - (m.pairing << 40) AS number, g.*
FROM matches m
CROSS JOIN games g ON g.id > m.pairing << 40 AND g.id <= (m.pairing << 40) + m.last
WHERE (g.id - (m.pairing << 40) - 1) / m.round_games % m.stride = m.phase;

CREATE VIEW seated_games AS
SELECT g.*, seating,
       iif(turn = 0, labels, (SELECT json_group_array(json_extract(labels, '$[' || value || ']'))
                              FROM json_each(seating))) || '' AS players
FROM match_games g
CROSS JOIN seatings s ON s.seats = g.seats AND s.turn = (number - 1) % round_games;

-- Text equals its cast only where all of it is a number.
CREATE VIEW seated_facts AS
SELECT run, match, number, game, players, round_games,
       iif(f.key GLOB '*.[1-8]', substr(f.key, -1) + 0, NULL) AS seat,
       iif(f.key GLOB '*.[1-8]', substr(f.key, 1, length(f.key) - 2), f.key) AS key,
       iif(CAST(f.value AS NUMERIC) = f.value AND abs(f.value) < 1e150, f.value + 0, f.value) AS value
FROM seated_games CROSS JOIN json_each(facts) f;

-- The views below are for users, and keep their columns in every version.
CREATE VIEW game_log AS
SELECT run, match, number, game, players, winner, scores, points, plies, start, moves,
       CASE WHEN places IS NULL THEN 'disputed'
            WHEN forfeits IS NULL THEN ifnull(ending, 'normal')
            ELSE (SELECT value FROM json_each(forfeits) WHERE value NOT NULL) END AS termination,
       places
FROM seated_games;

CREATE VIEW forfeit_log AS
SELECT run, match, number, players, iif(places IS NULL, NULL, f.key + 1) AS seat,
       f.value AS termination, reason
FROM seated_games CROSS JOIN json_each(iif(places IS NULL, '["disputed"]', forfeits)) f
WHERE (places IS NULL OR forfeits NOT NULL) AND f.value NOT NULL;

CREATE VIEW fact_log AS SELECT run, match, number, seat, key, value FROM seated_facts;

-- harness/play/move_log.c writes the JSON that these two read.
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

-- Places and seatings are single digits, so seat n has character 2n. The leaders split the point.
CREATE VIEW match_results AS
SELECT run, match, game, labels AS players, count(*) AS games,
       '[' || sum(won IS '0') || ',' || sum(won IS '1')
           || iif(seats > 2, ',' || sum(won IS '2'), '') || iif(seats > 3, ',' || sum(won IS '3'), '')
           || iif(seats > 4, ',' || sum(won IS '4'), '') || iif(seats > 5, ',' || sum(won IS '5'), '')
           || iif(seats > 6, ',' || sum(won IS '6'), '') || iif(seats > 7, ',' || sum(won IS '7'), '')
           || ']' AS wins,
       sum(winner IS NULL AND places NOT NULL) AS draws,
       avg((substr(places, instr(seating, '0'), 1) = '1') * 1.0
           / (length(places) - length(replace(places, '1', '')))) AS score,
       avg(plies) AS mean_plies,
       sum(places IS NULL) + ifnull(sum(length(forfeits) - length(replace(forfeits, '"', ''))), 0) / 2
           AS forfeits
FROM (SELECT *, substr(seating, 2 * winner, 1) AS won FROM seated_games)
GROUP BY run, match;
