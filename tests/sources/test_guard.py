"""Only these tests' own loopback servers are contacted. 127.0.0.2 plays the part of a public site."""

from ipaddress import ip_address

import pytest
from yt_dlp.networking import Request
from yt_dlp.networking.exceptions import RequestError
from yt_dlp.networking.impersonate import ImpersonateTarget

from qgen_core.sources import links
from qgen_core.sources.links import errors
from qgen_core.sources.links.client import Client
from qgen_core.sources.links.guard import guarding, is_public
from qgen_core.sources.links.visit import visit

VTT = "WEBVTT\n\n00:01.000 --> 00:03.000\nWe baked the bread.\n"


def is_other_site(address):
    return str(address) == "127.0.0.2"


def guarded_captions(url):
    with visit(url, is_other_site) as page:
        return page.captions()


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "0.0.0.0"),
        *("224.0.0.1", "::", "::1", "fe80::1", "fc00::1", "ff0e::1"),
        *("::ffff:10.0.0.1", "::10.0.0.1", "64:ff9b::10.0.0.1", "2002:a00:1::"),
    ],
)
def test_private_addresses_are_known_in_every_wrapping(address):
    assert not is_public(ip_address(address))


@pytest.mark.parametrize("address", ["93.184.216.34", "2606:2800:220:1::1", "64:ff9b::93.184.216.34"])
def test_public_addresses_are_allowed(address):
    assert is_public(ip_address(address))


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_private_link_is_refused_before_any_connection(site, host, tmp_path):
    url = site.add("/en.vtt", VTT).replace("127.0.0.1", host)
    with pytest.raises(errors.Refused):
        links.fetch(url, public_only=True)
    with pytest.raises(errors.Refused):
        links.download_audio(url, tmp_path, public_only=True)
    assert site.connections == 0


def test_an_allowed_site_works_through_the_guard(other_site):
    url = other_site.add_video({"en": other_site.add("/en.vtt", VTT)})
    assert guarded_captions(url).cues[0].text == "We baked the bread."


def test_redirects_and_tracks_cannot_reach_a_private_address(site, other_site):
    secret = site.add("/en.vtt", VTT)
    redirect = other_site.add("/go", status=302, Location=secret)
    for url in (
        redirect,
        other_site.add_video({"en": secret}, "/a"),
        other_site.add_video({"en": redirect}, "/b"),
    ):
        with pytest.raises(errors.Refused):
            guarded_captions(url)
    assert site.connections == 0


def test_a_recording_cannot_come_from_a_private_address(site, other_site, tmp_path):
    other_site.add("/bread.mp3", status=302, Location=site.add("/a.mp3", "secret"))
    with pytest.raises(errors.Refused), visit(other_site.add_video({}), is_other_site) as page:
        page.audio(tmp_path)
    assert site.connections == 0


@pytest.mark.parametrize("scheme", ["http", "https", "ftp"])
@pytest.mark.parametrize("extensions", [{}, {"impersonate": ImpersonateTarget()}], ids=["requests", "curl"])
def test_no_request_handler_gets_round_the_guard(site, other_site, monkeypatch, extensions, scheme):
    monkeypatch.setenv("no_proxy", "*")
    redirect = other_site.add("/go", status=302, Location=site.url.replace("http", scheme))
    with guarding(is_other_site) as guard, Client(guard.url, 2) as client, pytest.raises(RequestError):
        client.urlopen(Request(redirect, extensions=extensions))
    assert (other_site.requests, site.connections) == (["/go"], 0)


@pytest.mark.parametrize("method", ["urlopen", "build_request_director"])
def test_links_are_refused_if_yt_dlp_stops_keeping_to_the_guard(other_site, monkeypatch, method):
    monkeypatch.delattr(Client, method)  # as if a new version no longer called it
    with pytest.raises(errors.Unguarded):
        guarded_captions(other_site.add("/en.vtt", VTT))
    assert other_site.connections == 0


@pytest.mark.parametrize("policy", [None, is_other_site], ids=["laptop", "school"])
def test_a_link_never_reads_the_computers_own_files(other_site, tmp_path, policy):
    secret = tmp_path / "secret.vtt"
    secret.write_text(VTT)
    redirect = other_site.add("/go", status=302, Location=secret.as_uri())
    for url in (secret.as_uri(), redirect, other_site.add_video({"en": secret.as_uri()})):
        with pytest.raises(errors.LinkError), visit(url, policy) as page:
            page.captions()
