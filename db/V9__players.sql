-- One row stands behind a guest and an account alike. Its ID is the identity that history and bans name.
-- The name is null until it has been looked up in the history.
CREATE TABLE player (
    id           VARCHAR(32) PRIMARY KEY,
    name         VARCHAR,
    name_key     VARCHAR,
    first_millis BIGINT NOT NULL,
    last_millis  BIGINT NOT NULL
);
INSERT INTO player (id, first_millis, last_millis)
    SELECT player_key, MIN(started_millis), MAX(started_millis) FROM match_player
    WHERE player_key NOT LIKE 'name:%' GROUP BY player_key;
CREATE INDEX player_by_name ON player (name_key);

-- The name as it is typed to sign in, and as it looks. There is no password after an admin's reset.
CREATE TABLE account (
    player          VARCHAR(32) PRIMARY KEY REFERENCES player (id) ON DELETE CASCADE,
    name_key        VARCHAR NOT NULL UNIQUE,
    look_key        VARCHAR NOT NULL UNIQUE,
    password_hash   VARCHAR,
    recovery_digest VARCHAR(64) NOT NULL
);

CREATE TABLE player_session (
    digest       VARCHAR(32) PRIMARY KEY,
    player       VARCHAR(32) NOT NULL REFERENCES account (player) ON DELETE CASCADE,
    device       VARCHAR NOT NULL,
    begun_millis BIGINT NOT NULL,
    used_millis  BIGINT NOT NULL
);
CREATE INDEX session_by_player ON player_session (player);

-- A row for each recent guess at a password that has not proved right. The origin is a digest.
CREATE TABLE password_guess (
    id          VARCHAR(36) PRIMARY KEY,
    player      VARCHAR(32) NOT NULL,
    origin      VARCHAR(64) NOT NULL,
    made_millis BIGINT NOT NULL
);
CREATE INDEX guess_by_player ON password_guess (player);
CREATE INDEX guess_by_origin ON password_guess (origin);

-- The fields are a JSON object, and the revision counts their changes. The match is the one that last had them, at that
-- tick. While the player is connected to it, the node is the host that plays it, and no other match can have them.
CREATE TABLE saved_data (
    player    VARCHAR(32) NOT NULL,
    game_type VARCHAR NOT NULL,
    fields    VARCHAR NOT NULL,
    revision  BIGINT NOT NULL,
    match_id  VARCHAR(36),
    tick      INTEGER NOT NULL,
    node      VARCHAR(36),
    PRIMARY KEY (player, game_type)
);
CREATE INDEX saved_data_by_node ON saved_data (node, match_id);

CREATE TABLE rating (
    player    VARCHAR(32) NOT NULL,
    game_type VARCHAR NOT NULL,
    mu        DOUBLE PRECISION NOT NULL,
    sigma     DOUBLE PRECISION NOT NULL,
    played    INTEGER NOT NULL,
    PRIMARY KEY (player, game_type)
);

-- A line of a leaderboard. The span is 'all', a day or a week. More points are better, so a low board's are negated.
CREATE TABLE score (
    player    VARCHAR(32) NOT NULL,
    game_type VARCHAR NOT NULL,
    board     VARCHAR NOT NULL,
    span      VARCHAR(10) NOT NULL,
    points    BIGINT NOT NULL,
    PRIMARY KEY (player, game_type, board, span)
);
CREATE INDEX score_order ON score (game_type, board, span, points, player);
