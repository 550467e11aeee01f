import pytest
from hypothesis import HealthCheck, settings
from support import run

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _contained(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture(scope="session")
def bank_file(tmp_path_factory):
    """A graded bank of twelve deals. Seeds 5 and 6 are lost. Tests must not change it."""
    folder = tmp_path_factory.mktemp("bank")
    run("generate --game spiderette --suits 2 --count 12 --out", folder)
    return folder / "spiderette-2suit.json"
