-- +goose Up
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
