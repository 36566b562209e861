-- A digest of the code that last built the topic.
ALTER TABLE _internal.topic_settings ADD COLUMN built_by VARCHAR;

-- A step is named after its table. `definition` is JSON: its code's fingerprint and its settings.
CREATE TEMP TABLE renamed_steps AS
SELECT steps.* REPLACE (  -- noqa: AM04
    CASE steps.step
        WHEN 'fit_axes' THEN 'vector_axes'
        WHEN 'fit_categories' THEN 'category_codewords'
        WHEN 'fit_codewords' THEN 'codeword_centres'
        WHEN 'fit_events' THEN 'event_centres'
        WHEN 'fit_order' THEN 'order_weights'
    END AS step,
    '{}' AS definition
)
FROM _internal.build_steps AS steps
WHERE starts_with(steps.step, 'fit_');

DELETE FROM _internal.build_steps;
INSERT INTO _internal.build_steps FROM renamed_steps;
DROP TABLE renamed_steps;
