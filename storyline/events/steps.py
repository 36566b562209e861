from storyline.features.names import NAMING_READS
from storyline.pipeline.step import Kind, Step

_MODEL = ("event_centres", "event_words")

STEPS = [
    Step("album_members", Kind.EXTEND, reads=("drop_outdated_albums", "new_album_members")),
    Step(
        "event_centres",
        Kind.FIT,
        also_fills=("event_words", "event_links", "event_placings", "event_pace"),
        reads=(
            "sampled_members",
            "album_contents",
            *NAMING_READS,
            "fitted_links",
            "fitted_placings",
            "fitted_pace",
        ),
        looks_back_at=("former_events",),
        settings=("events", "event_method", "languages", "seed"),
        learns="events",
        measure="content_counts",
    ),
    Step("ordered_events", reads=("event_centres", "events_beyond_chance")),
    Step(
        "order_weights",
        Kind.FIT,
        reads=(*_MODEL, "sampled_members", "album_contents"),
        settings=("event_method", "seed"),
        learns="the order of photos",
        measure="content_counts",
    ),
    Step(
        "album_labels",
        Kind.EXTEND,
        also_fills=("album_decodings",),
        reads=(
            *_MODEL,
            "decodable_events",
            "event_pace",
            "drop_outdated_decodings",
            "queue_undecoded_albums",
            "batch_contents",
            "solve_albums",
        ),
        settings=(
            "caption_weight",
            "picture_weight",
            "caption_similarity_weight",
            "picture_similarity_weight",
            "change_weight",
            "temporal_candidates",
            "event_method",
        ),
    ),
]
