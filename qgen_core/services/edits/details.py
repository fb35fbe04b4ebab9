"""Actions on the quiz as a whole."""

from dataclasses import dataclass, replace

from qgen_core.errors import QGenError
from qgen_core.records import Form, Licence, Quiz
from qgen_core.services.edits.action import Action
from qgen_core.sources import licences
from qgen_core.wording import one_line


@dataclass(frozen=True)
class SetForm(Action):
    """None goes back to the purpose's usual form."""

    label = "change the form"
    form: Form | None

    def apply(self, quiz: Quiz) -> Quiz:
        return replace(quiz, settings=replace(quiz.settings, chosen_form=self.form))


@dataclass(frozen=True)
class SetSpareWords(Action):
    label = "change the number of spare words"
    count: int

    def apply(self, quiz: Quiz) -> Quiz:
        return replace(quiz, settings=replace(quiz.settings, spare_count=self.count))


@dataclass(frozen=True)
class SetDetails(Action):
    """Whatever is None is left alone."""

    label = "change the details"
    title: str | None = None
    author: str | None = None
    licence: str | None = None
    url: str | None = None
    drops_recording: bool = False

    def apply(self, quiz: Quiz) -> Quiz:
        video = quiz.transcript.video
        title = _typed(self.title, video.title)
        if not title:
            raise QGenError("A quiz needs a title.")
        url = _typed(self.url, video.url)
        if url and not url.lower().startswith(("http://", "https://")):
            raise QGenError(f"“{url}” is not a link. Paste the video's whole address, from https://.")
        if (licence := _typed(self.licence, video.licence.name)) != video.licence.name:
            video = replace(video, licence=licences.stated(licence) if licence else Licence())
        if url != video.url:  # the file to play was found at the old link
            video = replace(video, media_url="")
        if self.drops_recording:
            video = replace(video, recording_id="")
        video = replace(video, title=title, author=_typed(self.author, video.author), url=url)
        return replace(quiz, transcript=replace(quiz.transcript, video=video))


def _typed(text: str | None, unchanged: str) -> str:
    return unchanged if text is None else one_line(text)
