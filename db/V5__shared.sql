-- What hosts that share a database keep in it, and a single host keeps in its data folder.

CREATE TABLE shared_secret (
    name   VARCHAR(40) PRIMARY KEY,
    secret VARCHAR(200) NOT NULL
);

CREATE TABLE stored_part (
    store_key VARCHAR(200) NOT NULL,
    part      INTEGER NOT NULL,
    content   BYTEA NOT NULL,
    PRIMARY KEY (store_key, part)
);
