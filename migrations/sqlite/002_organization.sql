-- +goose Up
-- Usernames and external ids have no unique index: the writer keeps them unique by rules of letter
-- case that no collation shares, and two users may swap theirs in one change.
CREATE TABLE users (
  id             INTEGER PRIMARY KEY,
  username       TEXT    NOT NULL,
  name           TEXT    NOT NULL,
  email          TEXT    NOT NULL,
  level          TEXT    NOT NULL,
  active         INTEGER NOT NULL,
  department_key TEXT    NOT NULL,
  position_key   TEXT    NOT NULL,
  manager_id     INTEGER NOT NULL,
  external_id    TEXT    NOT NULL,
  attributes     TEXT    NOT NULL,
  absent_from    INTEGER NOT NULL,
  absent_until   INTEGER NOT NULL,
  substitute_id  INTEGER NOT NULL,
  mail_muted     INTEGER NOT NULL
) STRICT;

CREATE TABLE departments (
  department_key TEXT    NOT NULL PRIMARY KEY,
  name           TEXT    NOT NULL,
  parent_key     TEXT    NOT NULL,
  head_id        INTEGER NOT NULL
) STRICT;

CREATE TABLE positions (
  position_key TEXT    NOT NULL PRIMARY KEY,
  name         TEXT    NOT NULL
) STRICT;

CREATE TABLE roles (
  role_key       TEXT    NOT NULL PRIMARY KEY,
  name           TEXT    NOT NULL,
  department_key TEXT    NOT NULL,
  position_key   TEXT    NOT NULL,
  user_ids       TEXT    NOT NULL
) STRICT;

CREATE TABLE workgroups (
  group_key TEXT    NOT NULL PRIMARY KEY,
  name      TEXT    NOT NULL,
  user_ids  TEXT    NOT NULL,
  role_keys TEXT    NOT NULL
) STRICT;

-- At most one row.
CREATE TABLE calendar (
  id   INTEGER PRIMARY KEY,
  spec TEXT    NOT NULL
) STRICT;

-- The unfinished moving of one person's seats. Any node takes it up from due_at.
CREATE TABLE handovers (
  id       INTEGER PRIMARY KEY,
  cause    TEXT    NOT NULL,
  from_id  INTEGER NOT NULL,
  to_id    INTEGER NOT NULL,
  actor_id INTEGER NOT NULL,
  token_id INTEGER NOT NULL,
  reason   TEXT    NOT NULL,
  due_at   INTEGER NOT NULL
) STRICT;

-- Which users a change touched, so that other nodes need not load them all again. A row may be
-- overwritten at any time; see dal/organization_changes.go.
CREATE TABLE organization_changes (
  slot          INTEGER PRIMARY KEY,
  from_revision INTEGER NOT NULL,
  to_revision   INTEGER NOT NULL,
  user_ids      TEXT    NOT NULL
) STRICT;
