import pytest

from tests.games.air_armor import owned_charts


@pytest.fixture(scope="session")
def folders(tmp_path_factory):
    """Each made-up chart, with the folder that it is typed into."""
    charts = {name: getattr(owned_charts, name) for name in ("RISING", "FALLING", "EVERY_MODIFIER", "DUG_IN")}
    return {name: (each, owned_charts.type_in(tmp_path_factory.mktemp(name), each)) for name, each in charts.items()}


@pytest.fixture(scope="session")
def rising(folders):
    return folders["RISING"][1]


@pytest.fixture
def level(saved):
    """A combat table on which every roll is 0, so that a fire's hits are its effective strength."""
    return str(saved("Roll,Modifier\n1-10,0\n"))
