-- role: script
INSERT INTO _internal.migrations VALUES ($version, make_timestamp(epoch_us(now())));
