"""The worksheet's page and styles, and the pieces of Word that python-docx has no call for."""

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Cm, Pt, RGBColor
from docx.table import Table
from docx.text.paragraph import Paragraph

from qgen_core.exports.setup import Paper

WIDTH = 17.4  # centimetres of text, on either paper
_PAPERS = {"A4": (21, 29.7), "Letter": (21.59, 27.94)}
# Size, space before and space after, in points, then line spacing.
_Sizes = dict[str, tuple[float, int, int, float]]
_STYLES: _Sizes = {
    "Normal": (10, 0, 0, 1.0),
    "Title": (18, 12, 4, 1.0),
    "Heading 1": (18, 0, 4, 1.0),
    "Heading 2": (12, 12, 0, 1.0),
    "Footer": (7, 0, 0, 1.0),
    "Aside": (7, 0, 0, 1.0),
    "Rule": (11, 4, 0, 1.0),
    "Instructions": (11, 4, 3, 1.0),
    "Word Bank": (11, 6, 6, 1.2),
    "Passage": (11, 9, 0, 1.35),
    "Item": (11, 9, 0, 1.35),
    "Cell": (11, 2, 3, 1.0),
    "Choices": (11, 0, 2, 1.0),
    "Writing Line": (11, 10, 0, 1.0),
    "Key": (9, 1, 1, 1.0),
}
# So that a lesson fits both sides of one sheet.
_COMPACT: _Sizes = {
    "Rule": (10, 3, 0, 1.0),
    "Instructions": (10, 3, 2, 1.0),
    "Word Bank": (10, 5, 4, 1.1),
    "Passage": (10, 7, 0, 1.25),
    "Item": (10, 7, 0, 1.25),
    "Cell": (10, 2, 2, 1.0),
    "Choices": (9.5, 0, 0, 1.0),
}
_BOLD = ("Title", "Heading 1", "Heading 2", "Instructions")
_BORDERS = {"Word Bank": ("top", "left", "bottom", "right"), "Rule": ("left",)}


def new_document(title: str, paper: Paper, is_compact: bool) -> Document:
    document = docx.Document()
    properties = document.core_properties
    properties.title, properties.author, properties.comments = title[:255], "", ""
    page, (width, height) = document.sections[0], _PAPERS[paper]
    page.page_width, page.page_height = Cm(width), Cm(height)
    page.left_margin = page.right_margin = Cm((width - WIDTH) / 2)
    page.top_margin, page.bottom_margin, page.footer_distance = Cm(1.5), Cm(1.8), Cm(0.9)
    _define_styles(document, _STYLES | _COMPACT if is_compact else _STYLES)
    return document


def start_pages(document: Document, footer: str, is_first: bool) -> None:
    """What follows starts a page, and has this footer and the page number on every page."""
    section = document.sections[0] if is_first else document.add_section()
    section.footer.is_linked_to_previous = False
    paragraph = section.footer.paragraphs[0]
    paragraph.add_run(f"{footer}  |  Page ")
    paragraph._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))


def add_table(document: Document, widths_in_cm: list[float], style: str | None = None) -> Table:
    table = document.add_table(0, 0, style)
    table.autofit = False
    for width in widths_in_cm:
        table.add_column(Cm(width))
    return table


def add_link(paragraph: Paragraph, text: str, address: str) -> None:
    relationship = paragraph.part.relate_to(address, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
    link = OxmlElement("w:hyperlink", {qn("r:id"): relationship})
    link.append(paragraph.add_run(text, "Small")._r)
    paragraph._p.append(link)


def _define_styles(document: Document, sizes: _Sizes) -> None:
    styles = document.styles
    # python-docx searches every style each time one is applied, and most of the template's are for tables.
    for style in list(styles):
        if style.type == WD_STYLE_TYPE.TABLE and style.name not in ("Normal Table", "Table Grid"):
            style.delete()
    for name, (size, before, after, spacing) in sizes.items():
        style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        # The template's headings are blue, ruled and in a theme font.
        for inherited in style.element.xpath("w:rPr | w:pPr/w:pBdr"):
            inherited.getparent().remove(inherited)
        style.font.name, style.font.size, style.font.color.rgb = "Arial", Pt(size), RGBColor(0, 0, 0)
        style.font.bold = name in _BOLD
        if name in _BORDERS:
            box = "".join(f'<w:{side} w:val="single" w:sz="8" w:space="5"/>' for side in _BORDERS[name])
            style.element.get_or_add_pPr().append(parse_xml(f"<w:pBdr {nsdecls('w')}>{box}</w:pBdr>"))
        layout = style.paragraph_format
        layout.space_before, layout.space_after, layout.line_spacing = Pt(before), Pt(after), spacing
        layout.keep_with_next = name in ("Heading 2", "Rule", "Instructions", "Word Bank")
        layout.keep_together = True
    bank = styles["Word Bank"].paragraph_format
    bank.alignment, bank.left_indent, bank.right_indent = WD_ALIGN_PARAGRAPH.CENTER, Cm(0.25), Cm(0.25)
    item = styles["Item"].paragraph_format
    item.left_indent, item.first_line_indent = Cm(1.2), Cm(-1.2)
    item.tab_stops.add_tab_stop(Cm(1.2))
    item.tab_stops.add_tab_stop(Cm(WIDTH), WD_TAB_ALIGNMENT.RIGHT)
    for position in (1.6, 5.5, 9.4, 13.3):
        styles["Choices"].paragraph_format.tab_stops.add_tab_stop(Cm(position))
    line = styles["Writing Line"].paragraph_format
    line.left_indent = Cm(1.2)
    line.tab_stops.add_tab_stop(Cm(WIDTH), WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.LINES)
    styles.add_style("Small", WD_STYLE_TYPE.CHARACTER).font.size = Pt(7.5)
