-- +goose Up
CREATE TABLE IF NOT EXISTS jobs (
  instance_id BIGINT      NOT NULL,
  kind        VARCHAR(12) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  no          INT         NOT NULL,
  due_at      BIGINT      NOT NULL,
  payload     LONGTEXT    NOT NULL,
  PRIMARY KEY (instance_id, kind, no),
  INDEX jobs_by_time (due_at)
) ENGINE = InnoDB, CHARACTER SET utf8mb4, COLLATE utf8mb4_bin;
