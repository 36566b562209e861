import pyarrow as pa


def test_batches_do_not_add_up_in_a_transaction(scratch):
    before = pa.total_allocated_bytes()
    with scratch.transaction():
        for _ in range(5):
            with scratch.registered(batch=pa.table({"n": pa.repeat(1, 100_000)})):
                twice = "SELECT (SELECT sum(n) FROM batch), (SELECT count(*) FROM batch)"
                assert scratch.execute(twice) == [(100_000, 100_000)]
        assert pa.total_allocated_bytes() - before < 800_000
