"""Running many deals: the driver, its tasks and workers, and the progress file."""
