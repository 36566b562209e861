-- role: script
-- Where the attached database `snapshot` keeps the digest of its contents.
CREATE SCHEMA snapshot._export;
CREATE TABLE snapshot._export.seal (digest VARCHAR NOT NULL);
