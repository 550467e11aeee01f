"""The main job: making and extending banks."""
