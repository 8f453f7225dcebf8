-- A row for each replay in the store.
CREATE TABLE replay (
    match_id      VARCHAR(36) PRIMARY KEY,
    hash          VARCHAR(64) NOT NULL,
    bytes         BIGINT NOT NULL,
    stored_millis BIGINT NOT NULL
);
CREATE INDEX replay_by_age ON replay (stored_millis, bytes);
CREATE INDEX replay_by_hash ON replay (hash);

-- At most one row. With none, nothing is deleted.
CREATE TABLE replay_retention (
    id        INTEGER PRIMARY KEY CHECK (id = 1),
    max_days  INTEGER,
    max_bytes BIGINT
);

CREATE TABLE ban (
    id             VARCHAR(36) PRIMARY KEY,
    guest_identity VARCHAR(32),
    address        VARCHAR,
    reason         VARCHAR NOT NULL,
    created_millis BIGINT NOT NULL,
    expires_millis BIGINT
);
