-- role: script
-- inputs: phrase_uses
DROP TABLE phrase_uses;
