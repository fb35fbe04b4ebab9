"""yt-dlp's real extractor for each site, on replies that we wrote. No socket is opened."""

import html
import io
import json
import socket

import pytest
from yt_dlp.networking import Response
from yt_dlp.networking.exceptions import HTTPError

from qgen_core.sources import licences, links
from qgen_core.sources.addresses import open_licence_searches
from qgen_core.sources.links import errors
from qgen_core.sources.links.client import Client

VTT = "WEBVTT\n\n00:01.000 --> 00:03.000\nWe baked the bread.\n"
CC_BY = "https://creativecommons.org/licenses/by/4.0/"


@pytest.fixture
def replies(monkeypatch):
    """By a part of the address. The first that fits is the reply, and all else is missing."""
    canned = {}

    def urlopen(client, request):
        url = getattr(request, "url", request)
        body = next((body for part, body in canned.items() if part in url), None)
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        response = Response(io.BytesIO(data), url, {"Content-Length": str(len(data))}, 200 if body else 404)
        if not body:
            raise HTTPError(response)
        return response

    monkeypatch.setattr(Client, "urlopen", urlopen)
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("a socket was opened"))
    return canned


def fetched(url):
    captions = links.fetch(url)
    assert [cue.text for cue in captions.cues] == ["We baked the bread."]
    return captions.video


@pytest.mark.parametrize(
    ("link", "player"), [("123", "123"), ("123/0123456789?share=copy", "123?h=0123456789")]
)
def test_vimeo_is_read_through_its_player(replies, link, player):
    config = {
        "video": {"id": 123, "title": "Bread", "owner": {"name": "Ana"}},
        "request": {
            "files": {"progressive": [{"url": "https://cdn.example/bread.mp4", "quality": "360p"}]},
            "text_tracks": [{"lang": "en-x-autogen", "url": "/texttrack/1.vtt"}],
        },
    }
    replies[f"player.vimeo.com/video/{player}"] = (
        f"<script>window.playerConfig = {json.dumps(config)}</script>"
    )
    replies["/texttrack/1.vtt"] = VTT
    video = fetched(f"https://vimeo.com/{link}")
    assert (video.title, video.author, video.url) == ("Bread", "Ana", f"https://vimeo.com/{link}")
    assert (video.captions, video.licence.kind) == ("automatic", "unknown")


def test_a_vimeo_video_behind_a_login_is_not_called_private(replies):
    replies["player.vimeo.com/video/123"] = '<script>window.playerConfig = {"view": 4}</script>'
    with pytest.raises(errors.VimeoSignIn):
        links.fetch("https://vimeo.com/123")


def archive_item(replies, names, tracks, **metadata):
    playlist = [{"orig": name, "title": name, "tracks": tracks} for name in names if name.endswith(".mp4")]
    replies["/embed/bread"] = f'<play-av playlist="{html.escape(json.dumps(playlist))}"></play-av>'
    replies["/metadata/bread"] = {
        "metadata": {"identifier": "bread", "title": "Bread", "uploader": "ana@example.org", **metadata},
        "files": [{"name": name, "source": "original"} for name in names],
    }


def test_archive_org_gives_its_tracks_and_never_an_email_address(replies):
    track = {"kind": "subtitles", "label": "English", "file": "/download/bread/a.vtt"}
    archive_item(replies, ["a.mp4"], [track], licenseurl=CC_BY)
    replies["/download/bread/a.vtt"] = VTT
    video = fetched("https://archive.org/details/bread")
    assert (video.author, video.licence.name) == ("", "CC BY 4.0")
    assert licences.lacks_its_author(video)


def test_each_file_of_an_archive_org_item_has_the_items_licence_and_its_own_track(replies):
    archive_item(replies, ["a.mp4", "a.asr.srt", "b.mp4", "b.asr.srt"], [], licenseurl=CC_BY, creator="Ana")
    replies["/download/bread/b.asr.srt"] = VTT
    with pytest.raises(errors.PlaylistLink) as playlist:
        links.fetch("https://archive.org/details/bread")
    video = fetched(playlist.value.videos[1][1])
    assert (video.author, video.licence.name, video.captions) == ("Ana", "CC BY 4.0", "automatic")
    assert video.media_url == "https://archive.org/download/bread/b.mp4"


@pytest.mark.parametrize(
    ("caption", "kind"),
    [
        ({"captionPath": "/lazy-static/en.vtt"}, "human"),
        ({"fileUrl": "https://cdn.example/en.vtt", "automaticallyGenerated": True}, "automatic"),
    ],
)
def test_peertube_gives_captions_wherever_they_are_stored_and_a_file_with_sound(replies, caption, kind):
    files = [
        {"fileUrl": "https://cdn.example/picture.mp4", "resolution": {"label": "720p"}, "hasAudio": False},
        {"fileUrl": "https://cdn.example/sound.mp4", "resolution": {"label": "Audio"}, "hasVideo": False},
    ]
    replies["/en.vtt"] = VTT
    replies["/captions"] = {"data": [{"language": {"id": "en"}, **caption}]}
    replies["/api/v1/videos/"] = {
        "name": "Bread",
        "account": {"displayName": "Ana"},
        "licence": {"id": 8, "label": "Free of known copyright restrictions"},
        "streamingPlaylists": [{"files": files}],
    }
    video = fetched(f"https://framatube.org/w/{'a' * 22}")
    assert (video.author, video.licence.kind, video.captions) == ("Ana", "open", kind)
    assert video.media_url == "https://cdn.example/sound.mp4"
    assert "licenceOneOf=8" in open_licence_searches("bread")["PeerTube"]


def test_commons_credits_the_artist_and_not_the_uploader(replies):
    details = {
        "ObjectName": "Bread",
        "Artist": '<a href="//commons.wikimedia.org/wiki/User:Ana">Ana Diaz</a>',
        "UsageTerms": "Creative Commons Attribution 4.0",
    }
    info = {
        "url": "https://upload.wikimedia.org/bread.webm",
        "user": "Uploader",
        "timedtext": [{"src": "https://commons.wikimedia.org/en.vtt", "srclang": "en", "type": "text/vtt"}],
        "extmetadata": {key: {"value": value} for key, value in details.items()},
    }
    replies["/en.vtt"] = VTT
    replies["/w/api.php"] = {"query": {"pages": {"1": {"pageid": 1, "videoinfo": [info]}}}}
    video = fetched("https://commons.wikimedia.org/wiki/File:Bread.webm")
    assert (video.author, video.licence.name) == ("Ana Diaz", "CC BY 4.0")


def youtube(replies, status, **more):
    details = {"videoId": "abcdefghijk", "title": "Bread"}
    owner = {"owner": {"videoOwnerRenderer": {"title": {"simpleText": "Ana"}}}}
    page = {"contents": [{"videoSecondaryInfoRenderer": owner}]}
    replies["/youtubei/v1/player"] = {"playabilityStatus": status, "videoDetails": details, **more}
    replies["/youtubei/v1/next"] = {"contents": {"twoColumnWatchNextResults": {"results": {"results": page}}}}
    replies["/watch"] = "<html></html>"
    return "https://youtu.be/abcdefghijk"


def test_youtube_gives_its_automatic_captions(replies):
    track = {"baseUrl": "https://www.youtube.com/api/timedtext?lang=en", "languageCode": "en", "kind": "asr"}
    tracks = {"captionTracks": [{**track, "vssId": "a.en", "name": {"simpleText": "English"}}]}
    replies["/api/timedtext"] = {"events": [{"tStartMs": 0, "segs": [{"utf8": "We baked the bread."}]}]}
    video = fetched(youtube(replies, {"status": "OK"}, captions={"playerCaptionsTracklistRenderer": tracks}))
    assert (video.title, video.author, video.captions) == ("Bread", "Ana", "automatic")


@pytest.mark.parametrize(
    ("reason", "error", "words"),
    [
        ("This video is unavailable with Restricted Mode enabled.", errors.Restricted, "Restricted Mode"),
        (
            "Video unavailable. Please check the network administrator restrictions.",
            errors.Restricted,
            "school",
        ),
        ("Something new has gone wrong", errors.Withheld, "Something new has gone wrong"),
    ],
)
def test_youtubes_refusal_is_not_taken_for_a_removed_video(replies, reason, error, words):
    with pytest.raises(error, match=words):
        links.fetch(youtube(replies, {"status": "UNPLAYABLE", "reason": reason}))
