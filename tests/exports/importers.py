"""Each format read back as its importer would: by the real one where there is one, else by its rules."""

import csv
import html
import io
import json
import re
import subprocess
import tempfile
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from zipfile import ZipFile

import docx
import lxml.html
import openpyxl
from anki.collection import Collection, ImportAnkiPackageRequest
from lxml import etree

from qgen_core.exports import unguard


@dataclass
class Imported:
    """`right` has the answers that earn the mark, gap by gap; `text` and `links` are what is on show."""

    right: list[list[str]]
    text: str
    links: list[str]


def from_html(right, fragments):
    page = lxml.html.fromstring(f"<div>{' '.join(fragments)}</div>")
    return Imported(right, page.text_content(), page.xpath("//a/@href"))


def unzip(data):
    archive = ZipFile(io.BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}


def csv_rows(data):
    rows = csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""))
    return [{name: unguard(cell) for name, cell in row.items()} for row in rows]


def xlsx_rows(data):
    names, *rows = openpyxl.load_workbook(io.BytesIO(data), data_only=True).active.values
    return [
        {name: "" if cell is None else str(cell) for name, cell in zip(names, row, strict=True)}
        for row in rows
    ]


def from_rows(rows):
    right = [[row["answer"], *filter(None, row["also_accept"].split("|"))] for row in rows]
    text = " ".join(row[name] for row in rows for name in ("question", "hint", "options", "title", "licence"))
    return Imported(right, text, [row["url"] for row in rows if row["url"]])


def read_docx(data):
    """`text` is what the students' pages show."""
    document = docx.Document(io.BytesIO(data))
    key = [[cell.text for cell in row.cells] for row in document.tables[-1].rows[1:]]
    cells = [cell for table in document.tables[:-1] for row in table.rows for cell in row.cells]
    paragraphs = [paragraph for cell in cells for paragraph in cell.paragraphs]
    paragraphs += takewhile(lambda paragraph: paragraph.text != "Answer key", document.paragraphs)
    paragraphs += document.sections[0].footer.paragraphs
    return Imported(
        [
            [re.sub("^[A-Z]   ", "", answer), *filter(None, others.split("; "))]
            for number, answer, others, _ in key
            if number.isdigit()
        ],
        " ".join(paragraph.text for paragraph in paragraphs).replace("\u00a0", " "),
        [relation.target_ref for relation in document.part.rels.values() if relation.is_external],
    )


def pdf_pages(data):
    text = subprocess.run(
        ["pdftotext", "-layout", "-", "-"], input=data, check=True, capture_output=True
    ).stdout
    return [" ".join(page.split()) for page in text.decode().split("\f")[:-1]]


def read_html(data):
    page = lxml.html.fromstring(data.decode())
    right = [json.loads(accepted) for accepted in page.xpath("//@data-accepted")]
    return Imported(
        right, " ".join(e.text_content() for e in page.xpath("//header | //main")), page.xpath("//a/@href")
    )


MOODLE_GAP = re.compile(r"\{1:(SHORTANSWER|MULTICHOICE):(.+?)(?<!\\)\}")


def moodle_gap(kind, body):
    """The right and the wrong answers, as a student would type or see them."""
    right, wrong = [], []
    for alternative in re.split(r"(?<![\\&])(?<!&amp;)~", body):
        answer = re.split(r"(?<![\\&])#", re.sub(r"^(=|%-?\d+%)", "", alternative))[0]
        answer = html.unescape(answer).replace(r"\}", "}").replace(r"\#", "#")
        if kind == "MULTICHOICE":
            answer = from_html([], [answer]).text
        else:
            answer = re.sub(r"(?<!\\)\*", "ANYTHING", answer).replace(r"\*", "*")
        (right if alternative.startswith("=") else wrong).append(answer)
    return right, wrong


def moodle_texts(data):
    return etree.fromstring(data).xpath("question[@type='cloze']/questiontext/text/text()")


def read_moodle(data):
    texts = moodle_texts(data)
    rest = [MOODLE_GAP.sub("", text) for text in texts]
    assert "{" not in "".join(rest), "Moodle could take this for a gap"
    return from_html([moodle_gap(*gap)[0] for text in texts for gap in MOODLE_GAP.findall(text)], rest)


def h5p_content(data):
    return json.loads(unzip(data)["content/content.json"])


def read_h5p(data):
    content = h5p_content(data)
    interactions = content.get("interactiveVideo", {}).get("assets", {}).get("interactions", [])
    right, shown = [], []
    for task in [interaction["action"]["params"] for interaction in interactions] or [content]:
        shown.append(task["text"])
        for entry in task["questions"][:31]:
            pieces = entry.split("*")
            shown += ["".join(pieces[::2])]
            right += [[html.unescape(each) for each in gap.split(":")[0].split("/")] for gap in pieces[1::2]]
    return from_html(right, shown)


def qti_assessment(data):
    """The file that the manifest names, without its namespace."""
    files = unzip(data)
    [name] = etree.fromstring(files["imsmanifest.xml"]).xpath("//*[@type='imsqti_xmlv1p2']/*/@href")
    return etree.fromstring(re.sub(rb' xmlns="[^"]+"', b"", files[name], count=1))


def read_qti(data):
    right, stems = [], []
    for item in qti_assessment(data).iter("item"):
        stems.append(item.findtext("presentation/material/mattext"))
        is_typed = item.findtext(".//fieldentry") == "fill_in_multiple_blanks_question"
        scored = item.xpath(".//varequal/text()")
        for blank in item.iter("response_lid"):
            assert from_html([], stems[-1:]).text.count(f"[{blank.findtext('material/mattext')}]") == 1
            labels = [
                each for each in blank.iter("response_label") if is_typed or each.get("ident") in scored
            ]
            right.append([label.findtext("material/mattext") for label in labels])
    imported = from_html(right, stems)
    imported.text = imported.text.replace("\u2060", "")
    return imported


def anki_cards(*packages):
    """Each card's front and back, and the media's names, once the real Anki has imported the packages."""
    with tempfile.TemporaryDirectory() as folder:
        collection = Collection(f"{folder}/collection.anki2")
        for package in packages:
            Path(folder, "deck.apkg").write_bytes(package)
            collection.import_anki_package(ImportAnkiPackageRequest(package_path=f"{folder}/deck.apkg"))
        cards = [collection.get_card(card) for card in collection.find_cards("", order="c.id")]
        sides = [
            tuple(side.split("</style>")[-1] for side in (card.question(), card.answer())) for card in cards
        ]
        media = [path.name for path in Path(collection.media.dir()).iterdir()]
        collection.close()
    return sides, media


def read_anki(data):
    cards, _ = anki_cards(data)
    right, shown = [], []
    for front, back in cards:
        _, _, _, credit = page = lxml.html.fromstring(f"<div>{back}</div>")
        [answer] = page.find_class("cloze")
        others = page[1].text_content().removeprefix("Also right: ")
        right.append([answer.text_content(), *filter(None, others.split(", "))])
        shown += [front, lxml.html.tostring(credit, encoding="unicode")]
    return from_html(right, shown)


IMPORTERS = {
    "csv": lambda data: from_rows(csv_rows(data)),
    "xlsx": lambda data: from_rows(xlsx_rows(data)),
    "docx": read_docx,
    "html": read_html,
    "moodle": read_moodle,
    "h5p": read_h5p,
    "qti": read_qti,
    "anki": read_anki,
}
