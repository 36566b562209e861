-- role: table
-- One row per run of a stream's photos with one top codeword of a descriptor.
-- A photo that lacks the descriptor does not interrupt a run.
WITH coded AS (
    SELECT
        codes.descriptor,
        members.stream_id,
        members.position,
        members.user_id,
        members.taken_at,
        codes.codeword_id,
        coalesce(codes.codeword_id != lag(codes.codeword_id) OVER in_stream, TRUE) AS is_arrival
    FROM _internal.stream_members AS members
    INNER JOIN _internal.photo_codes AS codes ON members.photo_id = codes.photo_id
    WHERE members.topic = $topic AND codes.topic = $topic AND codes.rank = 1
    WINDOW in_stream AS (PARTITION BY codes.descriptor, members.stream_id ORDER BY members.position)
),

numbered AS (
    SELECT
        *,
        sum(is_arrival::INTEGER)
            OVER (PARTITION BY descriptor, stream_id ORDER BY position ROWS UNBOUNDED PRECEDING)
            AS visit
    FROM coded
)

SELECT
    descriptor,
    stream_id,
    visit AS position,
    user_id,
    codeword_id,
    min(taken_at) AS arrived_at,
    max(taken_at) AS left_at,
    count(*) AS photo_count,
    visit = max(visit) OVER (PARTITION BY descriptor, stream_id) AS is_last
FROM numbered
GROUP BY descriptor, stream_id, visit, user_id, codeword_id;
