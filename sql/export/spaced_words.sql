-- role: macro
-- A text's folded words, with one space before, between and after them. In scripts that have no
-- spaces, each character counts as a word.
CREATE OR REPLACE MACRO _internal.spaced_words(written) AS  -- noqa: CP05
regexp_replace(
    regexp_replace(
        ' ' || _internal.folded(written) || ' ',
        '[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]',
        ' \0 ',
        'g'
    ),
    '[^\pL\pM\pN]+',
    ' ',
    'g'
);
