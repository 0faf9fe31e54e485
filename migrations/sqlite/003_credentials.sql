-- +goose Up
CREATE TABLE passwords (
  user_id INTEGER PRIMARY KEY,
  hash    TEXT    NOT NULL
) STRICT;

-- An ended session is deleted. Other tokens stay when revoked, as the log names them.
CREATE TABLE tokens (
  id         INTEGER PRIMARY KEY,
  user_id    INTEGER NOT NULL,
  kind       TEXT    NOT NULL,
  name       TEXT    NOT NULL,
  hash       TEXT    NOT NULL UNIQUE,
  created_at INTEGER NOT NULL,
  expires_at INTEGER NOT NULL,
  revoked_at INTEGER NOT NULL
) STRICT;

CREATE INDEX tokens_by_user ON tokens (user_id);

CREATE TABLE signing_keys (
  purpose TEXT PRIMARY KEY,
  secret  TEXT NOT NULL
) STRICT;

INSERT INTO signing_keys (purpose, secret) VALUES ('links', hex(randomblob(32)));
