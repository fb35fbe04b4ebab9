import html
import json
import re
from dataclasses import replace

import lxml.html
import pytest
from lxml import etree

from qgen_core.errors import QGenError
from qgen_core.exports import ExportSetup, export
from qgen_core.records import FORMS
from tests.exports import importers
from tests.exports.quizzes import VIDEO, awkward, build, with_first_gap


def moodle_gaps(quiz):
    text = "".join(importers.moodle_texts(export(quiz, "moodle").data))
    return [importers.moodle_gap(*gap) for gap in importers.MOODLE_GAP.findall(text)]


def test_moodle_offers_the_distractors_as_wrong_choices():
    [(right, wrong)] = moodle_gaps(build("A ‹tree›.", chosen_form="multiple_choice"))
    assert (right, set(wrong)) == (["tree"], {"wrong", "=odd", "<i>&}"})


def test_moodle_boxes_all_have_the_same_longest_answer():
    gaps = moodle_gaps(build("‹A› ‹misunderstanding› arose."))
    assert [max(map(len, right + wrong)) for right, wrong in gaps] == [16, 16]


def test_a_star_is_no_wildcard_in_moodle():
    assert moodle_gaps(build("She got an ‹A*› today."))[0][0] == ["A*"]


@pytest.mark.parametrize("form", FORMS)
def test_qti_is_valid_by_the_standards_dtd(shared, form):
    dtd = etree.DTD(shared / "formats/qti12/ims_qtiasiv1p2p1.dtd")
    dtd.assertValid(importers.qti_assessment(export(awkward(chosen_form=form), "qti").data))


def test_two_quizzes_do_not_overwrite_each_other_in_canvas():
    first, second = (export(build(text), "qti").data for text in ("A ‹tree›.", "A ‹bird›."))
    assert importers.qti_assessment(first)[0].get("ident") != importers.qti_assessment(second)[0].get("ident")


def semantics(shared, library):
    fields = json.loads((shared / "formats" / library.replace(" ", "-") / "semantics.json").read_text())
    return {"type": "group", "fields": fields}


def assert_follows(shared, field, value):
    """H5P's validator would keep all of `value`."""
    match field["type"]:
        case "group":
            children = {child["name"]: child for child in field["fields"]}
            for name, each in value.items():
                assert_follows(shared, children[name], each)
        case "list":
            assert field.get("min", 0) <= len(value) <= field.get("max", len(value))
            for each in value:
                assert_follows(shared, field["field"], each)
        case "library":
            assert value["library"] in field["options"]
            assert_follows(shared, semantics(shared, value["library"]), value["params"])
        case "text":
            assert len(value) <= field.get("maxLength", len(value))
            allowed = {"p", "li", *field["tags"]} if "tags" in field else set()
            assert set(re.findall(r"<(\w+)", value)) <= allowed
        case "select":
            assert value in [option["value"] for option in field["options"]]
        case "video":
            assert all(source["mime"].startswith("video/") and source["path"] for source in value)
        case kind:
            assert isinstance(value, {"number": int | float, "boolean": bool}[kind])


@pytest.mark.parametrize(
    ("purpose", "video", "library"),
    [
        ("vocabulary", VIDEO, "H5P.Blanks 1.14"),
        ("listening", VIDEO, "H5P.InteractiveVideo 1.28"),
        (
            "listening",
            replace(VIDEO, url="", media_url="https://example.org/a.webm"),
            "H5P.InteractiveVideo 1.28",
        ),
        ("listening", replace(VIDEO, url="https://example.org/page"), "H5P.Blanks 1.14"),
    ],
)
def test_h5p_content_follows_its_librarys_semantics(shared, purpose, video, library):
    data = export(awkward(purpose=purpose, video=video, chosen_form="word_bank"), "h5p").data
    manifest = json.loads(importers.unzip(data)["h5p.json"])
    assert (
        "{machineName} {majorVersion}.{minorVersion}".format_map(manifest["preloadedDependencies"][0])
        == library
    )
    assert (manifest["mainLibrary"], manifest["license"]) == (library.split()[0], "CC BY-SA")
    assert_follows(shared, semantics(shared, library), importers.h5p_content(data))


def test_h5p_ignores_case_but_not_spelling():
    behaviour = importers.h5p_content(export(awkward(), "h5p").data)["behaviour"]
    assert (behaviour["caseSensitive"], behaviour["acceptSpellingErrors"]) == (False, False)


def test_an_interactive_video_pauses_after_the_sentence_and_replays_it():
    content = importers.h5p_content(export(build("No gap.", "A ‹tree›.", purpose="listening"), "h5p").data)
    [interaction] = content["interactiveVideo"]["assets"]["interactions"]
    assert interaction["pause"]
    assert 7 < interaction["duration"]["from"] <= 7.5
    assert "adaptivity" not in interaction, "its replay hides Show solution, Retry and Continue"
    assert content["interactiveVideo"]["assets"]["bookmarks"] == [{"time": 4.5, "label": "Listen again: 1"}]


def test_a_long_h5p_title_is_cut_to_what_the_validator_counts():
    data = export(
        build("A ‹tree›.", video=replace(VIDEO, title="Café & 中文 " * 40), purpose="listening"), "h5p"
    ).data
    title = json.loads(importers.unzip(data)["h5p.json"])["title"]
    assert 200 < len(html.escape(title).encode()) <= 255
    start_screen = importers.h5p_content(data)["interactiveVideo"]["video"]["startScreenOptions"]
    assert start_screen["title"].startswith("Café")


@pytest.mark.parametrize("format", ["moodle", "qti"])
def test_no_link_or_bare_address_can_become_a_player(format):
    data = export(build("A ‹tree›.", purpose="listening"), format).data
    [stem] = (
        importers.moodle_texts(data)
        if format == "moodle"
        else importers.qti_assessment(data).xpath("//presentation/material/mattext/text()")
    )
    page = lxml.html.fromstring(stem)
    assert page.xpath("//a/@class") == ["nomediaplugin inline_disabled"] * 2
    assert "youtube" not in page.text_content()


def test_moodle_gaps_have_no_decimal_entity_where_something_else_serves():
    [text] = importers.moodle_texts(export(build("Up ‹50%› in ‹R&D› and ‹C#› now."), "moodle").data)
    assert "&#" not in "".join(body for _, body in importers.MOODLE_GAP.findall(text))


def test_h5p_names_exactly_what_it_cannot_write():
    quiz = with_first_gap(build("Take ‹half› ‹and/or› more.", "Two * ‹cats› sat."), also_accept=("w/o",))
    exported = export(quiz, "h5p")
    assert importers.read_h5p(exported.data).right == [["half"], ["cats"]]
    left_out, not_accepted, changed = exported.losses
    assert left_out.startswith("Question 2: left out")
    assert not_accepted.startswith("Question 1: H5P cannot accept “w/o”")
    assert changed.startswith("Question 3: the *")


def test_a_recording_that_ends_before_a_clip_is_refused(recording):
    with pytest.raises(QGenError, match="no sound between"):
        export(awkward(purpose="listening"), "anki", ExportSetup(recording=recording))


def test_an_anki_card_hides_the_other_gap_of_its_sentence():
    [(first, _), (second, _)], _ = importers.anki_cards(export(build("A ‹tall› ‹tree›."), "anki").data)
    assert "tree" not in first
    assert "tall" not in second


def test_importing_into_anki_again_adds_only_the_new_gaps():
    decks = (export(build(*texts), "anki").data for texts in (["A ‹tree›."], ["A ‹tree›.", "A ‹bird›."]))
    assert len(importers.anki_cards(*decks)[0]) == 2


def test_an_anki_listening_card_plays_its_clip(recording):
    quiz = build("A ‹tree›.", video=replace(VIDEO, url=""), purpose="listening")
    exported = export(quiz, "anki", ExportSetup(recording=recording))
    [(front, _)], media = importers.anki_cards(exported.data)
    assert "[anki:play:q:0]" in front
    assert len(media) == 1
    assert not any("no sound" in loss for loss in exported.losses)
