-- +goose Up
CREATE TABLE IF NOT EXISTS workflows (
  id            BIGINT      NOT NULL PRIMARY KEY,
  workflow_key  VARCHAR(64) NOT NULL UNIQUE,
  definition_id BIGINT      NOT NULL,
  retired       BOOLEAN     NOT NULL,
  created_by    BIGINT      NOT NULL
) ENGINE = InnoDB, CHARACTER SET utf8mb4, COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS definitions (
  id           BIGINT     NOT NULL PRIMARY KEY,
  workflow_id  BIGINT     NOT NULL,
  version      INT        NOT NULL,
  source       MEDIUMTEXT NOT NULL,
  bindings     MEDIUMTEXT NOT NULL,
  layout       MEDIUMTEXT NOT NULL,
  published_at BIGINT     NOT NULL,
  published_by BIGINT     NOT NULL,
  UNIQUE definitions_by_workflow (workflow_id, version)
) ENGINE = InnoDB, CHARACTER SET utf8mb4, COLLATE utf8mb4_bin;

-- A workflow without a row keeps its instances for ever.
CREATE TABLE IF NOT EXISTS retentions (
  workflow_id BIGINT NOT NULL PRIMARY KEY,
  days        INT    NOT NULL
) ENGINE = InnoDB, CHARACTER SET utf8mb4, COLLATE utf8mb4_bin;
