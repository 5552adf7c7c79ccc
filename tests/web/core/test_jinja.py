import json

import pytest
from markupsafe import Markup


def test_json_in_a_page_cannot_leave_its_attribute_and_has_its_keys_in_order(app):
    value = {"name": "</ul>'Åke' & \"co\"", "by": {2: (Markup("<b>"), None), 1: True}}
    written = app.jinja_env.from_string("{{ value|tojson }}").render(value=value)
    assert not set("<>&'") & set(written)
    assert json.loads(written) == {"name": value["name"], "by": {"1": True, "2": ["<b>", None]}}
    assert written.startswith('{"by":{"1":')


def test_what_is_not_json_is_an_error(app):
    with pytest.raises(TypeError):
        app.jinja_env.from_string("{{ misspelt|tojson }}").render()
