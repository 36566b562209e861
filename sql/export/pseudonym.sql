-- role: macro
-- A keyed hash: the same in every export of one file, and of no use to someone who lacks the file.
CREATE OR REPLACE MACRO _internal.pseudonym(id_kind, original) AS  -- noqa: CP05
id_kind || '_' || left(
    sha256((SELECT keys.secret FROM _internal.pseudonym_key AS keys) || id_kind || original), 16
);
