import ssl

import aiohttp
import discord
import pytest

from bot.host import onboarding
from bot.host.settings import Settings
from bot.model.errors import HostError
from tests.support.stand_in import TOKEN


async def test_a_certificate_failure_is_named_with_the_step_on_macos(monkeypatch):
    async def distrust(client, token):
        raise aiohttp.ClientConnectorCertificateError(None, ssl.SSLCertVerificationError())

    monkeypatch.setattr(discord.Client, "login", distrust)
    with pytest.raises(HostError, match=r"security certificate.*macOS.*Install Certificates\.command"):
        await onboarding.invite(Settings(token=TOKEN))
