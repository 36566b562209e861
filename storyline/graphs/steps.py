from storyline.pipeline.step import Step

STEPS = [
    Step("summary_edges", reads=("all_day_edges", "move_obstacles")),
]
