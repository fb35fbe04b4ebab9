"""The real yt-dlp, against pages on loopback."""

import ssl

import pytest
import trustme
from yt_dlp.networking import Request
from yt_dlp.networking.impersonate import ImpersonateTarget

from qgen_core.errors import QGenError
from qgen_core.records import Video
from qgen_core.sources import links
from qgen_core.sources.links import errors, tracks
from qgen_core.sources.links.client import Client
from qgen_core.sources.links.visit import visit
from qgen_core.sources.samples import SAMPLES

VTT = "WEBVTT\n\n00:01.000 --> 00:03.000\nWe baked the bread.\n"
SPANISH = VTT.replace("We baked the bread", "Hicimos el pan en casa por la mañana")


def texts(captions):
    return [cue.text for cue in captions.cues]


@pytest.mark.parametrize("language", ["en", "en-GB", "English", ""])
def test_a_page_gives_its_english_track_and_details(site, language):
    url = site.add_video({"es": site.add("/es.vtt", SPANISH), language: site.add("/en.vtt", VTT)})
    captions = links.fetch(f" {url}\n")
    assert texts(captions) == ["We baked the bread."]
    video = captions.video
    assert (video.title, video.url, video.media_url) == ("Bread", url, f"{site.url}/bread.mp3")
    assert (video.licence.kind, video.captions) == ("unknown", "human")


@pytest.mark.parametrize(
    ("path", "body", "kind"),
    [
        ("/my%20bread.vtt", VTT, "text/vtt"),
        ("/download", VTT, "application/octet-stream"),
        (
            "/a.ttml",
            '<tt><body><p begin="1s" end="3s">We baked the bread.</p></body></tt>',
            "application/xml",
        ),
    ],
)
def test_a_link_straight_to_a_subtitle_file_works(site, path, body, kind):
    captions = links.fetch(site.add(path, body, kind=kind))
    assert texts(captions) == ["We baked the bread."]
    assert captions.video.url == site.url + path


@pytest.mark.parametrize("path", ["/page", "/en.vtt"])
def test_a_robot_check_is_known_even_with_status_200(site, path):
    check = site.add(path, "<html><title>Just a moment...</title><p>Checking your browser</p></html>")
    with pytest.raises(errors.Blocked):
        links.fetch(check if path == "/page" else site.add_video({"en": check}))


def test_a_failure_keeps_what_was_learnt_of_the_video(site):
    url = site.add_video({"en": site.add("/en.vtt", status=404)})
    with pytest.raises(errors.Missing) as failure:
        links.fetch(url)
    assert failure.value.video == Video("Bread", url=url, media_url=f"{site.url}/bread.mp3")


@pytest.mark.parametrize("extensions", [{}, {"impersonate": ImpersonateTarget()}], ids=["requests", "curl"])
def test_a_schools_certificate_is_trusted_once_the_system_has_it(site, tmp_path, monkeypatch, extensions):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    site.socket = context.wrap_socket(site.socket, server_side=True)
    url = site.add("/en.vtt", VTT).replace("http:", "https:")
    with pytest.raises(errors.Untrusted):
        links.fetch(url)

    authority.cert_pem.write_to_path(tmp_path / "school.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "school.pem"))
    with Client("", 5) as client:
        assert client.urlopen(Request(url, extensions=dict(extensions))).read().decode() == VTT


def test_a_streams_subtitles_are_put_together_from_their_parts(site):
    kind = "application/vnd.apple.mpegurl"
    site.add("/1.vtt", VTT)
    site.add("/2.vtt", "WEBVTT\n\n00:04.000 --> 00:05.000\nIt was good.\n")
    site.add("/en.m3u8", "#EXTM3U\n#EXTINF:3,\n1.vtt\n#EXTINF:3,\n2.vtt\n#EXT-X-ENDLIST\n", kind=kind)
    stream = (
        '#EXTM3U\n#EXT-X-MEDIA:TYPE=SUBTITLES,GROUP-ID="s",NAME="English",LANGUAGE="en",URI="en.m3u8"\n'
        '#EXT-X-STREAM-INF:BANDWIDTH=1,SUBTITLES="s"\nen.m3u8\n'
    )
    captions = links.fetch(site.add("/all.m3u8", stream, kind=kind))
    assert texts(captions) == ["We baked the bread.", "It was good."]


def test_a_playlist_offers_videos_that_can_each_be_fetched(site):
    track = site.add("/en.vtt", VTT)
    items = "".join(
        f"<item><title>{name}</title><link>{site.add_video({'en': track}, f'/{name}')}</link></item>"
        for name in ("Rye", "Oat")
    )
    with pytest.raises(errors.PlaylistLink) as playlist:
        links.fetch(site.add("/feed", f"<rss><channel>{items}</channel></rss>", kind="application/rss+xml"))
    assert playlist.value.videos == (("Rye", f"{site.url}/Rye"), ("Oat", f"{site.url}/Oat"))
    assert texts(links.fetch(playlist.value.videos[1][1])) == ["We baked the bread."]


def test_videos_that_share_a_page_can_be_told_apart(site):
    videos = ""
    for name in ("cake", "pie"):
        track = site.add(f"/{name}.vtt", VTT.replace("bread", name))
        videos += f'<video src="/{name}.mp4"><track srclang="en" src="{track}"></video>'
    with pytest.raises(errors.PlaylistLink) as playlist:
        links.fetch(site.add("/both", f"<html>{videos}</html>"))
    assert [texts(links.fetch(url)) for _, url in playlist.value.videos] == [
        ["We baked the cake."],
        ["We baked the pie."],
    ]


@pytest.mark.parametrize(
    ("status", "error"),
    [
        (401, errors.Private),
        (403, errors.Blocked),
        (404, errors.Missing),
        (429, errors.RateLimited),
        (503, errors.SiteFault),
    ],
)
def test_each_failure_has_its_own_message_for_pages_and_tracks(site, status, error):
    failing = site.add("/private-or-blocked", status=status)
    for url in (failing, site.add_video({"en": failing})):
        with pytest.raises(error, match="upload a subtitle file or paste"):
            links.fetch(url)


def test_a_site_that_never_answers_times_out(site):
    with pytest.raises(errors.TimedOut), visit(site.add("/slow", None), timeout=0.2) as page:
        page.captions()


@pytest.mark.parametrize("language", ["es", "en"])
def test_subtitles_in_another_language_are_refused_whatever_their_label(site, language):
    with pytest.raises(errors.NotEnglish):
        links.fetch(site.add_video({language: site.add("/es.vtt", SPANISH)}))


def test_a_page_without_a_video_says_so(site):
    with pytest.raises(errors.NoVideo):
        links.fetch(site.add("/news", "<html><p>The bread was good.</p></html>"))


def test_a_sign_in_page_is_not_taken_for_subtitles(site):
    with pytest.raises(errors.LinkError, match="web page"):
        links.fetch(site.add_video({"en": site.add("/en.vtt", "<html><p>Sign in</p></html>")}))


def test_oversized_subtitles_are_refused(site):
    with pytest.raises(QGenError, match="10 MB"):
        links.fetch(site.add_video({"en": site.add("/en.vtt", VTT * 250_000)}))


@pytest.mark.parametrize("is_direct", [False, True])
def test_a_video_without_subtitles_offers_its_sound(site, tmp_path, is_direct):
    sound = SAMPLES[0].recording.read_bytes()
    direct = site.add("/bread.mp3", sound, kind="audio/mpeg")
    with pytest.raises(errors.NoSubtitles) as failure:
        links.fetch(direct if is_direct else site.add_video({}))
    path = links.download_audio(failure.value.video.url, tmp_path)
    assert path.read_bytes() == sound
    assert failure.value.video.media_url == direct


@pytest.mark.parametrize("text", ["bread", "ytsearch:bread", "http://", "http://[bad", "javascript:alert(1)"])
def test_what_is_not_a_web_link_is_refused(text):
    with pytest.raises(errors.NotALink):
        links.fetch(text)


def files(query=""):
    return [{"ext": ext, "url": f"https://example.org/?fmt={ext}{query}"} for ext in ("srv1", "json3", "vtt")]


@pytest.mark.parametrize(
    ("language", "human", "automatic", "expected"),
    [
        ("en", {"live_chat": files(), "en-US": files()}, {"en-orig": files()}, ("en-US", False)),
        ("en", {"de": files()}, {"en": files(), "en-orig": files()}, ("en-orig", True)),
        (None, {}, {"de-orig": files(), "en": files("&tlang=en")}, None),
        ("de", {}, {"de-orig": files(), "en-orig": files()}, None),
        ("de", {"en": files()}, {}, ("en", False)),
        (None, {"en-x-autogen": files()}, {}, ("en-x-autogen", True)),
    ],
)
def test_peoples_english_comes_first_and_machine_translation_never(language, human, automatic, expected):
    track = tracks.english_track({"language": language, "subtitles": human, "automatic_captions": automatic})
    assert (track and (track.language, track.automatic)) == expected
    assert not track or track.file["ext"] == "json3"


@pytest.mark.parametrize(
    ("message", "error"),
    [
        ("Sign in to confirm you’re not a bot. Use --cookies", errors.Blocked),
        ("Some web client subtitles require a PO Token which was not provided.", errors.Blocked),
        ("The uploader has not made this video available in your country", errors.Blocked),
        ("Private video. Sign in if you've been granted access to this video", errors.Private),
        ("Video unavailable. This video has been removed by the uploader", errors.Missing),
        ("Video unavailable. This content isn't available, try again later.", errors.RateLimited),
        ("This live event will begin in 3 hours.", errors.Live),
        ("Unable to extract player response; please report this issue", errors.LinkError),
    ],
)
def test_youtubes_own_words_are_understood(message, error):
    assert type(errors.explain(f"ERROR: [youtube] abcdefghijk: {message}")) is error
