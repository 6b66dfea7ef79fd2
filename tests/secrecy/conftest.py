import pytest

from bot.engine.attachments import Attacher
from tests.secrecy.world import put_off_drawing


@pytest.fixture(autouse=True)
def _few_pictures(monkeypatch):
    monkeypatch.setattr(Attacher, "_make", put_off_drawing)
