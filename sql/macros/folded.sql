-- role: macro
-- A name without what people type differently: case, accents, curly apostrophes and extra spaces.
CREATE OR REPLACE MACRO _internal.folded(written) AS  -- noqa: CP05
regexp_replace(
    translate(replace(strip_accents(lower(trim(written))), 'ß', 'ss'), '’‘øłđı', '''''oldi'),
    '\s+',
    ' ',
    'g'
);
