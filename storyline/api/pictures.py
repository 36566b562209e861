from os import PathLike
from pathlib import Path

lazy import polars as pl

from storyline.api.session import Session
lazy from storyline.features.pictures.own_vectors import load_vectors
lazy from storyline.features.pictures.scenes import train_scenes
lazy from storyline.loaders.options import Source
lazy from storyline.loaders.tables.frames import path_or_frame


class Pictures(Session):
    def train_scenes(self, folder: str | PathLike[str], *, image_model: str = "") -> pl.DataFrame:
        """Train the scene classifier from a folder per class; the next build applies it.

        It reads SIFT and HOG, or the embeddings of `image_model`. Returns one row per class.
        """
        with self._writing() as database:
            return train_scenes(database, Path(folder).expanduser(), image_model)

    def load_vectors(
        self,
        source: Source,
        *,
        name: str = "own",
        column: str | None = None,
        replace: bool = False,
    ) -> pl.DataFrame:
        """Add a descriptor from a Parquet file or a frame with photo_id and a column of lists.

        `replace` drops the vectors that are stored under `name`. Returns one row of counts.
        """
        with self._writing() as database:
            return load_vectors(
                database, path_or_frame(source), name, column=column, replace=replace
            )
