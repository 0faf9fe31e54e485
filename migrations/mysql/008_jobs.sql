-- +goose Up
CREATE TABLE IF NOT EXISTS timers (
  instance_id BIGINT      NOT NULL,
  kind        VARCHAR(16) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  no          INT         NOT NULL,
  due_at      BIGINT      NOT NULL,
  PRIMARY KEY (instance_id, kind, no),
  INDEX timers_by_time (due_at)
) ENGINE = InnoDB, CHARACTER SET utf8mb4, COLLATE utf8mb4_bin;

-- What is still to be sent. due_at is the next attempt, the end of a lease, or zero once given up.
CREATE TABLE IF NOT EXISTS deliveries (
  instance_id BIGINT      NOT NULL,
  channel     VARCHAR(16) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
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

-- Endpoints, webhooks and other engines. Secrets and headers have to be sent, so they cannot be hashed.
CREATE TABLE IF NOT EXISTS receivers (
  id        BIGINT      NOT NULL PRIMARY KEY,
  channel   VARCHAR(16) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  name      VARCHAR(64) NOT NULL,
  url       TEXT        NOT NULL,
  secret    TEXT        NOT NULL,
  headers   MEDIUMTEXT  NOT NULL,
  workflows MEDIUMTEXT  NOT NULL,
  types     TEXT        NOT NULL
) ENGINE = InnoDB, CHARACTER SET utf8mb4, COLLATE utf8mb4_bin;
