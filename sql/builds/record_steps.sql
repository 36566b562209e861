-- role: script
INSERT OR REPLACE INTO _internal.build_steps
SELECT
    $topic AS topic,
    record ->> 'step' AS step,
    record -> 'definition' AS definition,
    record -> 'fitted_on' AS fitted_on,
    record ->> 'skipped' AS skipped,
    record -> 'seconds' AS seconds
FROM unnest($records::JSON::JSON[]) AS records (record);
