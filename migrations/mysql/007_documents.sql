-- +goose Up
CREATE TABLE IF NOT EXISTS documents (
  id           BIGINT       NOT NULL PRIMARY KEY,
  state        VARCHAR(16)  CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  blob_key     VARCHAR(64)  NOT NULL,
  name         VARCHAR(255) NOT NULL,
  content_type VARCHAR(255) NOT NULL,
  size         BIGINT       NOT NULL,
  sha256       VARCHAR(64)  CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  uploaded_by  BIGINT       NOT NULL,
  uploaded_at  BIGINT       NOT NULL,
  expires_at   BIGINT       NOT NULL,
  INDEX documents_by_expiry (expires_at),
  INDEX documents_by_uploader (uploaded_by, expires_at)
) ENGINE = InnoDB, CHARACTER SET utf8mb4, COLLATE utf8mb4_bin;

-- Every place where a document has been attached. A template has no instance, a comment no path.
CREATE TABLE IF NOT EXISTS document_uses (
  workflow_id BIGINT       NOT NULL,
  instance_id BIGINT       NOT NULL,
  path        VARCHAR(255) NOT NULL,
  document_id BIGINT       NOT NULL,
  attached_at BIGINT       NOT NULL,
  PRIMARY KEY (workflow_id, instance_id, path, document_id),
  INDEX document_uses_by_document (document_id)
) ENGINE = InnoDB, CHARACTER SET utf8mb4, COLLATE utf8mb4_bin;
