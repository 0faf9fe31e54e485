-- +goose Up
CREATE TABLE instances (
  id            INTEGER PRIMARY KEY,
  workflow_id   INTEGER NOT NULL,
  initiator_id  INTEGER NOT NULL,
  submitter_id  INTEGER NOT NULL,
  parent_id     INTEGER NOT NULL,
  parent_run    INTEGER NOT NULL,
  created_at    INTEGER NOT NULL,
  definition_id INTEGER NOT NULL,
  state         TEXT    NOT NULL,
  outcome       TEXT    NOT NULL,
  stalled       INTEGER NOT NULL,
  title         TEXT    NOT NULL,
  summary       TEXT    NOT NULL,
  data_revision INTEGER NOT NULL,
  item_count    INTEGER NOT NULL,
  submitted_at  INTEGER NOT NULL,
  ended_at      INTEGER NOT NULL,
  route         TEXT    NOT NULL,
  folded_title  TEXT    NOT NULL
) STRICT;

CREATE INDEX instances_by_workflow ON instances (workflow_id);
-- Counts and statistics read only these two indexes, whose columns seldom change.
CREATE INDEX instances_by_state ON instances (state, workflow_id, id, submitted_at, ended_at, outcome, initiator_id, submitter_id, definition_id);
CREATE INDEX instances_by_end ON instances (workflow_id, ended_at, submitted_at, state, outcome, initiator_id, submitter_id);
CREATE INDEX instances_by_initiator ON instances (initiator_id);
CREATE INDEX instances_by_submitter ON instances (submitter_id);

CREATE TABLE work_items (
  instance_id  INTEGER NOT NULL,
  no           INTEGER NOT NULL,
  kind         TEXT    NOT NULL,
  run          INTEGER NOT NULL,
  step         TEXT    NOT NULL,
  assignee_id  INTEGER NOT NULL,
  on_behalf_of INTEGER NOT NULL,
  state        TEXT    NOT NULL,
  suspended    INTEGER NOT NULL,
  reason       TEXT    NOT NULL,
  comment      TEXT    NOT NULL,
  created_at   INTEGER NOT NULL,
  due_at       INTEGER NOT NULL,
  read_at      INTEGER NOT NULL,
  closed_at    INTEGER NOT NULL,
  seat         TEXT    NOT NULL,
  PRIMARY KEY (instance_id, no)
) STRICT, WITHOUT ROWID;

CREATE INDEX work_items_by_assignee ON work_items (assignee_id, state, created_at);

-- The key puts a workflow's runs in the order of time, so statistics need no other index. A
-- duration is in microseconds.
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
