-- A row for each host that owns journals or rooms. A shared database's hosts renew theirs all the time.
CREATE TABLE node_lease (
    node       VARCHAR(36) PRIMARY KEY,
    renewed_at TIMESTAMP WITH TIME ZONE NOT NULL
);

-- A row for each journal in the store. Its state is live, asleep or crashed.
CREATE TABLE journal (
    match_id       VARCHAR(36) PRIMARY KEY,
    state          VARCHAR(8) NOT NULL,
    -- The one host that may play the match, if any. Each new owner raises the epoch, and names it in every write.
    node           VARCHAR(36),
    epoch          INTEGER NOT NULL,
    hash           VARCHAR(64) NOT NULL,
    room           VARCHAR(12),
    opener         VARCHAR,
    -- Since the match last played on: how often it was resumed, and how often a host died in its game's code.
    resumes        INTEGER NOT NULL,
    strikes        INTEGER NOT NULL,
    -- Out of date while the journal is a file that is being written.
    bytes          BIGINT NOT NULL,
    -- For a journal that is not live: when it goes, and the sleeping match as its players are shown it.
    expires_millis BIGINT,
    summary        VARCHAR
);
CREATE INDEX journal_by_state ON journal (state, expires_millis, bytes);
CREATE INDEX journal_by_node ON journal (node);
CREATE INDEX journal_by_hash ON journal (hash);
CREATE INDEX journal_by_room ON journal (room);
CREATE INDEX journal_by_opener ON journal (opener, state);

-- A row for each name and each identity in a journal that is not live.
CREATE TABLE journal_player (
    player_key VARCHAR NOT NULL,
    match_id   VARCHAR(36) NOT NULL REFERENCES journal (match_id) ON DELETE CASCADE,
    PRIMARY KEY (player_key, match_id)
);
CREATE INDEX journal_player_by_match ON journal_player (match_id);

-- The node is the host that has the room in memory, if any.
CREATE TABLE room (
    code         VARCHAR(12) PRIMARY KEY,
    node         VARCHAR(36),
    saved        VARCHAR NOT NULL,
    saved_millis BIGINT NOT NULL
);
CREATE INDEX room_by_node ON room (node);

-- A resumed match records its replay anew, and that of a later epoch replaces an earlier one's.
ALTER TABLE replay ADD COLUMN epoch INTEGER DEFAULT 0 NOT NULL;

-- The node of a sleeping match is '', so that a host's start does not read it.
CREATE INDEX match_by_node ON match_history (node, outcome);
