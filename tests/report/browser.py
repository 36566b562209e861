"""Headless Chromium, found on PATH, that downloads nothing and notes what a page does."""

import json
import os
import shutil

from selenium.webdriver import Chrome, ChromeOptions, ChromeService

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--window-size=1320,1000",
    "--hide-scrollbars",
]
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
DRIVER = shutil.which("chromedriver")


class Browser(Chrome):
    def __init__(self):
        options = ChromeOptions()
        options.binary_location = CHROMIUM
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0
        for flag in FLAGS + ["--no-sandbox"] * is_root:
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        # Given a path, Selenium does not look for a driver on the web.
        super().__init__(options, ChromeService(DRIVER))

    def open(self, path):
        self.get("about:blank")
        self.complaints(), self.requests()
        self.get(path.as_uri())

    def complaints(self):
        """The console's errors and warnings since the last call."""
        entries = self.get_log("browser")
        return [entry["message"] for entry in entries if entry["level"] in ("SEVERE", "WARNING")]

    def requests(self):
        """What was asked for since the last call, apart from data inside the page."""
        events = [json.loads(entry["message"])["message"] for entry in self.get_log("performance")]
        urls = [
            event["params"]["request"]["url"]
            for event in events
            if event["method"] == "Network.requestWillBeSent"
        ]
        return [url for url in urls if not url.startswith("data:")]

    def text(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return self.execute_script(script, selector)
