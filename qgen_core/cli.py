"""The `qgen` command. Each command imports what it needs, so that `--help` is instant."""

import gc
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

from qgen_core.errors import QGenError
from qgen_core.records import FORMS, LEVELS, PURPOSES, Form, Level, Purpose, Quiz, Settings

if TYPE_CHECKING:
    from qgen_core.exports.setup import Paper
    from qgen_core.services import Teacher

FORMATS = ("csv", "xlsx", "pdf", "docx", "html", "moodle", "h5p", "qti", "anki", "kahoot", "quizlet")
# The libraries make millions of lasting objects, which the collector would otherwise visit again and again.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
OUTPUT = click.Path(dir_okay=False, path_type=Path)


class OneOf(click.Choice):
    """A choice that is taken in any case, and shown in its own."""

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        spellings = {choice.casefold(): choice for choice in self.choices}
        return super().convert(spellings.get(value.casefold(), value), param, ctx)


purpose_option = click.option(
    "--purpose", type=OneOf(PURPOSES), default="vocabulary", help="What the students practise."
)
level_option = click.option("--level", type=OneOf(LEVELS), default="B1", help="The class's level.")
any_level_option = click.option("--level", type=OneOf(LEVELS), help="The class's level, if there is one.")
format_option = click.option(
    "--format", type=OneOf(FORMATS), help="[default: by the output's ending, or csv]"
)
output_option = click.option("--output", "-o", type=OUTPUT, help="[default: standard output]")
encoding_option = click.option(
    "--encoding", default="", show_default=False, help="Of a text file, such as cp1250.  [default: guessed]"
)
licence_option = click.option(
    "--licence", "--license", default="", show_default=False, help="The licence, or your permission."
)
author_option = click.option(
    "--author", default="", show_default=False, help="Who made the video, for the credit."
)
form_option = click.option(
    "--form", type=OneOf(FORMS), help="How the gaps are asked.  [default: by the purpose]"
)
teacher_option = click.option("--teacher", metavar="ADDRESS", help="In a school: whose work this is.")


@click.group(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="qgen")
def qgen() -> None:
    """Gap-fill quizzes for English teachers, from the subtitles of videos."""


@qgen.command()
@click.option("--host", default="127.0.0.1", help="Any address beyond this computer needs sign-in.")
@click.option("--port", type=click.IntRange(1, 65535), help="[default: 8501, or the next free one]")
def serve(host: str, port: int | None) -> None:
    """Start the app and its job worker."""
    from qgen_core.services import serving

    serving.serve(host, port)


@qgen.command()
def worker() -> None:
    """Run retraining and transcription jobs for a school's server."""
    from qgen_core.services import serving

    serving.work()


@qgen.command()
@click.argument("source")
@encoding_option
def sentences(source: str, encoding: str) -> None:
    """Print the clean sentences of a link or a file, one a line."""
    from qgen_core.transcripts import transcript_of

    for sentence in transcript_of(source, None, encoding).sentences:
        click.echo(sentence.text)


@qgen.command()
@click.argument("source")
@purpose_option
@level_option
@click.option("--count", type=click.IntRange(1), default=15, help="The number of gaps.")
@licence_option
@author_option
@encoding_option
@form_option
@format_option
@output_option
@click.option("--save", is_flag=True, help="Also add the quiz to the library.")
@teacher_option
def make(
    source: str,
    purpose: Purpose,
    level: Level,
    count: int,
    licence: str,
    author: str,
    encoding: str,
    form: Form | None,
    format: str | None,
    output: Path | None,
    save: bool,
    teacher: str | None,
) -> None:
    """Make a quiz from a link or a file."""
    from qgen_core import exports, services
    from qgen_core.services import making
    from qgen_core.transcripts import recording_at

    format = _format(format, output)
    _refuse_to_overwrite(source, output)
    maker = _teacher(teacher) if save or teacher else services.teacher()
    quiz = making.make(source, Settings(purpose, level, count, form), licence, maker.owner, encoding, author)
    if not quiz.gaps:
        raise QGenError(quiz.notice)
    export = maker.quizzes.export_unsaved(quiz, format, exports.ExportSetup(recording=recording_at(source)))
    _write(export.data, output)
    _tell(quiz.notice, *export.losses)
    if save:
        _tell(f"Saved in the library as {maker.quizzes.add(quiz, recording_at(source)).id}.")


@qgen.command()
@click.argument("source")
@level_option
@teacher_option
@encoding_option
def words(source: str, encoding: str, level: Level, teacher: str | None) -> None:
    """Print the words to teach first, with their meanings, as CSV."""
    from qgen_core import services
    from qgen_core.transcripts import transcript_of

    transcript = transcript_of(source, None, encoding)
    found = (_teacher(teacher) if teacher else services.teacher()).words.to_teach(transcript, level)
    rows = [
        (w.to_learn.word, w.to_learn.word_class, w.level, w.to_learn.gloss, w.example.text) for w in found
    ]
    _print_table(("word", "word_class", "level", "meaning", "example"), rows)
    _tell("" if found else f"A class at {level} should know all the words of this video.")


@qgen.command()
@click.argument("source")
@level_option
@click.option("--output", "-o", type=OUTPUT, required=True, help="A .pdf or .docx file.")
@licence_option
@author_option
@encoding_option
@click.option("--versions", is_flag=True, help="Support, core and challenge sheets, with one key.")
@click.option("--paper", type=OneOf(("A4", "Letter")), default="A4")
@click.option("--save", is_flag=True, help="Also add the lesson to the library.")
@teacher_option
def lesson(
    source: str,
    level: Level,
    output: Path,
    licence: str,
    author: str,
    encoding: str,
    versions: bool,
    paper: "Paper",
    save: bool,
    teacher: str | None,
) -> None:
    """Make a whole lesson from a link or a file, ready to print."""
    from qgen_core import exports, services
    from qgen_core.exercise import VERSIONS
    from qgen_core.transcripts import recording_at, transcript_of

    format = output.suffix.lower().removeprefix(".")
    if format not in ("pdf", "docx"):
        raise QGenError(f"A lesson is saved as PDF or Word, so end {output.name} in .pdf or .docx.")
    _refuse_to_overwrite(source, output)
    maker = _teacher(teacher) if save or teacher else services.teacher()
    quiz = maker.lessons.planned(
        Quiz(transcript_of(source, licence, encoding, author), Settings("grammar", level))
    )
    export = exports.export(
        quiz, format, exports.ExportSetup(versions=VERSIONS if versions else (None,), paper=paper)
    )
    _write(export.data, output)
    _tell(*export.losses)
    if save:
        _tell(f"Saved in the library as {maker.quizzes.add(quiz, recording_at(source)).id}.")


@qgen.command("list")
@teacher_option
def list_quizzes(teacher: str | None) -> None:
    """Print the library as CSV, newest first."""
    library = _teacher(teacher).quizzes.library()
    rows = [(quiz.id, quiz.title, quiz.purpose, quiz.level, quiz.gap_count) for quiz in library]
    _print_table(("id", "title", "purpose", "level", "gaps"), rows)


@qgen.command("export")
@click.argument("id")
@format_option
@output_option
@teacher_option
def export_quiz(id: str, format: str | None, output: Path | None, teacher: str | None) -> None:
    """Write a quiz or lesson from the library, as its teacher left it. `qgen list` gives the ID."""
    export = _teacher(teacher).quizzes.export(id.strip(), _format(format, output))
    _write(export.data, output)
    _tell(*export.losses)


@qgen.command()
@click.argument("id")
@click.argument("file", type=click.File("rb"), required=False)
@click.option("--class", "class_name", metavar="NAME", help="[default: by FILE's names, or the latest given]")
@teacher_option
def results(id: str, file: BinaryIO | None, class_name: str | None, teacher: str | None) -> None:
    """Print how a class did on a quiz, after adding FILE's answers: student, number, answer."""
    from qgen_core.exports.results import by_question
    from qgen_core.services.classes import by_quiz

    owner = _teacher(teacher)
    if file:
        found, entered = by_quiz.add_sheet(owner, id.strip(), class_name, file.read(), Path(file.name).name)
        _tell(*entered.notes, str(entered))
    else:
        found = by_quiz.results(owner, id.strip(), class_name)
    if found.assignment.class_id:
        _tell(f"Class: {owner.classes.get(found.assignment.class_id).name}.")
    _print_table(*by_question(found))


@qgen.command()
@click.argument("file", type=click.File("rb"))
@purpose_option
@any_level_option
@form_option
@encoding_option
def score(file: BinaryIO, encoding: str, purpose: Purpose, level: Level | None, form: Form | None) -> None:
    """Run the models in use on the sentences of a JSONL file."""
    from qgen_core.services import making

    for line in making.score(file.read(), file.name, purpose, level, form, encoding):
        click.echo(json.dumps(line))


@qgen.command()
@click.argument("file", type=click.File("rb"))
@purpose_option
@any_level_option
@teacher_option
@encoding_option
def learn(file: BinaryIO, encoding: str, purpose: Purpose, level: Level | None, teacher: str | None) -> None:
    """Learn from a file's gaps: *starred* text, a sheet with a key, QGen's own files or JSONL."""
    learning = _teacher(teacher).learning
    added = learning.import_pairs(file.read(), Path(file.name).name, purpose, level, encoding)
    click.echo(f"New training pairs: {added}.")
    click.echo(learning.retrain_and_wait())


@qgen.group()
def pairs() -> None:
    """The log of training pairs."""


@pairs.command("export")
@output_option
@teacher_option
def export_pairs(output: Path | None, teacher: str | None) -> None:
    """Write all the pairs as JSONL, which `learn` reads back."""
    _write(_teacher(teacher).learning.export_pairs(), output)


@qgen.command()
@click.argument("file", type=OUTPUT, required=False)
@click.option("--replace", is_flag=True, help="Overwrite FILE if it exists.")
@teacher_option
def backup(file: Path | None, replace: bool, teacher: str | None) -> None:
    """Save quizzes, recordings, pairs and models in one file."""
    from qgen_core.services import backups
    from qgen_core.store.files import replacing

    file = file or Path(backups.file_name())
    if file.is_file() and not replace:
        raise QGenError(f"{file} exists already. Choose another name, or add --replace.")
    with replacing(file) as opened:
        report = _teacher(teacher).backups.write(opened)
        if file.is_file() and not report.count:
            raise QGenError(
                f"There is nothing to back up, so {file} was not replaced. If you expected quizzes, check "
                "QGEN_HOME, QGEN_DATABASE_URL and --teacher, or restore that file."
            )
    _tell(f"Saved {file}. {report.summary}", *report.warnings)


@qgen.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@teacher_option
def restore(file: Path, teacher: str | None) -> None:
    """Add what a backup holds. Nothing is replaced or removed."""
    with file.open("rb") as opened:
        report = _teacher(teacher).backups.restore(opened)
    click.echo(report.summary)
    _tell(*report.warnings)


def _teacher(address: str | None) -> "Teacher":
    from qgen_core import services
    from qgen_core.services import school

    if school.enabled() and not address:
        raise QGenError("This is a school's QGen. Say whose work you mean, with --teacher ADDRESS.")
    return services.teacher(school.owner_at(address)) if address else services.teacher()


def _format(asked: str | None, output: Path | None) -> str:
    from qgen_core import exports

    # A workbook or a text file is for Kahoot or Quizlet only when that is asked for.
    endings = {
        f".{exports.FORMATS[key].extension}": key for key in FORMATS if key not in ("kahoot", "quizlet")
    }
    format = asked or endings.get(output.suffix.lower() if output else "", "csv")
    if not output and format != "csv" and sys.stdout.isatty():
        raise QGenError(f"Say where to save it, such as --output quiz.{exports.FORMATS[format].extension}")
    return format


def _refuse_to_overwrite(source: str, output: Path | None) -> None:
    if output and output.resolve() == Path(source).resolve():
        raise QGenError(f"{output} is the source, and would be overwritten. Choose another --output.")


def _tell(*notes: str) -> None:
    for note in filter(None, notes):
        click.echo(note, err=True)


def _print_table(columns: Sequence[str], rows: Sequence[Sequence[str | int]]) -> None:
    from qgen_core.exports.sheets import Table, csv_text

    _write(csv_text(Table(columns, rows)).encode(), None)


def _write(data: bytes, output: Path | None) -> None:
    from qgen_core.store.files import replacing

    if output is None or str(output) == "-":
        click.echo(data, nl=False)
        return
    with replacing(output) as file:
        file.write(data)


def main() -> None:
    # Windows would otherwise write a redirected output in its own code page.
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        qgen()
    except QGenError as error:
        sys.exit(str(error))
    except Exception as error:
        if os.environ.get("QGEN_DEBUG"):
            raise
        sys.exit(
            f"QGen could not finish: {str(error) or type(error).__name__}. Set QGEN_DEBUG=1 for details."
        )
    finally:
        gc.freeze()  # or Python would spend a second tidying up the models on its way out


if __name__ == "__main__":
    main()
