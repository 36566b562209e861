-- role: query
-- inputs: sampled_photos
-- The sampled photos' top codewords under the model that is being replaced; -1 for none.
SELECT coalesce(former.fitted_id, former.codeword_id, -1) AS codeword_id
FROM sampled_photos AS sampled
LEFT JOIN _internal.photo_codes AS former
    ON
        former.topic = $topic
        AND former.descriptor = $descriptor
        AND former.rank = 1
        AND sampled.photo_id = former.photo_id
ORDER BY sampled.photo_id;
