-- +goose Up
CREATE TABLE workflows (
  id            INTEGER PRIMARY KEY,
  workflow_key  TEXT    NOT NULL UNIQUE,
  definition_id INTEGER NOT NULL,
  retired       INTEGER NOT NULL,
  created_by    INTEGER NOT NULL
) STRICT;

CREATE TABLE definitions (
  id           INTEGER PRIMARY KEY,
  workflow_id  INTEGER NOT NULL,
  version      INTEGER NOT NULL,
  source       TEXT    NOT NULL,
  bindings     TEXT    NOT NULL,
  layout       TEXT    NOT NULL,
  published_at INTEGER NOT NULL,
  published_by INTEGER NOT NULL
) STRICT;

CREATE UNIQUE INDEX definitions_by_workflow ON definitions (workflow_id, version);

-- A workflow without a row keeps its instances for ever.
CREATE TABLE retentions (
  workflow_id INTEGER NOT NULL PRIMARY KEY,
  days        INTEGER NOT NULL
) STRICT;
