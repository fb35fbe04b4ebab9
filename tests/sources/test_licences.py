import pytest

from qgen_core.records import Video
from qgen_core.sources import is_link, timed_link, youtube_id
from qgen_core.sources.addresses import open_licence_searches
from qgen_core.sources.licences import LicenceNeeded, recognise, require_usable, stated


@pytest.mark.parametrize(
    ("spelling", "name", "kind"),
    [
        ("Creative Commons Attribution license (reuse allowed)", "CC BY", "open"),
        ("Creative Commons Attribution-Share Alike 4.0", "CC BY-SA 4.0", "open"),
        ("Attribution", "CC BY", "open"),
        ("Attribution - Non Commercial - Share Alike", "CC BY-NC-SA", "open"),
        ("Attribution - No Derivatives", "CC BY-ND", "no_derivatives"),
        ("Attribution-NonCommercial-NoDerivs 3.0", "CC BY-NC-ND 3.0", "no_derivatives"),
        ("Public Domain Dedication", "CC0 1.0", "open"),
        ("http://creativecommons.org/publicdomain/mark/1.0/", "Public domain", "open"),
        ("https://creativecommons.org/licenses/by-nd/2.5/", "CC BY-ND 2.5", "no_derivatives"),
        ("by", "CC BY", "open"),
        ("by-nc", "CC BY-NC", "open"),
        ("cc-by-nc-sa", "CC BY-NC-SA", "open"),
        ("cc0", "CC0 1.0", "open"),
        ("Standard YouTube License", "Standard YouTube License", "closed"),
        ("All rights reserved, attribution required", "All rights reserved, attribution required", "closed"),
        ("By permission only", "By permission only", "unknown"),
        ("Unknown", "Not stated", "unknown"),
        ("None", "Not stated", "unknown"),
        (None, "Not stated", "unknown"),
    ],
)
def test_every_sites_spelling_is_understood(spelling, name, kind):
    licence = recognise(spelling)
    assert (licence.name, licence.kind) == (name, kind)


@pytest.mark.parametrize(
    ("spelling", "why"),
    [(None, "does not say"), ("by-nd", "no derivatives"), ("All rights reserved", "not allow")],
)
def test_a_link_that_is_not_open_waits_for_the_teachers_word(spelling, why):
    video = Video("Bread", licence=recognise(spelling))
    with pytest.raises(LicenceNeeded, match=why):
        require_usable(video, "  ")
    assert require_usable(video, "The author agreed").licence == stated("The author agreed")


def test_an_open_link_goes_straight_on():
    video = Video("Bread", licence=recognise("CC BY-SA 4.0"))
    assert require_usable(video).licence.url == "https://creativecommons.org/licenses/by-sa/4.0/"


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("https://www.youtube.com/watch?list=PL1&v=abcdefghi-_&t=5", "abcdefghi-_"),
        ("youtu.be/abcdefghi-_?si=x", "abcdefghi-_"),
        ("https://m.youtube.com/shorts/abcdefghi-_", "abcdefghi-_"),
        ("https://example.org/youtube.com/watch?v=abcdefghi-_", None),
    ],
)
def test_youtube_links_give_their_id(url, expected):
    assert is_link(url)
    assert youtube_id(url) == expected


@pytest.mark.parametrize(
    ("url", "media_url", "expected"),
    [
        ("https://youtu.be/abcdefghijk?t=5", "", "https://www.youtube.com/watch?v=abcdefghijk&t=61s"),
        ("https://example.org/page", "https://example.org/a.mp4", "https://example.org/a.mp4#t=61"),
        ("https://example.org/a.vtt", "", ""),
        ("", "", ""),
    ],
)
def test_a_timed_link_opens_the_video_at_the_clip(url, media_url, expected):
    assert timed_link(Video("t", url=url, media_url=media_url), 61.9) == expected


def test_searches_carry_the_query_safely():
    assert [url.count("salt+%26+pepper") for url in open_licence_searches("salt & pepper").values()] == [
        1,
        1,
        1,
    ]
