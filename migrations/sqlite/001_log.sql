-- +goose Up
CREATE TABLE log_head (
  id            INTEGER PRIMARY KEY,
  epoch         INTEGER NOT NULL DEFAULT 0,
  log_seq       INTEGER NOT NULL DEFAULT 0,
  log_at        INTEGER NOT NULL DEFAULT 0,
  clock         INTEGER NOT NULL DEFAULT 0,
  last_instance INTEGER NOT NULL DEFAULT 0,
  last_id       INTEGER NOT NULL DEFAULT 0,
  stamp         INTEGER NOT NULL DEFAULT 0,
  organization  INTEGER NOT NULL DEFAULT 0,
  credentials   INTEGER NOT NULL DEFAULT 0,
  definitions   INTEGER NOT NULL DEFAULT 0
) STRICT;

INSERT INTO log_head (id) VALUES (1);

-- A row holds consecutive entries that one command made about one instance; seq numbers the last.
CREATE TABLE log (
  seq         INTEGER PRIMARY KEY,
  entry_count INTEGER NOT NULL,
  types       INTEGER NOT NULL,
  at          INTEGER NOT NULL,
  actor_id    INTEGER NOT NULL,
  token_id    INTEGER NOT NULL,
  workflow_id INTEGER NOT NULL,
  instance_id INTEGER NOT NULL,
  entries     TEXT    NOT NULL
) STRICT;

CREATE INDEX log_by_instance ON log (instance_id);
CREATE INDEX log_by_actor ON log (actor_id);
CREATE INDEX log_by_types ON log (types);

CREATE TABLE receipts (
  user_id      INTEGER NOT NULL,
  key_hash     TEXT    NOT NULL,
  request_hash TEXT    NOT NULL,
  result       TEXT    NOT NULL,
  created_at   INTEGER NOT NULL,
  PRIMARY KEY (user_id, key_hash)
) STRICT, WITHOUT ROWID;
