-- The replay of one person's stay in an endless match.
ALTER TABLE replay ADD COLUMN of_stay BOOLEAN DEFAULT FALSE NOT NULL;
CREATE INDEX replay_of_stay_by_age ON replay (of_stay, stored_millis, bytes);

-- A line of chat that a player has reported, with the lines around it, as JSON.
CREATE TABLE chat_report (
    id             VARCHAR(48) PRIMARY KEY,
    created_millis BIGINT NOT NULL,
    report         VARCHAR NOT NULL
);
CREATE INDEX chat_report_by_age ON chat_report (created_millis);
