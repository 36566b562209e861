-- role: query
-- inputs: named_sample, phrase_uses
-- One row per cluster and phrase, with the evidence that the phrase means that cluster.
-- A person's vote for a phrase is the root of the share of their photos there that use it.
-- `share` is the votes per person there, and `share_elsewhere` the same in the other clusters.
-- `focus` is the part of the phrase's votes that are cast there.
-- `support` weighs the votes: a title's whole clause is a name more often than a tag is.
WITH voters AS (
    SELECT
        cluster,
        user_id,
        sum(photo_count) AS photo_count,
        min(cluster_users) AS cluster_users,
        min(cluster_users) / count(*) OVER (PARTITION BY cluster) AS stands_for
    FROM named_sample
    GROUP BY cluster, user_id
),

uses AS (
    SELECT
        photo_id,
        phrase,
        max(CASE WHEN is_tag THEN 0.3 WHEN is_whole THEN 1 ELSE 0.7 END)::DOUBLE AS prominence
    FROM phrase_uses
    GROUP BY photo_id, phrase
),

ballots AS (
    SELECT
        sampled.cluster,
        sampled.user_id,
        uses.phrase,
        min(voters.cluster_users) AS cluster_users,
        min(voters.stands_for) AS stands_for,
        sqrt(sum(sampled.photo_count) / min(voters.photo_count)) AS vote,
        max(uses.prominence) AS prominence
    FROM uses
    INNER JOIN named_sample AS sampled ON uses.photo_id = sampled.photo_id
    INNER JOIN voters ON sampled.cluster = voters.cluster AND sampled.user_id = voters.user_id
    GROUP BY sampled.cluster, sampled.user_id, uses.phrase
),

phrases AS (
    SELECT
        phrase,
        sum(vote * stands_for) AS votes
    FROM ballots
    GROUP BY phrase
    HAVING count(DISTINCT user_id) >= $least_users
),

forms AS (
    SELECT
        phrase,
        max(words) AS words,
        avg(is_common::INTEGER) > 0.4 AS is_common
    FROM phrase_uses
    GROUP BY phrase
),

tallies AS (
    SELECT
        cluster,
        phrase,
        count(*) AS users,
        min(cluster_users) AS cluster_users,
        sum(vote * stands_for) AS votes,
        sum(vote * stands_for * prominence) AS support
    FROM ballots
    GROUP BY cluster, phrase
),

everyone AS (
    SELECT sum(stands_for) AS users FROM voters
)

SELECT
    tallies.cluster,
    tallies.phrase,
    forms.words,
    forms.is_common,
    tallies.users,
    round(tallies.support, 6) AS support,
    round(tallies.votes / tallies.cluster_users, 6) AS share,
    round((phrases.votes - tallies.votes) / greatest(1, everyone.users - tallies.cluster_users), 6)
        AS share_elsewhere,
    round(tallies.votes / phrases.votes, 6) AS focus
FROM tallies
INNER JOIN phrases ON tallies.phrase = phrases.phrase
INNER JOIN forms ON tallies.phrase = forms.phrase
CROSS JOIN everyone;
