-- role: query
-- inputs: named_sample, phrase_uses
-- One row per cluster and phrase, with the evidence that the phrase means that cluster.
-- A person's vote for a phrase is the root of the share of their photos there that use it.
-- `share` is the votes per person there, and `share_elsewhere` the same in the other clusters.
-- `focus` is the part of the phrase's votes that are cast there.
-- `support` weighs the votes: a title's whole clause is a name more often than a tag is.
-- `is_stamp` marks what most of its users put on most of their photos, as with a country.
-- `is_carried` marks what most of its users write at spots over 3 km apart, as with a city.
-- Of very many rows, each cluster's best are kept.
WITH phrases AS MATERIALIZED (
    SELECT
        uses.phrase,
        max(uses.words) AS words,
        avg(uses.is_common::INTEGER) > 0.4 AS is_common,
        NOT bool_and(uses.is_tag) AS is_written
    FROM phrase_uses AS uses
    INNER JOIN named_sample AS sampled ON uses.photo = sampled.photo
    GROUP BY uses.phrase
    HAVING $least_users = 1 OR min(sampled.person) < max(sampled.person)
),

uses AS MATERIALIZED (
    SELECT phrase_uses.* REPLACE (phrases.is_common AS is_common) FROM phrase_uses
    INNER JOIN phrases ON phrase_uses.phrase = phrases.phrase
),

-- A title beats a tag that may be run together. People leave out accents, apostrophes and
-- capitals more often than they add them. The capital that starts a caption says nothing.
spellings AS (
    SELECT
        uses.phrase,
        uses.spelling,
        bool_or(uses.words > 1 OR NOT uses.is_tag) AS is_spaced,
        count(DISTINCT sampled.person) * CASE
            WHEN uses.spelling = lower(uses.spelling) THEN 1
            WHEN uses.spelling = upper(uses.spelling) THEN if(length(uses.spelling) > 4, 0.01, 0.3)
            WHEN $is_place THEN if(regexp_matches(uses.spelling, ' \p{Lu}\S*$'), 35, 20)
            WHEN min(uses.words) = 1 THEN if(bool_and(uses.is_common), 0.2, 20)
            WHEN regexp_matches(uses.spelling, '.\p{Lu}') THEN 3
            ELSE 0.25
        END * if($is_place AND regexp_matches(uses.spelling, '[''’À-Þà-ɏ]'), 3, 1) AS weight
    FROM uses
    INNER JOIN named_sample AS sampled ON uses.photo = sampled.photo
    GROUP BY uses.phrase, uses.spelling
),

spelled AS (
    SELECT
        phrase,
        min((NOT is_spaced, -weight, spelling))[3] AS spelling
    FROM spellings
    GROUP BY phrase
),

photo_uses AS (
    SELECT
        photo,
        phrase,
        max(CASE WHEN is_tag THEN 0.3 WHEN is_whole THEN 1 ELSE 0.7 END)::DOUBLE AS prominence
    FROM uses
    GROUP BY photo, phrase
),

ballots AS MATERIALIZED (
    SELECT
        sampled.cluster,
        sampled.person,
        photo_uses.phrase,
        min(sampled.cluster_users) AS cluster_users,
        min(sampled.stands_for) * sqrt(sum(sampled.part_of_visit)) AS votes,
        sum(sampled.part_of_upload) AS part_of_upload,
        max(photo_uses.prominence) AS prominence,
        min(sampled.north_km) AS north_km,
        min(sampled.east_km) AS east_km
    FROM photo_uses
    INNER JOIN named_sample AS sampled ON photo_uses.photo = sampled.photo
    GROUP BY sampled.cluster, sampled.person, photo_uses.phrase
),

habits AS (
    SELECT
        phrase,
        sum(votes) AS votes,
        round(sum(part_of_upload), 6) AS part_of_upload,
        greatest(max(north_km) - min(north_km), max(east_km) - min(east_km)) AS km
    FROM ballots
    GROUP BY phrase, person
),

totals AS (
    SELECT
        phrase,
        sum(votes) AS votes,
        count_if(part_of_upload > 0.6) >= greatest(2, count(part_of_upload) / 2) AS is_stamp,
        count_if(km > 3) >= greatest(2, count(*) / 2) AS is_carried
    FROM habits
    GROUP BY phrase
),

tallies AS (
    SELECT
        cluster,
        phrase,
        count(*) AS users,
        min(cluster_users) AS cluster_users,
        sum(votes) AS votes,
        sum(votes * prominence) AS support
    FROM ballots
    GROUP BY cluster, phrase
),

scores AS (
    SELECT
        tallies.cluster,
        tallies.phrase,
        tallies.users,
        coalesce(totals.is_stamp, FALSE) AS is_stamp,
        coalesce(totals.is_carried, FALSE) AS is_carried,
        round(tallies.support, 6) AS support,
        round(tallies.votes / tallies.cluster_users, 6) AS share,
        round((totals.votes - tallies.votes) / greatest(1, $visitors - tallies.cluster_users), 6)
            AS share_elsewhere,
        round(tallies.votes / totals.votes, 6) AS focus
    FROM tallies
    INNER JOIN totals ON tallies.phrase = totals.phrase
    ORDER BY
        row_number() OVER (
            PARTITION BY tallies.cluster
            ORDER BY tallies.users < $least_users, -support * sqrt(focus), tallies.phrase
        ),
        tallies.cluster
    LIMIT 150000
)

SELECT
    scores.*,
    spelled.spelling,
    phrases.words,
    phrases.is_common,
    phrases.is_written
FROM scores
INNER JOIN phrases ON scores.phrase = phrases.phrase
INNER JOIN spelled ON scores.phrase = spelled.phrase;
