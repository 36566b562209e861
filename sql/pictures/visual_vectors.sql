-- role: query
-- idle without: vector_axes
-- One row per photo with a picture: a centred vector of unit length, for cosines and clustering.
-- The choice of descriptor rests on the fitted axes, so unseen photos get the same one.
WITH fitted AS (
    SELECT DISTINCT
        descriptor,
        CASE
            WHEN descriptor = $visual_descriptor THEN '0'
            WHEN descriptor = 'deep' THEN '1'
            WHEN descriptor NOT IN ('sift', 'hog', 'tiny') THEN '2' || descriptor
            ELSE '3'
        END AS preference
    FROM _internal.vector_axes
    WHERE topic = $topic
),

chosen AS (
    SELECT descriptor FROM fitted
    QUALIFY CASE
        WHEN $visual_descriptor = '' OR min(preference) OVER () = '0'
            THEN preference = min(preference) OVER ()
        ELSE error(format(
            'There is no descriptor ''{}'' for visual_descriptor. Try one of {}.',
            $visual_descriptor, list_sort(list(descriptor) OVER ())
        ))
    END
),

-- Tiny says less about a scene than the pyramids do, and counts half.
joined AS (
    SELECT
        photo_id,
        flatten(
            list(if(descriptor = 'tiny', [part / 2 FOR part IN vector], vector) ORDER BY descriptor)
        ) AS vector
    FROM _internal.reduced_vectors
    WHERE topic = $topic AND descriptor IN (SELECT chosen.descriptor FROM chosen)
    GROUP BY photo_id
),

measured AS (
    SELECT
        photo_id,
        vector,
        sqrt(list_dot_product(vector, vector))::FLOAT AS norm
    FROM joined
)

SELECT
    photo_id,
    [part / norm FOR part IN vector] AS vector
FROM measured
WHERE norm > 1e-6;
