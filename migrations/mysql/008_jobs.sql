-- +goose Up
CREATE TABLE IF NOT EXISTS timers (
  instance_id BIGINT      NOT NULL,
  kind        VARCHAR(12) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  no          INT         NOT NULL,
  due_at      BIGINT      NOT NULL,
  PRIMARY KEY (instance_id, kind, no),
  INDEX timers_by_time (due_at)
) ENGINE = InnoDB;

-- What is still to be sent. due_at is the next attempt, the end of a lease, or zero once given up.
CREATE TABLE IF NOT EXISTS deliveries (
  instance_id BIGINT      NOT NULL,
  channel     VARCHAR(12) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  no          BIGINT      NOT NULL,
  run         INT         NOT NULL,
  receiver    VARCHAR(64) NOT NULL,
  workflow_id BIGINT      NOT NULL,
  payload     LONGTEXT    NOT NULL,
  due_at      BIGINT      NOT NULL,
  failures    INT         NOT NULL,
  failure     TEXT        NOT NULL,
  failed_at   BIGINT      NOT NULL,
  PRIMARY KEY (instance_id, channel, no),
  INDEX deliveries_by_time (due_at, channel, receiver),
  INDEX deliveries_by_lane (channel, receiver, due_at)
) ENGINE = InnoDB, CHARACTER SET utf8mb4, COLLATE utf8mb4_bin;
