"""The ways in which a link fails, each with its own message and a way forward."""

import re
from collections.abc import Sequence

from qgen_core.errors import QGenError
from qgen_core.records import Video

_WAY_FORWARD = "You can upload a subtitle file or paste the transcript instead."
# yt-dlp refuses helpers of another version, so they are updated with it.
YT_DLP = "yt-dlp[default,deno,curl-cffi]"
HOW_TO_UPDATE = f' The command is pip install --upgrade "{YT_DLP}".'
_UPDATE = "If it keeps happening, update yt-dlp, which reads video sites for QGen." + HOW_TO_UPDATE


class LinkError(QGenError):
    """`video` is what had been learnt of the link before it failed."""

    video: Video | None = None
    reason = "The link could not be read ({detail}). " + _UPDATE

    def __init__(self, detail: str = "") -> None:
        super().__init__(f"{self.reason.format(detail=detail)} {_WAY_FORWARD}")


class NotALink(LinkError):
    reason = "“{detail}” is not a web link. Copy the video's whole address, which starts with https://."


class Refused(LinkError):
    reason = "The link leads to a private address, and this server opens only public web sites."


class Unguarded(LinkError):
    reason = (
        "This server cannot open links at the moment: its yt-dlp does not keep to the guard against private "
        "addresses. Ask whoever runs it to install the yt-dlp that came with QGen."
    )


class Untrusted(LinkError):
    reason = (
        "The site's certificate is not one that this computer trusts. If your school inspects its traffic, "
        "ask for its certificate to be installed on this computer."
    )


class Restricted(LinkError):
    reason = (
        "YouTube's Restricted Mode, which this network or school has switched on, hides this video. "
        "Try from another network, or ask for the video to be approved."
    )


class Withheld(LinkError):
    reason = "The site would not show this video, and said: “{detail}”."


class VimeoSignIn(LinkError):
    reason = "Vimeo gives this video only to those who sign in, as it does with many public ones."


class Blocked(LinkError):
    reason = "The site blocked the request, as sites do from some networks and countries. " + _UPDATE


class RateLimited(LinkError):
    reason = "The site has had too many requests from this network. Wait a few minutes and try again."


class Private(LinkError):
    reason = "The video is private, or needs a sign-in or a password, so QGen cannot open it."


class Missing(LinkError):
    reason = "The video or its subtitles were not found: they may have been removed. Check the link."


class NoVideo(LinkError):
    reason = "There is no video on that page that QGen can find. Use the link of the video's own page."


class TimedOut(LinkError):
    reason = "The link timed out: the site took too long to answer. Try again in a moment."


class Unreachable(LinkError):
    reason = "The site could not be reached. Check the link and the internet connection."


class SiteFault(LinkError):
    reason = "The site has a fault of its own at the moment. Try again later."


class Live(LinkError):
    reason = "This is a live stream, or one that has not started. Try again when it has ended."


class BadSubtitles(LinkError):
    reason = "The site's subtitles cannot be used. {detail}"

    def __init__(self, detail: str) -> None:
        QGenError.__init__(self, self.reason.format(detail=detail))  # which has its own way forward


class NotEnglish(LinkError):
    reason = "This video is not in English, or has no English subtitles ({detail})."


class NoSubtitles(LinkError):
    reason = "“{detail}” has no subtitles. QGen can transcribe its sound for you."


class PlaylistLink(LinkError):
    """`videos` holds each video's title and link."""

    def __init__(self, videos: Sequence[tuple[str, str]]) -> None:
        QGenError.__init__(self, f"This link is a playlist of {len(videos)} videos. Choose one of them.")
        self.videos = tuple(videos)


# yt-dlp passes on each site's own words, so these are all there is to go by. The first match counts.
_SIGNS: dict[type[LinkError], str] = {
    Untrusted: r"certificate.?verify|SSL certificate problem",
    Restricted: r"Restricted Mode|network administrator|Workspace administrator",
    RateLimited: r"HTTP Error 429|too many requests|rate.?limit|try again later",
    Blocked: r"not a bot|captcha|PO.Token|your (?:country|location)|geo.?restrict|\bDRM\b|\bblocked\b",
    Private: r"HTTP Error 401|\bprivate\b|sign in|log.?in|logged.in|password|members.only|registered users",
    Live: r"live event|premieres? in",
    Missing: r"HTTP Error 4(?:04|10)|unavailable(?! \()|not available|been removed|does not exist|truncated",
    TimedOut: r"timed? ?out",
    Unreachable: r"TransportError|ProxyError|SSL|connect|resolve|Errno -\d",
    NoVideo: r"Unsupported URL|No video",
}
_ROBOT_CHECK = re.compile(
    r"<title>\s*(?:just a moment|attention required|access denied|security check|[^<]{0,40}captcha)"
    r"|(?:verify|confirm|sure|prove)(?: that)? you.{1,8}re (?:a |not a )?(?:human|bot|robot)"
    r"|checking your browser",
    re.I,
)
_BY_STATUS = {"403": Blocked, "451": Blocked, "408": TimedOut, "504": TimedOut}


def explain(message: str, otherwise: type[LinkError] = LinkError) -> LinkError:
    """The error that one of yt-dlp's messages stands for."""
    # A word such as "private" in the address or the video's name says nothing about the failure.
    words = re.sub(r"^(?:ERROR: )?(?:\[[\w:]+\] (?:[^:]*: )?)?|\w+://\S+", "", message)
    if status := re.search(r"HTTP Error (\d+)", words):
        if status[1] in _BY_STATUS:
            return _BY_STATUS[status[1]]()
        if status[1].startswith("5"):
            return SiteFault()
    for error, signs in _SIGNS.items():
        if re.search(signs, words, re.I):
            return VimeoSignIn() if error is Private and "[vimeo" in message else error()
    return otherwise(re.split(r"[;\n]| \(caused by", words)[0][:160].strip(" ."))


def is_robot_check(page: str) -> bool:
    return bool(_ROBOT_CHECK.search(page))
