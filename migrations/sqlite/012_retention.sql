-- +goose Up
-- A workflow without a row keeps its instances for ever.
CREATE TABLE retentions (
  workflow_id INTEGER NOT NULL PRIMARY KEY,
  days        INTEGER NOT NULL
) STRICT;
