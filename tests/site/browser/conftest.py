import os
from pathlib import Path

import pytest
from site_build.assembling import build
from site_build.libraries import CHECKOUT

from tests.live.page.browsing import DESKTOP
from tests.site.browser.hosting import Tab, WebHost


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    """A built site. JOTTO_SITE names one that has been built already."""
    if built := os.environ.get("JOTTO_SITE"):
        return Path(built).resolve()
    folder = tmp_path_factory.mktemp("site")
    build(folder, CHECKOUT / "build" / "site-cache")
    return folder


@pytest.fixture
def web(site, tmp_path):
    host = WebHost(tmp_path / "www", site)
    yield host
    host.close()


@pytest.fixture
def visit(browser, web):
    """Opens a tab, in a new profile unless it is `beside` another. None may ask another host."""
    tabs = []

    def open_tab(address="", device=DESKTOP, beside=None, script=""):
        context = beside.page.context if beside else None
        context = context or browser.new_context(**device, reduced_motion="reduce")
        tabs.append(tab := Tab(context.new_page()))
        if script:
            tab.page.add_init_script(script)
        tab.page.goto(f"{web.url}#{address}" if address else web.url)
        return tab

    yield open_tab
    for tab in tabs:
        tab.page.context.close()
        assert tab.errors == []
        assert [
            url for url in tab.requests if not url.removeprefix("blob:").startswith(web.origin)
        ] == []
