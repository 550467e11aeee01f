"""The files that a front end loads."""
