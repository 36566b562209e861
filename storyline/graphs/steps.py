from storyline.pipeline.step import Kind, Step

_MEMBERS = ("last_stream", "drop_changed_streams", "new_stream_members", "renumber_streams")
_LASSO = ("lasso_batches", "lasso_codes", "lasso_pairs", "lasso_nodes", "graph_kernel")

STEPS = [
    Step("stream_members", Kind.EXTEND, reads=_MEMBERS),
    Step("stream_people", Kind.EXTEND, reads=("renew_people",)),
    Step("item_codes", Kind.EXTEND, reads=("new_item_codes",)),
    Step("stream_visits", Kind.EXTEND, reads=("new_stream_visits", "renumber_visits")),
    Step("photo_pairs", Kind.EXTEND, reads=("new_photo_pairs",)),
    Step("top_steps", Kind.EXTEND, reads=("new_top_steps",)),
    Step(
        "edge_coefficients",
        reads=(*_LASSO, "stored_graphs", "shared_step", "supported_edges"),
        settings=("markov_order", "lasso_penalty", "branch_share", "edge_users", "joint_lasso"),
    ),
    Step("summary_edges", reads=("all_day_edges", "move_obstacles")),
    Step("itinerary_routes", reads=("itinerary_sample",), settings=("edge_users",)),
]
