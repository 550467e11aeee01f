"""All compiled code: what the engines share, and a folder for each. It imports Numba."""
