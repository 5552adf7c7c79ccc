"""A poll's answer when nothing has changed, which a server that can wait holds back.

The view only says what it waits on. `web.asgi.holding` does the waiting, and then asks it again.
"""

import math
import re

from flask import Response, g, request

from companion.store.topics import ACCESS

# In the ASGI scope of a request that may be held, and in the reply, which loses it on its way out.
MAY_WAIT, WAITS_ON = "companion.may_wait", "Companion-Waits-On"
# Proxies commonly give up on a reply after a minute.
LONGEST_WAIT_SECONDS = 50
_PREFERENCE = re.compile(r'(?:^|,)\s*wait\s*=\s*"?([0-9]+)"?\s*(?:$|[,;])', re.IGNORECASE)


def nothing_new(*stamps: str, good_for: float = math.inf) -> Response:
    """For an `allowed` view. `stamps` are of `store.topics`, from the rows that it has compared.

    A replaced link or a restore also ends the wait, and so do `good_for` seconds.
    """
    response = Response(status=204)
    asked = _PREFERENCE.search(request.headers.get("Prefer", ""))
    if asked and MAY_WAIT in request.environ.get("asgi.scope", ()):
        seconds = min(float(asked[1]), good_for, LONGEST_WAIT_SECONDS)
        response.headers[WAITS_ON] = " ".join([str(seconds), ACCESS.stamp(g.club), *stamps])
    return response
