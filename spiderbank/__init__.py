"""Winnable Spider and Spiderette deals, and hints. Only the names in `__all__` are public."""

# The names load on first use, so that the command can take charge of Ctrl-C before they do.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from spiderbank._public import *  # noqa: F403
    from spiderbank._public import __version__ as __version__
else:

    def __getattr__(name: str) -> object:
        if not name.startswith("_") or name in ("__all__", "__version__"):
            _load()
        if name not in globals():
            raise AttributeError(f"module 'spiderbank' has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        _load()
        return sorted(globals())

    def _load() -> None:
        from spiderbank import _public

        names = ["__all__", "__version__", *_public.__all__]
        globals().update({name: getattr(_public, name) for name in names})
