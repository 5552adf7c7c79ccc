"""The app for an ASGI server: `uvicorn companion.asgi:app`. Its settings are the environment's."""

from companion import wsgi
from companion.web.asgi.gateway import Gateway, tune_interpreter

app = Gateway(wsgi.app, wsgi.installation.database)
tune_interpreter()
