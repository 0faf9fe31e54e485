-- +goose Up
CREATE TABLE documents (
  id           INTEGER PRIMARY KEY,
  state        TEXT    NOT NULL,
  blob_key     TEXT    NOT NULL,
  name         TEXT    NOT NULL,
  content_type TEXT    NOT NULL,
  size         INTEGER NOT NULL,
  sha256       TEXT    NOT NULL,
  uploaded_by  INTEGER NOT NULL,
  uploaded_at  INTEGER NOT NULL,
  expires_at   INTEGER NOT NULL
) STRICT;

CREATE INDEX documents_by_expiry ON documents (expires_at);
CREATE INDEX documents_by_uploader ON documents (uploaded_by, expires_at);

-- Every place where a document has been attached. A template has no instance, a comment no path.
CREATE TABLE document_uses (
  workflow_id INTEGER NOT NULL,
  instance_id INTEGER NOT NULL,
  path        TEXT    NOT NULL,
  document_id INTEGER NOT NULL,
  attached_at INTEGER NOT NULL,
  PRIMARY KEY (workflow_id, instance_id, path, document_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX document_uses_by_document ON document_uses (document_id);
