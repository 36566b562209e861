"""A frame that DuckDB may read for a while.

What is registered in a transaction lives until that ends, even if it is unregistered. The batches
of a build or a load would add up.
"""

from typing import Any

import pyarrow as pa

_ROWS_PER_THREAD = 122_880


class LentFrame:
    def __init__(self, frame: Any) -> None:
        # pa.table would import pandas.
        self._table = pa.RecordBatchReader.from_stream(frame).read_all()

    def take_back(self) -> None:
        del self._table

    def __arrow_c_schema__(self) -> object:
        return self._table.schema.__arrow_c_schema__()

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._table.to_reader(_ROWS_PER_THREAD).__arrow_c_stream__(requested_schema)
