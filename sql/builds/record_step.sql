-- role: script
INSERT OR REPLACE INTO _internal.build_steps
VALUES ($topic, $step, $definition, $fitted_on, $skipped, $seconds);
