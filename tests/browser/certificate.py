"""The tests' own certificate, for a site on HTTPS."""

import ssl
from base64 import b64encode
from functools import cache
from hashlib import sha256

import trustme
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from cryptography.x509 import load_pem_x509_certificate

from tests.browser.screens import HOST


@cache
def _certificate():
    return trustme.CA().issue_cert(HOST)


def https():
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    _certificate().configure_cert(context)
    return context


def key_fingerprint():
    key = load_pem_x509_certificate(_certificate().cert_chain_pems[0].bytes()).public_key()
    spelt = key.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
    return b64encode(sha256(spelt).digest()).decode()
