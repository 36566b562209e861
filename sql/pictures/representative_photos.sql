-- role: macro
-- Decoding (Kim and Xing, section 2): photos near a time of day, ranked by histogram intersection.
-- One codeword is a one-hot histogram, so its intersection with a photo is the photo's weight.
CREATE OR REPLACE MACRO representative_photos(
    topic, label, at_time, photo_limit := 10  -- noqa: CP05
) AS TABLE
    WITH args AS (
        SELECT
            known_topic(topic) AS wanted_topic,
            known_codeword(topic, label) AS wanted_id,
            epoch(cast(at_time AS TIME)) / 60 AS wanted_minute,
            photo_limit AS wanted_count
    ),

    -- Photos that look more like another codeword count only if there are no others.
    coded AS (
        SELECT
            codes.photo_id,
            codes.weight
        FROM args
        INNER JOIN photo_codewords AS codes
            ON args.wanted_topic = codes.topic AND args.wanted_id = codes.codeword_id
        QUALIFY codes.rank = min(codes.rank) OVER ()
    ),

    timed AS (
        SELECT
            photos.photo_id,
            photos.user_id,
            photos.taken_at,
            coded.weight,
            coded.weight * coalesce(
                clock_kernel(epoch(cast(photos.taken_at AS TIME)) / 60, args.wanted_minute, 60), 0
            ) AS fit
        FROM coded
        INNER JOIN photos ON coded.photo_id = photos.photo_id
        CROSS JOIN args
    ),

    -- A person's second photo counts half, the third a third: one burst cannot fill the list.
    scored AS (
        SELECT
            timed.photo_id,
            timed.weight,
            timed.fit / row_number() OVER (
                PARTITION BY timed.user_id ORDER BY timed.fit DESC, timed.photo_id ASC
            ) AS score
        FROM timed
    ),

    ranked AS (
        SELECT
            scored.*,
            row_number() OVER (ORDER BY scored.score DESC, scored.weight DESC, scored.photo_id ASC)
                AS place
        FROM scored
        CROSS JOIN args
        QUALIFY place <= args.wanted_count
    )

    SELECT
        ranked.place AS rank,
        photos.photo_id,
        photos.user_id,
        photos.taken_at,
        photos.title,
        photos.image_url,
        ranked.weight AS intersection,
        ranked.score
    FROM ranked
    INNER JOIN photos ON ranked.photo_id = photos.photo_id
    ORDER BY ranked.place;

COMMENT ON MACRO TABLE representative_photos IS  -- noqa: PRS
'The photos that best show a codeword near a time of day, best first; 10 unless photo_limit is set.';
