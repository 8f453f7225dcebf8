-- A result that the site has not yet taken. It has no time when it is due once the host has given up.
CREATE TABLE webhook (
    match_id     VARCHAR(36) PRIMARY KEY,
    due_millis   BIGINT,
    attempts     INTEGER NOT NULL,
    tried_millis BIGINT,
    failure      VARCHAR
);
CREATE INDEX webhook_by_due ON webhook (due_millis);
