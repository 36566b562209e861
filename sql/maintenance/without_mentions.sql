-- role: macro
-- `mention` takes in the character on either side, which a neighbour may need: hence twice.
CREATE OR REPLACE MACRO _internal.without_mentions(original, mention) AS  -- noqa: CP05
regexp_replace(
    regexp_replace(original, mention, '\1[forgotten]\2', 'g'), mention, '\1[forgotten]\2', 'g'
);
