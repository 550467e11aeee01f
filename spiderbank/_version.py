VERSION = "0.1.0"
"""The package's. Banks record the solver's own instead, so a release need not change them."""
