"""Release 0.1 wrote no receipt for a file that has room for a mark inside. This reads the marks."""

import shutil
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, is_zipfile

import duckdb

from storyline.database.sqlfiles import sql_files


def is_sealed(path: Path) -> bool:
    if is_zipfile(path):
        with ZipFile(path) as archive:
            return archive.comment == b"Written by storyline"
    with path.open("rb") as file:
        head = file.read(12)
    if head.startswith(b"<"):
        content, _, digest = path.read_bytes().rpartition(b"<!-- storyline ")
        return digest == f"{sha256(content).hexdigest()} -->\n".encode()
    if not head.endswith(b"DUCK"):
        return False
    # A copy, since a dashboard may hold the file locked.
    with TemporaryDirectory(dir=path.parent) as folder:
        try:
            with duckdb.connect(shutil.copyfile(path, Path(folder, "snapshot.duckdb"))) as copy:
                return copy.execute(sql_files()["snapshot_is_sealed"].text).fetchall() == [(True,)]
        except duckdb.Error:
            return False
