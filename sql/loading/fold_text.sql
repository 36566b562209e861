-- role: macro
-- Text as --match and --exclude compare it: without case and accents.
CREATE OR REPLACE MACRO _internal.fold_text(text) AS -- noqa: CP05
replace(strip_accents(lower(text)), 'ß', 'ss');
