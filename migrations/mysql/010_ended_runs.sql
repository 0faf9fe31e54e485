-- +goose Up
-- The key puts a workflow's runs in the order of time, so statistics need no other index.
CREATE TABLE IF NOT EXISTS ended_runs (
  workflow_id  BIGINT      NOT NULL,
  ended_at     BIGINT      NOT NULL,
  instance_id  BIGINT      NOT NULL,
  no           INT         NOT NULL,
  step         VARCHAR(64) NOT NULL,
  state        VARCHAR(12) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  duration     BIGINT      NOT NULL,
  initiator_id BIGINT      NOT NULL,
  submitter_id BIGINT      NOT NULL,
  PRIMARY KEY (workflow_id, ended_at, instance_id, no)
) ENGINE = InnoDB, CHARACTER SET utf8mb4, COLLATE utf8mb4_bin;
