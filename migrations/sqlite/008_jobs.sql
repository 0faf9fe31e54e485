-- +goose Up
CREATE TABLE timers (
  instance_id INTEGER NOT NULL,
  kind        TEXT    NOT NULL,
  no          INTEGER NOT NULL,
  due_at      INTEGER NOT NULL,
  PRIMARY KEY (instance_id, kind, no)
) STRICT, WITHOUT ROWID;

CREATE INDEX timers_by_time ON timers (due_at);

-- What is still to be sent. due_at is the next attempt, the end of a lease, or zero once given up.
CREATE TABLE deliveries (
  instance_id INTEGER NOT NULL,
  channel     TEXT    NOT NULL,
  no          INTEGER NOT NULL,
  run         INTEGER NOT NULL,
  receiver    TEXT    NOT NULL,
  workflow_id INTEGER NOT NULL,
  payload     TEXT    NOT NULL,
  due_at      INTEGER NOT NULL,
  failures    INTEGER NOT NULL,
  failure     TEXT    NOT NULL,
  failed_at   INTEGER NOT NULL,
  PRIMARY KEY (instance_id, channel, no)
) STRICT;

CREATE INDEX deliveries_by_time ON deliveries (due_at, channel, receiver);
CREATE INDEX deliveries_by_lane ON deliveries (channel, receiver, due_at);

-- Endpoints, webhooks and other engines. Secrets and headers have to be sent, so they cannot be hashed.
CREATE TABLE receivers (
  id        INTEGER NOT NULL PRIMARY KEY,
  channel   TEXT    NOT NULL,
  name      TEXT    NOT NULL,
  url       TEXT    NOT NULL,
  secret    TEXT    NOT NULL,
  headers   TEXT    NOT NULL,
  workflows TEXT    NOT NULL,
  types     TEXT    NOT NULL
) STRICT;
