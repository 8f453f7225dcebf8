-- The record is the whole match as JSON; the other columns are there to find it by.
CREATE TABLE match_history (
    match_id       VARCHAR(36) PRIMARY KEY,
    node           VARCHAR(36) NOT NULL,
    started_millis BIGINT NOT NULL,
    game_type      VARCHAR NOT NULL,
    version        VARCHAR NOT NULL,
    outcome        VARCHAR(12) NOT NULL,
    record         VARCHAR NOT NULL
);

-- Each index ends in the other filters, so that any mix of them is answered without reading a record.
CREATE INDEX match_by_time ON match_history (started_millis, match_id, outcome);
CREATE INDEX match_by_game_type ON match_history (game_type, started_millis, match_id, outcome);
CREATE INDEX match_by_version ON match_history (version, started_millis, match_id, game_type, outcome);
CREATE INDEX match_by_outcome ON match_history (outcome, started_millis, match_id, game_type, version);

-- A row for each name and each identity among a match's people. Bots have none.
CREATE TABLE match_player (
    player_key     VARCHAR NOT NULL,
    started_millis BIGINT NOT NULL,
    match_id       VARCHAR(36) NOT NULL,
    game_type      VARCHAR NOT NULL,
    version        VARCHAR NOT NULL,
    outcome        VARCHAR(12) NOT NULL,
    PRIMARY KEY (player_key, started_millis, match_id)
);

CREATE TABLE leaderboard (
    game_type  VARCHAR NOT NULL,
    player_key VARCHAR NOT NULL,
    name       VARCHAR NOT NULL,
    name_key   VARCHAR NOT NULL,
    played     INTEGER NOT NULL,
    wins       INTEGER NOT NULL,
    beaten     BIGINT NOT NULL,
    PRIMARY KEY (game_type, player_key)
);
CREATE INDEX leaderboard_order ON leaderboard (game_type, wins, beaten, player_key);

-- Players whose names must stay out of a match's record and replay, also of those still to be written.
CREATE TABLE erasure (
    match_id        VARCHAR(36) NOT NULL,
    player          INTEGER NOT NULL,
    replay_scrubbed BOOLEAN NOT NULL,
    PRIMARY KEY (match_id, player)
);
CREATE INDEX erasure_by_progress ON erasure (replay_scrubbed);
