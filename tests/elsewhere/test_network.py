"""`--share` between two machines, by plain http: `make network`, as root.

The machines are network namespaces of the test's own, joined to each other and to nothing else.
"""

import os
import re
import shutil
import subprocess
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from web.harness import BROWSERS, PATIENCE, alveus_process

HOST, PUPIL = "192.168.77.1", "192.168.77.2"


def ip(words):
    subprocess.run(["ip", *words.split()], check=True)


@pytest.fixture
def machines():
    """By its address, the words that run a command on each."""
    names = {address: f"alveus-{os.getpid()}-{address}" for address in (HOST, PUPIL)}
    with ExitStack() as stack:
        for name in names.values():
            ip(f"netns add {name}")
            stack.callback(ip, f"netns delete {name}")
        ip(f"link add wire netns {names[HOST]} type veth peer name wire netns {names[PUPIL]}")
        for address, name in names.items():
            for words in f"address add {address}/24 dev wire", "link set wire up", "link set lo up":
                ip(f"-n {name} {words}")
        yield {address: ["ip", "netns", "exec", name] for address, name in names.items()}


@pytest.fixture
def announced(machines, tmp_path):
    """What the server prints: the address for all, and the host's link."""
    command = alveus_process("serve", "--share", "--seed", 1, home=tmp_path)
    command["args"][:0] = machines[HOST]
    with subprocess.Popen(**command, stdout=subprocess.PIPE) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())[0]
            yield address, next(line for line in server.stdout if "/host#" in line).strip()
        finally:
            server.terminate()


@pytest.fixture
def pages(machines, tmp_path):
    """A browser on each machine: the host's, and the pupil's."""
    chromium = next(filter(None, map(shutil.which, BROWSERS)))
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:

        def page_on(address):
            script = tmp_path / address
            script.write_text(f'#!/bin/sh\nexec {" ".join(machines[address])} {chromium} "$@"\n')
            script.chmod(0o700)
            browser = playwright.chromium.launch(executable_path=script, args=["--disable-gpu"])
            return browser.new_page(locale="en", reduced_motion="reduce")

        yield page_on(HOST), page_on(PUPIL)


def test_a_class_over_plain_http(announced, pages):
    (address, host_link), (host, pupil) = announced, pages
    assert address == f"http://{HOST}:8000/"

    pupil.goto(host_link.replace("127.0.0.1", HOST))
    expect(pupil.locator("main")).to_contain_text("only on the computer that runs the server")
    expect(pupil.get_by_role("link", name="Laboratory")).to_have_count(0)
    own = host_link.split("/host#")[0]
    host.context.grant_permissions(["clipboard-write"], origin=own)  # as a window has unasked
    host.goto(host_link)  # the refusal did not use it up
    expect(host.get_by_role("link", name="Laboratory")).to_be_visible()

    for inviter, friend, home in (pupil, host, address), (host, pupil, f"{own}/"):
        inviter.goto(f"{home}rules/tic-tac-toe")
        assert inviter.evaluate("isSecureContext") == (inviter is host)
        inviter.get_by_label("Opponent").select_option("friend")
        inviter.get_by_role("button", name="Play", exact=True).last.click()
        inviter.get_by_role("button", name="Copy").click()
        expect(inviter.get_by_role("button", name="Copied")).to_be_visible()

        shown = inviter.get_by_label("Its address")
        invitation = shown.input_value()
        assert invitation.startswith(f"{address}game/")
        shown.evaluate("field => { field.readOnly = false; field.value = '' }")
        shown.press("Control+V")
        expect(shown).to_have_value(invitation)

        friend.goto(invitation)
        for player, spot in (inviter, "b2"), (friend, "b1"):
            expect(player.locator(".prompt .heading")).to_have_text("Your move")
            player.locator(f'.spot[data-spot="{spot}"]').click()
        expect(inviter.locator(".moves .notation")).to_have_text(["b2", "b1"])
