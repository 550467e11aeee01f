"""The compiled search. Importing any module here imports Numba."""
