from storyline.pipeline.steps import Kind, Step

_MODEL = ("event_centres", "event_words", "event_links")

STEPS = [
    Step(
        "fit_events",
        run="storyline.events.fitting:fit_events",
        kind=Kind.FIT,
        reads=("event_sample", "album_contents", "picture_words", "fitted_links"),
        writes=_MODEL,
        settings=("events", "event_method", "seed"),
        measure="telling_photo_counts",
    ),
    Step(
        "fit_order",
        run="storyline.events.ordering:fit_order",
        kind=Kind.FIT,
        reads=(*_MODEL, "event_sample", "album_contents"),
        writes=("order_weights",),
        settings=("event_method", "seed"),
        measure="telling_photo_counts",
    ),
    Step(
        "decode_albums",
        run="storyline.events.decoding:decode_albums",
        kind=Kind.EXTEND,
        reads=(
            *_MODEL,
            "drop_outdated_decodings",
            "undecoded_members",
            "album_contents",
            "solve_albums",
        ),
        writes=("album_decodings", "album_labels"),
        settings=(
            "caption_weight",
            "picture_weight",
            "caption_similarity_weight",
            "picture_similarity_weight",
            "temporal_candidates",
            "event_method",
        ),
    ),
    Step(
        "count_event_pairs",
        run="storyline.events.counting:count_event_pairs",
        reads=("decoded_sequences", "count_transitions", "count_precedences"),
        writes=("local_event_pairs", "global_event_pairs"),
    ),
]
