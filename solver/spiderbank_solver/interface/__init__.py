"""The engine's interface, declared once. It imports neither NumPy nor Numba.

The kernel's records, the C header, each host's layout, the kit's types and the service's
description of its replies are all made from `structs.py` and `functions.py`.
"""
