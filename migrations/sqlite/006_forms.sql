-- +goose Up
-- The catalog of form tables. A name is recorded here before its table or column is created.
CREATE TABLE attachment_tables (
  table_name     TEXT    NOT NULL PRIMARY KEY,
  workflow_key   TEXT    NOT NULL,
  attachment_key TEXT    NOT NULL,
  generation     INTEGER NOT NULL,
  UNIQUE (workflow_key, attachment_key, generation)
) STRICT;

CREATE TABLE attachment_columns (
  table_name  TEXT    NOT NULL,
  column_no   INTEGER NOT NULL,
  column_name TEXT    NOT NULL,
  field_key   TEXT    NOT NULL,
  field_type  TEXT    NOT NULL,
  scale       INTEGER NOT NULL,
  many        INTEGER NOT NULL,
  PRIMARY KEY (table_name, column_no)
) STRICT;
