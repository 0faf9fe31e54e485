-- +goose Up
CREATE TABLE IF NOT EXISTS log_head (
  id            TINYINT NOT NULL PRIMARY KEY,
  epoch         BIGINT  NOT NULL DEFAULT 0,
  log_seq       BIGINT  NOT NULL DEFAULT 0,
  log_at        BIGINT  NOT NULL DEFAULT 0,
  clock         BIGINT  NOT NULL DEFAULT 0,
  last_instance BIGINT  NOT NULL DEFAULT 0,
  last_id       BIGINT  NOT NULL DEFAULT 0,
  stamp         BIGINT  NOT NULL DEFAULT 0,
  organization  BIGINT  NOT NULL DEFAULT 0,
  credentials   BIGINT  NOT NULL DEFAULT 0,
  definitions   BIGINT  NOT NULL DEFAULT 0
) ENGINE = InnoDB, CHARACTER SET utf8mb4, COLLATE utf8mb4_bin;

INSERT IGNORE INTO log_head (id) VALUES (1);

-- A row holds consecutive entries that one command made about one instance; seq numbers the last.
CREATE TABLE IF NOT EXISTS log (
  seq         BIGINT   NOT NULL PRIMARY KEY,
  entry_count SMALLINT NOT NULL,
  types       BIGINT   NOT NULL,
  at          BIGINT   NOT NULL,
  actor_id    BIGINT   NOT NULL,
  token_id    BIGINT   NOT NULL,
  workflow_id BIGINT   NOT NULL,
  instance_id BIGINT   NOT NULL,
  entries     LONGTEXT NOT NULL,
  INDEX log_by_instance (instance_id),
  INDEX log_by_actor (actor_id),
  INDEX log_by_types (types)
) ENGINE = InnoDB, CHARACTER SET utf8mb4, COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS receipts (
  user_id      BIGINT     NOT NULL,
  key_hash     CHAR(64)   CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  request_hash CHAR(64)   CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  result       MEDIUMTEXT NOT NULL,
  created_at   BIGINT     NOT NULL,
  PRIMARY KEY (user_id, key_hash)
) ENGINE = InnoDB, CHARACTER SET utf8mb4, COLLATE utf8mb4_bin;
