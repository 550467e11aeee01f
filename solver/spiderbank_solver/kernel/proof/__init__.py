"""The proof: the only source of a `lost` verdict."""
