-- role: macro
-- A text's folded words, with one space before, between and after them.
CREATE OR REPLACE MACRO _internal.spaced_words(written) AS  -- noqa: CP05
regexp_replace(' ' || _internal.folded(written) || ' ', '[^\pL\pM\pN]+', ' ', 'g');
