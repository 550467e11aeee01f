"""The staged search: it finds wins, and proves nothing."""
