-- role: macro
-- How many independent choices a share is worth, given that people are the sample (Korn and
-- Graubard 1998). `least_size` holds if each person always chooses alike, and `most_size` if nobody
-- has habits. The variance between the people decides, and few people pull it to the former.
CREATE OR REPLACE MACRO _internal.sample_size(share, variance, users, least_size, most_size) AS  -- noqa: CP05,LT05
CASE
    WHEN share BETWEEN 1e-9 AND 1 - 1e-9
        THEN greatest(
            least(
                (users + 2) / (users * variance / (share * (1 - share)) + 3 / least_size), most_size
            ),
            least_size
        )
    ELSE least_size
END;
