-- role: macro
-- The text, with each absolute path in it cut down to the file's name. URLs stay.
CREATE OR REPLACE MACRO _internal.without_folders(original) AS  -- noqa: CP05
regexp_replace(
    original, '(^|[\s"''(=])(file:/|~?/[^\s"]|[A-Za-z]:[\\/]|\\\\)[^"\n]*[\\/]', '\1', 'g'
);
