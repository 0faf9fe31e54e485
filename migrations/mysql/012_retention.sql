-- +goose Up
-- A workflow without a row keeps its instances for ever.
CREATE TABLE IF NOT EXISTS retentions (
  workflow_id BIGINT NOT NULL PRIMARY KEY,
  days        INT    NOT NULL
) ENGINE = InnoDB;
