"""A file's name becomes a title that can head a worksheet."""

import re
from pathlib import PureWindowsPath
from urllib.parse import unquote

from qgen_core.wording import one_line

_ENDING = re.compile(r"(?:\.(?:[a-z]\w{1,4}|3gp))$", re.I)
_TAGS = re.compile(
    r"""
    \[(?:[\w-]{11}(?<![a-z]{7})|english[^\]]*|[\w.]+\.(?:com|org|net))\]  # a video's id, a language or a site
    | [ ._-][\[(]?(?:\d{3,4}p|blu-?ray|[bh][dr]rip|dvdrip|web-?(?:rip|dl)|hdtv|[xh]26[45])(?![a-z]).*
    | (?: \.(?:en|eng|english)(?:[-_]\w+)? | [ _-]+(?:en|eng)(?:[-_](?:us|gb|orig))?
        | [._](?:srt|vtt|mp[34]|sdh|cc|forced) | [ ]?\((?:\d{1,2}|english|auto-generated)\) | [ ]-[ ]copy
      ){1,5}$
    """,
    re.I | re.X,
)


def title_of(file_name: str) -> str:
    name = one_line(unquote(PureWindowsPath(file_name).name))[:255]  # which understands both kinds of slash
    title = _TAGS.sub("", _ENDING.sub("", name)).strip().replace("_", " ")
    if " " not in title:
        title = re.sub(r"(?<!\d)[.+-]|[.+-](?!\d)|(?<=\d{4})\.", " ", title)
    title = " ".join(title.split()).strip(" -")
    return (title[0].upper() + title[1:] if title.split()[0].islower() else title) if title else name
