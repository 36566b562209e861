"""Headless Chromium, found on PATH, that downloads nothing and notes what a page does."""

import json
import os
import shutil

from selenium.webdriver import Chrome, ChromeOptions, ChromeService
from selenium.webdriver.support.wait import WebDriverWait

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--hide-scrollbars",
]
DESKTOP, PHONE = (1280, 800), (390, 844)
SCREEN = "return [innerWidth, innerHeight]"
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

    def open(self, path, address="", size=DESKTOP, scripts=True):
        self.get("about:blank")
        self.complaints(), self.requests()
        screen = {"width": size[0], "height": size[1], "deviceScaleFactor": 1}
        self.execute_cdp_cmd(
            "Emulation.setDeviceMetricsOverride", screen | {"mobile": size == PHONE}
        )
        self.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": not scripts})
        self.get(path.as_uri() + address)
        if scripts:
            self.wait_for("body[aria-busy=false]")

    def wait_for(self, selector):
        WebDriverWait(self, 30, poll_frequency=0.02).until(lambda _: self.text(selector))

    def one(self, selector):
        return self.find_element("css selector", selector)

    def boxes(self, selector):
        return self.each(selector, "e.getBoundingClientRect()")

    def is_on_screen(self, selector):
        [box], (width, height) = self.boxes(selector), self.execute_script(SCREEN)
        return (
            0 <= box["left"] < box["right"] <= width and 0 <= box["top"] < box["bottom"] <= height
        )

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
        return self.each(selector, "e.textContent")

    def each(self, selector, expression):
        script = f"return [...document.querySelectorAll(arguments[0])].map((e) => {expression})"
        return self.execute_script(script, selector)
