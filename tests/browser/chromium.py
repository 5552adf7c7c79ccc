"""Finding and starting the machine's own Chromium."""

import os
import shutil

from tests.browser.certificate import key_fingerprint
from tests.browser.screens import HOST

NO_CHROMIUM = (
    "no Chromium for the browser tests: install one (apt install chromium, "
    "brew install chromium), or point COMPANION_CHROMIUM at Chrome or Edge"
)

UNWANTED_FEATURES = (
    # Each new phone would load the address bar's pop-ups, which costs more than most tests.
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    # A process started ahead of need is wasted on a phone that lasts a second.
    "SpareRendererForSitePerProcess",
    # This list replaces Playwright's own, so it repeats those that matter here.
    "AimEnabled",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
)


def find_chromium():
    """The headless shell has no window to build, and is a fifth quicker."""
    usual = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    names = (os.environ.get("COMPANION_CHROMIUM"), *usual)
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


def launch(playwright, path, environment=None):
    flags = [
        # 127.0.0.1 counts as secure, which would hide what phones lack on plain HTTP.
        f"--host-resolver-rules=MAP {HOST} 127.0.0.1",
        "--no-proxy-server",
        # With its errors merely ignored, nothing that came over HTTPS would be cached.
        f"--ignore-certificate-errors-spki-list={key_fingerprint()}",
        f"--disable-features={','.join(UNWANTED_FEATURES)}",
        # No page lives long enough to repay compiling its scripts.
        "--js-flags=--max-lazy --no-sparkplug --no-maglev --max-optimized-bytecode-size=0",
        "--disable-gpu",
        "--disable-quic",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
    ]
    return playwright.chromium.launch(executable_path=path, args=flags, env=environment)
