-- role: script
-- inputs: phrase_uses, found_phrases
INSERT INTO phrase_uses BY NAME FROM found_phrases;
