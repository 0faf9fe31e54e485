-- +goose Up
-- Usernames and external ids have no unique index: the writer keeps them unique by rules of letter
-- case that no collation shares, and two users may swap theirs in one change.
CREATE TABLE IF NOT EXISTS users (
  id             BIGINT       NOT NULL PRIMARY KEY,
  username       VARCHAR(128) NOT NULL,
  name           VARCHAR(200) NOT NULL,
  email          VARCHAR(254) NOT NULL,
  level          VARCHAR(16)  CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  active         BOOLEAN      NOT NULL,
  department_key VARCHAR(128) NOT NULL,
  position_key   VARCHAR(128) NOT NULL,
  manager_id     BIGINT       NOT NULL,
  external_id    VARCHAR(128) NOT NULL,
  attributes     MEDIUMTEXT   NOT NULL,
  absent_from    BIGINT       NOT NULL,
  absent_until   BIGINT       NOT NULL,
  substitute_id  BIGINT       NOT NULL,
  mail_muted     BOOLEAN      NOT NULL
) ENGINE = InnoDB, CHARACTER SET utf8mb4, COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS departments (
  department_key VARCHAR(128) NOT NULL PRIMARY KEY,
  name           VARCHAR(200) NOT NULL,
  parent_key     VARCHAR(128) NOT NULL,
  head_id        BIGINT       NOT NULL
) ENGINE = InnoDB, CHARACTER SET utf8mb4, COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS positions (
  position_key VARCHAR(128) NOT NULL PRIMARY KEY,
  name         VARCHAR(200) NOT NULL
) ENGINE = InnoDB, CHARACTER SET utf8mb4, COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS roles (
  role_key       VARCHAR(128) NOT NULL PRIMARY KEY,
  name           VARCHAR(200) NOT NULL,
  department_key VARCHAR(128) NOT NULL,
  position_key   VARCHAR(128) NOT NULL,
  user_ids       MEDIUMTEXT   NOT NULL
) ENGINE = InnoDB, CHARACTER SET utf8mb4, COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS workgroups (
  group_key VARCHAR(128) NOT NULL PRIMARY KEY,
  name      VARCHAR(200) NOT NULL,
  user_ids  MEDIUMTEXT   NOT NULL,
  role_keys MEDIUMTEXT   NOT NULL
) ENGINE = InnoDB, CHARACTER SET utf8mb4, COLLATE utf8mb4_bin;

-- At most one row.
CREATE TABLE IF NOT EXISTS calendar (
  id   BIGINT     NOT NULL PRIMARY KEY,
  spec MEDIUMTEXT NOT NULL
) ENGINE = InnoDB, CHARACTER SET utf8mb4, COLLATE utf8mb4_bin;

-- The unfinished moving of one person's seats. Any node takes it up from due_at.
CREATE TABLE IF NOT EXISTS handovers (
  id       BIGINT      NOT NULL PRIMARY KEY,
  cause    VARCHAR(16) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  from_id  BIGINT      NOT NULL,
  to_id    BIGINT      NOT NULL,
  actor_id BIGINT      NOT NULL,
  token_id BIGINT      NOT NULL,
  reason   MEDIUMTEXT  NOT NULL,
  due_at   BIGINT      NOT NULL
) ENGINE = InnoDB, CHARACTER SET utf8mb4, COLLATE utf8mb4_bin;

-- Which users a change touched, so that other nodes need not load them all again. A row may be
-- overwritten at any time; see dal/organization_changes.go.
CREATE TABLE IF NOT EXISTS organization_changes (
  slot          BIGINT     NOT NULL PRIMARY KEY,
  from_revision BIGINT     NOT NULL,
  to_revision   BIGINT     NOT NULL,
  user_ids      MEDIUMTEXT NOT NULL
) ENGINE = InnoDB, CHARACTER SET utf8mb4, COLLATE utf8mb4_bin;
