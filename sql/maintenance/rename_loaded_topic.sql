-- role: script
-- The ledger lists a load's topics with commas between them.
UPDATE loads SET topics = regexp_replace(
    topics, '(^|, )' || regexp_escape($topic) || '($|, | and \d)', '\1' || $name || '\2'
);
