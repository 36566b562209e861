-- role: query
-- inputs: named_sample, phrase_uses
-- One row per cluster and phrase, with the evidence that the phrase means that cluster.
-- A person has one vote for a phrase in a cluster: the root of the share of their photos there
-- that use it. `share` is the votes per person there, and `focus` the part of all votes for the
-- phrase that are cast there.
WITH voters AS (
    SELECT
        cluster,
        user_id,
        sum(photo_count) AS photo_count,
        count(*) OVER (PARTITION BY cluster) AS sampled_users,
        min(cluster_users) / sampled_users AS stands_for
    FROM named_sample
    GROUP BY cluster, user_id
),

uses AS (
    SELECT
        photo_id,
        phrase,
        max(words) AS words,
        max(CASE WHEN is_tag THEN 0.3 WHEN is_whole THEN 1 ELSE 0.7 END)::DOUBLE AS prominence
    FROM phrase_uses
    GROUP BY photo_id, phrase
),

ballots AS (
    SELECT
        voters.cluster,
        uses.phrase,
        voters.sampled_users,
        voters.stands_for,
        sqrt(sum(sampled.photo_count) / voters.photo_count) AS vote,
        max(uses.words) AS words,
        max(uses.prominence) AS prominence
    FROM uses
    INNER JOIN named_sample AS sampled ON uses.photo_id = sampled.photo_id
    INNER JOIN voters ON sampled.cluster = voters.cluster AND sampled.user_id = voters.user_id
    GROUP BY
        voters.cluster, voters.user_id, uses.phrase,
        voters.photo_count, voters.sampled_users, voters.stands_for
),

tallies AS (
    SELECT
        cluster,
        phrase,
        count(*) AS users,
        max(words) AS words,
        sum(vote * prominence) AS support,
        sum(vote) / min(sampled_users) AS share,
        sum(vote * stands_for) AS votes
    FROM ballots
    GROUP BY cluster, phrase
)

SELECT
    cluster,
    phrase,
    users,
    max(words) OVER by_phrase AS words,
    round(support, 9) AS support,
    round(share, 9) AS share,
    round(votes / sum(votes) OVER by_phrase, 9) AS focus,
    round(
        (sum(votes) OVER by_phrase - votes)
        / greatest(1, (SELECT sum(voters.stands_for) FROM voters) - votes / share),
        9
    ) AS share_elsewhere
FROM tallies
WINDOW by_phrase AS (PARTITION BY phrase)
QUALIFY users >= $least_users;
