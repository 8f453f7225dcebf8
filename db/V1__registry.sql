CREATE TABLE plugin_version (
    plugin       VARCHAR(100) NOT NULL,
    version      VARCHAR(100) NOT NULL,
    sha256       CHAR(64) NOT NULL UNIQUE,
    installed_at TIMESTAMP WITH TIME ZONE NOT NULL,
    PRIMARY KEY (plugin, version)
);
