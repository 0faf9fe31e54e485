-- +goose Up
CREATE TABLE IF NOT EXISTS instances (
  id            BIGINT      NOT NULL PRIMARY KEY,
  workflow_id   BIGINT      NOT NULL,
  initiator_id  BIGINT      NOT NULL,
  submitter_id  BIGINT      NOT NULL,
  parent_id     BIGINT      NOT NULL,
  parent_run    INT         NOT NULL,
  created_at    BIGINT      NOT NULL,
  definition_id BIGINT      NOT NULL,
  state         VARCHAR(16) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  outcome       VARCHAR(16) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  stalled       BOOLEAN     NOT NULL,
  title         TEXT        NOT NULL,
  summary       MEDIUMTEXT  NOT NULL,
  data_revision INT         NOT NULL,
  item_count    INT         NOT NULL,
  submitted_at  BIGINT      NOT NULL,
  ended_at      BIGINT      NOT NULL,
  route         LONGTEXT    NOT NULL,
  folded_title  TEXT        NOT NULL,
  INDEX instances_by_workflow (workflow_id),
  -- Counts and statistics read only these two indexes, whose columns seldom change.
  INDEX instances_by_state (state, workflow_id, id, submitted_at, ended_at, outcome, initiator_id, submitter_id, definition_id),
  INDEX instances_by_end (workflow_id, ended_at, submitted_at, state, outcome, initiator_id, submitter_id),
  INDEX instances_by_initiator (initiator_id),
  INDEX instances_by_submitter (submitter_id)
) ENGINE = InnoDB, CHARACTER SET utf8mb4, COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS work_items (
  instance_id  BIGINT      NOT NULL,
  no           INT         NOT NULL,
  kind         VARCHAR(16) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  run          INT         NOT NULL,
  step         VARCHAR(64) NOT NULL,
  assignee_id  BIGINT      NOT NULL,
  on_behalf_of BIGINT      NOT NULL,
  state        VARCHAR(16) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  suspended    BOOLEAN     NOT NULL,
  reason       TEXT        NOT NULL,
  comment      TEXT        NOT NULL,
  created_at   BIGINT      NOT NULL,
  due_at       BIGINT      NOT NULL,
  read_at      BIGINT      NOT NULL,
  closed_at    BIGINT      NOT NULL,
  seat         TEXT        NOT NULL,
  PRIMARY KEY (instance_id, no),
  INDEX work_items_by_assignee (assignee_id, state, created_at)
) ENGINE = InnoDB, CHARACTER SET utf8mb4, COLLATE utf8mb4_bin;

-- The key puts a workflow's runs in the order of time, so statistics need no other index. A
-- duration is in microseconds.
CREATE TABLE IF NOT EXISTS ended_runs (
  workflow_id  BIGINT      NOT NULL,
  ended_at     BIGINT      NOT NULL,
  instance_id  BIGINT      NOT NULL,
  no           INT         NOT NULL,
  step         VARCHAR(64) NOT NULL,
  state        VARCHAR(16) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  duration     BIGINT      NOT NULL,
  initiator_id BIGINT      NOT NULL,
  submitter_id BIGINT      NOT NULL,
  PRIMARY KEY (workflow_id, ended_at, instance_id, no)
) ENGINE = InnoDB, CHARACTER SET utf8mb4, COLLATE utf8mb4_bin;
