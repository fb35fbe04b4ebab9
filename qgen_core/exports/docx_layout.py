"""The worksheet's page and styles, and the pieces of Word that python-docx has no call for."""

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Cm, Pt, RGBColor
from docx.table import Table
from docx.text.paragraph import Paragraph

# Size, space before and space after, in points, then line spacing.
_STYLES = {
    "Normal": (11, 0, 0, 1.1),
    "Title": (20, 14, 4, 1.0),
    "Heading 1": (20, 0, 4, 1.0),
    "Footer": (8, 0, 0, 1.0),
    "Aside": (8, 0, 0, 1.0),
    "Instructions": (11, 0, 8, 1.1),
    "Word Bank": (12, 8, 10, 1.3),
    "Passage": (12, 14, 0, 1.6),
    "Choices": (11, 0, 4, 1.1),
    "Key": (11, 2, 2, 1.0),
}
_SIDES = ("top", "left", "bottom", "right")


def new_document(title: str, footer: str) -> Document:
    """An A4 document with 17 cm for text, and the footer and page number on every page."""
    document = docx.Document()
    properties = document.core_properties
    properties.title, properties.author, properties.comments = title[:255], "", ""
    page = document.sections[0]
    page.page_width, page.page_height = Cm(21), Cm(29.7)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Cm(2)
    _define_styles(document)
    paragraph = page.footer.paragraphs[0]
    paragraph.add_run(f"{footer}  |  Page ")
    paragraph._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))
    return document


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


def _define_styles(document: Document) -> None:
    styles = document.styles
    # python-docx searches every style each time one is applied, and most of the template's are for tables.
    for style in list(styles):
        if style.type == WD_STYLE_TYPE.TABLE and style.name not in ("Normal Table", "Table Grid"):
            style.delete()
    for name, (size, before, after, spacing) in _STYLES.items():
        style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        # The template's headings are blue, ruled and in a theme font.
        for inherited in style.element.xpath("w:rPr | w:pPr/w:pBdr"):
            inherited.getparent().remove(inherited)
        style.font.name, style.font.size, style.font.color.rgb = "Arial", Pt(size), RGBColor(0, 0, 0)
        style.font.bold = name in ("Title", "Heading 1")
        if name == "Word Bank":
            box = "".join(f'<w:{side} w:val="single" w:sz="8" w:space="6"/>' for side in _SIDES)
            style.element.get_or_add_pPr().append(parse_xml(f"<w:pBdr {nsdecls('w')}>{box}</w:pBdr>"))
        layout = style.paragraph_format
        layout.space_before, layout.space_after, layout.line_spacing = Pt(before), Pt(after), spacing
    bank = styles["Word Bank"].paragraph_format
    bank.alignment, bank.left_indent, bank.right_indent = WD_ALIGN_PARAGRAPH.CENTER, Cm(0.25), Cm(0.25)
    styles["Passage"].paragraph_format.keep_together = True
    choices = styles["Choices"].paragraph_format
    choices.left_indent = Cm(0.6)
    for position in (1.7, 5.5, 9.3, 13.1):
        choices.tab_stops.add_tab_stop(Cm(position))
    styles.add_style("Small", WD_STYLE_TYPE.CHARACTER).font.size = Pt(9)
