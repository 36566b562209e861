"""Hands batches to DuckDB without leaving them in memory."""

import pyarrow as pa


def scanned_once(table: pa.Table) -> pa.RecordBatchReader:
    """What is registered in a transaction lives until that ends, so this lets go as it is read."""
    batches = table.to_batches()[::-1]
    return pa.RecordBatchReader.from_batches(
        table.schema, (batches.pop() for _ in range(len(batches)))
    )
