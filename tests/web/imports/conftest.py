import io

import pytest


@pytest.fixture
def host(phone):
    return phone("host")


@pytest.fixture
def preview(host, venue):
    def sent(data):
        fields = (
            {"file": (io.BytesIO(data), "old.dat")} if isinstance(data, bytes) else {"text": data}
        )
        form = host.form(f"/c/{venue.club_id}/import", "#upload" if "file" in fields else "#paste")
        return form.submit(fields, follow_redirects=True)

    return sent
