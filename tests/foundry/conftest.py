import pytest

from tests.foundry.table import Table


@pytest.fixture
async def open_table(foundry, shared_bridge, generation):
    """Opens worlds with the module in them. Afterwards, all that crossed the bridge's socket is validated."""
    tables = []

    async def open_one(bridge=shared_bridge, **options):
        tables.append(await Table.open(foundry, bridge, **options))
        return tables[-1]

    yield open_one
    for table in tables:
        table.check_traffic()


@pytest.fixture
async def table(open_table):
    return await open_table()
