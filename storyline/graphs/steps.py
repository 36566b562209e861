from storyline.pipeline.step import Step

STEPS = [
    Step("summary_edges", reads=("all_day_edges", "move_obstacles")),
    Step("itinerary_routes", reads=("itinerary_sample",), settings=("edge_users",)),
]
