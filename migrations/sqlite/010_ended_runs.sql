-- +goose Up
-- The key puts a workflow's runs in the order of time, so statistics need no other index.
CREATE TABLE ended_runs (
  workflow_id  INTEGER NOT NULL,
  ended_at     INTEGER NOT NULL,
  instance_id  INTEGER NOT NULL,
  no           INTEGER NOT NULL,
  step         TEXT    NOT NULL,
  state        TEXT    NOT NULL,
  duration     INTEGER NOT NULL,
  initiator_id INTEGER NOT NULL,
  submitter_id INTEGER NOT NULL,
  PRIMARY KEY (workflow_id, ended_at, instance_id, no)
) STRICT, WITHOUT ROWID;
