-- The views are for users and keep their columns in every version; the tables may change.

CREATE TABLE runs (
    id          INTEGER PRIMARY KEY,
    name        TEXT NOT NULL,
    config      TEXT NOT NULL,    -- JSON, with every default filled in
    identity    INTEGER NOT NULL, -- a hash of the config and of the files it names
    version     TEXT NOT NULL,
    build       TEXT NOT NULL,
    shard_index INTEGER NOT NULL, -- from 1; 0 for a whole run
    shard_count INTEGER NOT NULL,
    merged      INTEGER NOT NULL,
    started     TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),
    finished    INTEGER NOT NULL DEFAULT 0,
    seconds     REAL NOT NULL DEFAULT 0,
    threads     INTEGER NOT NULL DEFAULT 0,
    verdict     TEXT
);

-- The matches of one run have consecutive ids, below 2^23.
CREATE TABLE matches (
    id          INTEGER PRIMARY KEY CHECK (id < 8388608),
    run         INTEGER NOT NULL REFERENCES runs,
    match       INTEGER NOT NULL,
    game        TEXT NOT NULL,
    round_games INTEGER NOT NULL,
    UNIQUE (run, match)
);

-- Game n is seated by turn (n - 1) % round_games. Turn 0 has the players in the match's order.
CREATE TABLE seatings (
    match_id INTEGER NOT NULL REFERENCES matches,
    turn     INTEGER NOT NULL,
    players  TEXT NOT NULL, -- JSON, by seat
    seat_of_1 INTEGER NOT NULL, seat_of_2 INTEGER NOT NULL, seat_of_3 INTEGER,
    PRIMARY KEY (match_id, turn)
) WITHOUT ROWID;

-- The id is  matches.id << 40 | number,  so that storing a game appends to one B-tree.
CREATE TABLE games (
    id          INTEGER PRIMARY KEY,
    fingerprint INTEGER NOT NULL, -- of the seating, the start and the moves
    randomised  INTEGER NOT NULL, -- a built-in player or a deal drew a random choice
    winner      INTEGER,
    plies       INTEGER NOT NULL,
    nanoseconds INTEGER NOT NULL,
    think_1 INTEGER, think_2 INTEGER, think_3 INTEGER, -- nanoseconds a move, in timed games
    score_1 INTEGER, score_2 INTEGER, score_3 INTEGER,
    points_1 INTEGER, points_2 INTEGER, points_3 INTEGER,
    forfeit     TEXT,             -- illegal, timeout or crash
    forfeiter   INTEGER,
    reason      TEXT,
    start       TEXT,
    moves       TEXT NOT NULL
);

CREATE VIEW seated_games AS
SELECT m.run, m.match, g.id - (m.id << 40) AS number, m.game, s.*, g.*
FROM matches m
CROSS JOIN games g ON g.id > m.id << 40 AND g.id < (m.id + 1) << 40
CROSS JOIN seatings s ON s.match_id = m.id AND s.turn = (g.id - (m.id << 40) - 1) % m.round_games;

CREATE VIEW game_log AS
SELECT run, match, number, game, players, winner,
       '[' || score_1 || ',' || score_2 || coalesce(',' || score_3, '') || ']' AS scores,
       '[' || points_1 || ',' || points_2 || coalesce(',' || points_3, '') || ']' AS points,
       plies, start, moves, coalesce(forfeit, 'normal') AS termination
FROM seated_games;

CREATE VIEW forfeit_log AS
SELECT run, match, number, players, forfeiter AS seat, forfeit AS termination, reason
FROM seated_games WHERE forfeit IS NOT NULL;

CREATE VIEW match_results AS
SELECT run, match, game,
       (SELECT players FROM seatings s WHERE s.match_id = g.match_id AND s.turn = 0) AS players,
       count(*) AS games,
       '[' || sum(winner IS seat_of_1) || ',' || sum(winner IS seat_of_2)
           || CASE WHEN seat_of_3 IS NULL THEN '' ELSE ',' || sum(winner IS seat_of_3) END
           || ']' AS wins,
       sum(winner IS NULL) AS draws,
       avg(coalesce(winner = seat_of_1, 0.5)) AS score,
       avg(plies) AS mean_plies,
       count(forfeit) AS forfeits
FROM seated_games g GROUP BY run, match;

CREATE TABLE generations (
    training    INTEGER NOT NULL,
    generation  INTEGER NOT NULL,
    run         INTEGER NOT NULL REFERENCES runs,
    games       INTEGER NOT NULL,
    positions   INTEGER NOT NULL,
    seconds     REAL NOT NULL,
    policy_loss REAL, value_loss REAL,
    score REAL, score_low REAL, score_high REAL,
    elo REAL, elo_low REAL, elo_high REAL,
    PRIMARY KEY (training, generation)
);

CREATE VIEW training_log AS
SELECT printf('%016x', training) AS training, generation, run, games, positions, seconds,
       policy_loss, value_loss, score, score_low, score_high, elo, elo_low, elo_high
FROM generations;
