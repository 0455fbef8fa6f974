import pytest

from tests.support.host import ANA, REFEREE, hosting


@pytest.fixture
async def host(tmp_path):
    """Nothing is running, and there is no data folder."""
    async with hosting(tmp_path) as host:
        yield host


@pytest.fixture
async def live(data_dir, host):
    """The bot is running, with a table where Ana plays Mira."""
    await host.serve()
    await host.discord.do(REFEREE, "table start")
    await host.discord.enter(ANA, "Mira")
    return host
