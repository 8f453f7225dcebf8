CREATE TABLE match_history (
    match_id VARCHAR(36) PRIMARY KEY,
    ended_at TIMESTAMP WITH TIME ZONE NOT NULL,
    result   VARCHAR NOT NULL
);
