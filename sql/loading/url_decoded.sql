-- role: query
-- inputs: encoded_texts
-- Percent-decodes each text; NULL where the result is not UTF-8.
SELECT try(url_decode(encoded)) AS decoded FROM encoded_texts;
