-- +goose Up
-- Endpoints, webhooks and other engines. Secrets and headers have to be sent, so they cannot be hashed.
CREATE TABLE IF NOT EXISTS receivers (
  id        BIGINT      NOT NULL PRIMARY KEY,
  channel   VARCHAR(12) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  name      VARCHAR(64) NOT NULL,
  url       TEXT        NOT NULL,
  secret    TEXT        NOT NULL,
  headers   MEDIUMTEXT  NOT NULL,
  workflows MEDIUMTEXT  NOT NULL,
  types     TEXT        NOT NULL
) ENGINE = InnoDB, CHARACTER SET utf8mb4, COLLATE utf8mb4_bin;
