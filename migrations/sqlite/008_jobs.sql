-- +goose Up
CREATE TABLE jobs (
  instance_id INTEGER NOT NULL,
  kind        TEXT    NOT NULL,
  no          INTEGER NOT NULL,
  due_at      INTEGER NOT NULL,
  payload     TEXT    NOT NULL,
  PRIMARY KEY (instance_id, kind, no)
) STRICT, WITHOUT ROWID;

CREATE INDEX jobs_by_time ON jobs (due_at);
