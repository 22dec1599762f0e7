-- A database of format 1, which every later version must open whole. Never edit or regenerate it.
PRAGMA application_id = 1464421970;
PRAGMA user_version = 1;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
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
INSERT INTO runs VALUES(1,'version 1',replace('{"name": "version 1", "seed": 7, "players": {"Zoë": "mobility:own=2,opp=1,depth=2", "random": "random", "danger-map": "danger-map:level=1", "mcts:playouts=5": "mcts:playouts=5,exploration=0.7,memory=64,reuse=true", "tiles": "tiles:style=score-now"}, "matches": [\n  {"game": "isola:size=4x4,starts=removable", "players": ["Zoë", "random"], "games_per_match": 4, "seats": "rotate", "opening_plies": 1},\n  {"game": "dujoku:size=4x4,colours=3,reach=queen,players=3", "players": ["random", "danger-map", "mcts:playouts=5"], "games_per_match": 6, "seats": "rotate", "opening_plies": 0},\n  {"game": "box", "players": ["tiles", "random"], "games_per_match": 2, "seats": "rotate", "opening_plies": 0}]}\n','\n',char(10)),-7841135678461630521,'0.1.0','25ad10e3ed0c',0,0,0,'2026-12-25T06:44:32Z',1,0.024098150000099849421,2,NULL);
CREATE TABLE matches (
    id          INTEGER PRIMARY KEY CHECK (id < 8388608),
    run         INTEGER NOT NULL REFERENCES runs,
    match       INTEGER NOT NULL,
    game        TEXT NOT NULL,
    round_games INTEGER NOT NULL,
    UNIQUE (run, match)
);
INSERT INTO matches VALUES(1,1,1,'isola:size=4x4',2);
INSERT INTO matches VALUES(2,1,2,'dujoku:size=4x4,colours=3,players=3',6);
INSERT INTO matches VALUES(3,1,3,'box',2);
CREATE TABLE seatings (
    match_id INTEGER NOT NULL REFERENCES matches,
    turn     INTEGER NOT NULL,
    players  TEXT NOT NULL, -- JSON, by seat
    seat_of_1 INTEGER NOT NULL, seat_of_2 INTEGER NOT NULL, seat_of_3 INTEGER,
    PRIMARY KEY (match_id, turn)
) WITHOUT ROWID;
INSERT INTO seatings VALUES(1,0,'["Zoë","random"]',1,2,NULL);
INSERT INTO seatings VALUES(1,1,'["random","Zoë"]',2,1,NULL);
INSERT INTO seatings VALUES(2,0,'["random","danger-map","mcts:playouts=5"]',1,2,3);
INSERT INTO seatings VALUES(2,1,'["danger-map","mcts:playouts=5","random"]',3,1,2);
INSERT INTO seatings VALUES(2,2,'["mcts:playouts=5","random","danger-map"]',2,3,1);
INSERT INTO seatings VALUES(2,3,'["random","mcts:playouts=5","danger-map"]',1,3,2);
INSERT INTO seatings VALUES(2,4,'["danger-map","random","mcts:playouts=5"]',2,1,3);
INSERT INTO seatings VALUES(2,5,'["mcts:playouts=5","danger-map","random"]',3,2,1);
INSERT INTO seatings VALUES(3,0,'["tiles","random"]',1,2,NULL);
INSERT INTO seatings VALUES(3,1,'["random","tiles"]',2,1,NULL);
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
INSERT INTO games VALUES(1099511627777,-5310571965195951691,1,2,14,33137,5376,58,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'a2b4 c2a1 b2c4 b1c3 c2a3 a2a4 b2d4 b3c1 c2a2 b2d3 b3d2 c2d1 b2b1 b3c2');
INSERT INTO games VALUES(1099511627778,-4217073367953707008,1,2,6,9987,38,3239,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'a2b4 c2a3 b1d1 b2c2 c1d2 b1b2');
INSERT INTO games VALUES(1099511627779,8477349157526543243,1,1,9,17738,4322,49,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'a2d3 c1a4 b2d1 d2b4 c3c2 c1a2 b2d2 b1c1 a1b2');
INSERT INTO games VALUES(1099511627780,3419832058361082286,1,2,8,11701,46,2833,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'a2d3 c2a3 b3c1 c3b1 a2d2 b3b2 a1c4 a4a2');
INSERT INTO games VALUES(2199023255553,-1907168056142461635,1,NULL,8,12824,142,1785,3105,3,3,2,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'Gd3 Bc2 Ga2 Rc1 Rb3 Gb4 Ba3 Rd4');
INSERT INTO games VALUES(2199023255554,5742607556520290940,1,1,9,4329,228,990,53,4,3,2,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'Bb2 Rd4 Ga2 Gc1 Rb3 Gb4 Bc4 Bd1 Gd3');
INSERT INTO games VALUES(2199023255555,5137302431748405732,1,3,8,3869,1394,49,170,2,2,4,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'Bd3 Rd1 Gc3 Bb2 Ga4 Ra2 Gb1 Rb4');
INSERT INTO games VALUES(2199023255556,-5867977266763424212,1,2,9,6245,48,1312,179,2,4,3,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'Gd3 Rd4 Bc3 Rc1 Rb3 Gb4 Ga1 Bb1 Ba4');
INSERT INTO games VALUES(2199023255557,-5092976928948012941,1,1,9,3859,195,50,881,4,2,3,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'Bb2 Ba4 Gd2 Rc1 Ga1 Rb4 Gc4 Ra2 Bd3');
INSERT INTO games VALUES(2199023255558,-2798453870824819602,1,NULL,8,3931,991,196,46,3,3,2,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'Ra3 Bb3 Gb4 Bc1 Rc2 Ga2 Gd3 Rd4');
INSERT INTO games VALUES(3298534883329,-4529057468745785376,1,1,25,214823,16216,58,NULL,19,0,NULL,219,81,NULL,NULL,NULL,NULL,'1 6 Hh634125h','Hm312546v Dg342561v Dc413562h Bb634152h Ea312465h Eg623415h Hb261354h Jh235641v Ja612354v Kn456132h Nd236541h Gp154632v Jj263541v Ge561342v Eo315264v Cl462513h Nn624153h Dr624513v Ag532641h Kl641532v Hc163524v Bm241536v As521364v Ao351246h Hs361254v');
INSERT INTO games VALUES(3298534883330,741099575610021137,1,2,25,179755,36,14762,NULL,0,16,NULL,84,216,NULL,NULL,NULL,NULL,'1 6 Hh634125h','Ff312546v Kf342561v Ld413562h Ec634152h Fa312465v Hn623415h Jm261354h Jk235641v Dl612354v Dg456132h Mm236541h Ks154632v Cc263541v Bj561342h Oc315264h Br462513v Ao624153h Do624513v Ac532641h Ok641532h Ji163524v Ba241536v Hc521364v Ja351246v Fi361254h');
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
CREATE VIEW training_log AS
SELECT printf('%016x', training) AS training, generation, run, games, positions, seconds,
       policy_loss, value_loss, score, score_low, score_high, elo, elo_low, elo_high
FROM generations;
COMMIT;
