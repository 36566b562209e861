-- role: query
-- The bandwidth under which the published estimate finds each user's moves likeliest, given only
-- the other users'. `chain_smoothing` chooses ours in the same way. No row if there are no moves.
SELECT evidence.bandwidth
FROM held_out_moves AS cases
INNER JOIN held_out_evidence AS evidence ON cases.case_id = evidence.case_id
WHERE cases.descriptor = $descriptor
GROUP BY evidence.bandwidth
ORDER BY
    round(
        sum(
            cases.weight
            * ln(greatest(evidence.to_target / greatest(evidence.from_source, 1e-9), 1e-6))
        ),
        5
    ) DESC,
    evidence.bandwidth DESC
LIMIT 1
