CREATE OR REPLACE MACRO _internal.photo_words(TERMS, TAG_TERMS) AS
list_distinct(list_concat(terms, tag_terms));
