-- role: macro
CREATE OR REPLACE MACRO _internal.photo_words(terms, tag_terms) AS  -- noqa: CP05
list_distinct(list_concat(terms, tag_terms));
