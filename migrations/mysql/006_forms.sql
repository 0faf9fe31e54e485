-- +goose Up
-- The catalog of form tables. A name is recorded here before its table or column is created.
CREATE TABLE IF NOT EXISTS attachment_tables (
  table_name     VARCHAR(64)  NOT NULL PRIMARY KEY,
  workflow_key   VARCHAR(100) NOT NULL,
  attachment_key VARCHAR(100) NOT NULL,
  generation     INT          NOT NULL,
  UNIQUE attachment_tables_by_key (workflow_key, attachment_key, generation)
) ENGINE = InnoDB, CHARACTER SET utf8mb4, COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS attachment_columns (
  table_name  VARCHAR(64)  NOT NULL,
  column_no   INT          NOT NULL,
  column_name VARCHAR(64)  NOT NULL,
  field_key   VARCHAR(100) NOT NULL,
  field_type  VARCHAR(16)  CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  scale       INT          NOT NULL,
  many        BOOLEAN      NOT NULL,
  PRIMARY KEY (table_name, column_no)
) ENGINE = InnoDB, CHARACTER SET utf8mb4, COLLATE utf8mb4_bin;
