-- +goose Up
CREATE TABLE IF NOT EXISTS passwords (
  user_id BIGINT       NOT NULL PRIMARY KEY,
  hash    VARCHAR(255) NOT NULL
) ENGINE = InnoDB, CHARACTER SET utf8mb4, COLLATE utf8mb4_bin;

-- An ended session is deleted. Other tokens stay when revoked, as the log names them.
CREATE TABLE IF NOT EXISTS tokens (
  id         BIGINT       NOT NULL PRIMARY KEY,
  user_id    BIGINT       NOT NULL,
  kind       VARCHAR(16)  CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  name       VARCHAR(200) NOT NULL,
  hash       VARCHAR(64)  CHARACTER SET ascii COLLATE ascii_bin NOT NULL UNIQUE,
  created_at BIGINT       NOT NULL,
  expires_at BIGINT       NOT NULL,
  revoked_at BIGINT       NOT NULL,
  INDEX tokens_by_user (user_id)
) ENGINE = InnoDB, CHARACTER SET utf8mb4, COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS signing_keys (
  purpose VARCHAR(64) NOT NULL PRIMARY KEY,
  secret  VARCHAR(64) NOT NULL
) ENGINE = InnoDB, CHARACTER SET utf8mb4, COLLATE utf8mb4_bin;

INSERT IGNORE INTO signing_keys (purpose, secret) VALUES ('links', HEX(RANDOM_BYTES(32)));
