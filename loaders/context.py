"""What the formats share during one reading of the sources."""

from dataclasses import dataclass, field

from storyline.database.connection import Database
from storyline.loaders.files.media import Media
from storyline.loaders.notes import Notes
from storyline.loaders.options import LoadOptions


@dataclass
class Context:
    database: Database
    options: LoadOptions
    media: Media
    notes: Notes
    extra_names: list[str]
    """The fields that go to photo_extras."""

    is_unseen: bool = False
    """The photos are not kept, so a table may lack ids, users and times."""

    found_names: set[str] = field(default_factory=set)
    """The columns named by the user that some source has turned out to have."""

    people: set[str] = field(default_factory=set)
    """The owners' display names, which downloaders give to folders."""

    has_derived_ids: bool = False

    last_header: str = ""
    """The columns of the latest photo table, in words."""
