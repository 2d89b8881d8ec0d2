"""Nothing is lost, whatever happens to the tab, the network, the site or the browser's storage."""

import shutil

import pytest

from tests.live.page.browsing import expect

HOLD_THE_SAVES = """() => {
  const open = indexedDB.open.bind(indexedDB);
  const gate = new Promise((resolve) => (window.letSave = resolve));
  indexedDB.open = (...names) => {
    const opening = open(...names), listen = opening.addEventListener.bind(opening);
    opening.addEventListener = (kind, then) => listen(kind, () => gate.then(then));
    window.isSaving = true;
    return opening;
  };
}"""


def begun(visit, **how):
    tab = visit("daily/number", **how).waits_for_python()
    tab.type("0011")
    tab.has_scored(1)
    return tab


def test_a_move_is_stored_before_it_is_shown_and_outlives_a_reload(visit):
    tab = begun(visit)
    tab.page.evaluate(HOLD_THE_SAVES)
    tab.type("2233")
    tab.page.wait_for_function("() => window.isSaving")
    tab.sees("#waiting", "Thinking")
    tab.has_scored(1)
    tab.page.evaluate("letSave()")
    tab.has_scored(2)

    tab.page.evaluate("localStorage.clear()")  # Only the saved game can bring the rows back.
    tab.reload()
    tab.has_scored(2)


def test_a_second_tab_takes_over_and_a_sleeping_one_cannot_write(visit):
    asleep = "BroadcastChannel = class { addEventListener() {} postMessage() {} };"
    first = begun(visit, script=asleep)
    second = visit("daily/number", beside=first).waits_for_python()
    second.type("2233")
    second.has_scored(2)

    first.type("4455")
    first.sees("#door", "open in another tab")
    first.looks_right()
    second.type("6677")
    second.has_scored(3)

    third = visit("daily/number", beside=first).waits_for_python()
    second.sees("#door", "open in another tab")
    expect(third.page.locator("#boards .tiles")).to_have_text(["0011", "2233", "6677"])


def test_it_works_offline_after_one_visit_and_updates_only_when_asked(visit, web, site, tmp_path):
    tab = begun(visit)
    tab.waits_until_kept_for_offline()
    devtools = tab.page.context.new_cdp_session(tab.page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    devtools.send("Network.clearBrowserCache")
    web.is_down = True
    tab.reload()
    tab.press("Hint")
    tab.sees("#talk", "still fit")

    (old,) = (path.name for path in site.glob("build-*"))
    new = "build-000000000000"
    web.publish(another_build(site, tmp_path / "newer", old, new))
    web.is_down = False
    tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(tab.page.locator("#update")).to_contain_text("A new version")
    expect(tab.page.locator("#update")).to_be_hidden()
    tab.reload()
    tab.type("2233")
    tab.has_scored(2)
    assert not any(new in url for url in tab.requests)

    tab.press("Home")
    tab.sees("#update", "A new version")
    tab.requests.clear()
    with tab.page.expect_event("load"):
        tab.press("Update")
    tab.waits_for_python().go("daily/number")
    tab.has_scored(2)
    assert not any(old in url for url in tab.requests)
    assert [name.split()[-1] for name in tab.page.evaluate("caches.keys()")] == [new]


def another_build(site, folder, old, new):
    shutil.copytree(site, folder)
    (folder / old).rename(folder / new)
    for path in folder.glob("*.*"):
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    return folder


def test_a_full_store_is_said_at_once_and_the_backup_has_every_move(visit, web, jotto):
    web.missing = ("service-worker.js",)
    tab = visit("daily/number", script="navigator.storage.estimate = async () => ({});")
    devtools = tab.page.context.new_cdp_session(tab.page)
    origin = {"origin": web.origin.rstrip("/")}
    devtools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    tab.waits_for_python().type("0011")
    tab.has_scored(1)
    tab.sees("#warning", "no room left")
    tab.looks_right()
    assert "Imported 1 game" in jotto("history", "import", tab.downloads("Back up")).stdout
    assert "0011" in jotto("resume").stdout

    devtools.send("Storage.overrideQuotaForOrigin", origin)
    tab.page.keyboard.type("2233\n")
    tab.has_scored(2)
    expect(tab.page.locator("#warning")).to_be_empty()
    tab.reload()
    tab.has_scored(2)


def test_a_crashed_worker_comes_back_to_the_same_game_even_with_no_storage(visit):
    refuse = "indexedDB.open = () => { throw new DOMException('No.', 'SecurityError'); };"
    tab = begun(visit, script=refuse)
    tab.sees("#warning", "will not let jotto save")
    tab.page.workers[0].evaluate("setTimeout(close)")
    tab.sees("#notice", "Nothing was lost")
    tab.type("2233")
    tab.has_scored(2)


def test_a_part_that_cannot_be_fetched_spoils_no_later_hint(visit, web):
    web.missing = ("solver.zip",)
    tab = begun(visit)
    tab.press("Hint")
    tab.sees("#notice", "could not be downloaded")
    web.missing = ()
    tab.press("Hint")
    tab.sees("#talk", "still fit")


@pytest.mark.parametrize(
    ("script", "missing", "cause"),
    [
        ("delete window.WebAssembly;", (), "needs WebAssembly"),
        ("", (".wasm",), "not be downloaded"),
    ],
)
def test_a_browser_that_cannot_run_it_is_told_why(visit, web, script, missing, cause):
    web.missing = missing
    visit(script=script).sees("#door-message", cause)
