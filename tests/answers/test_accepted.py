import pytest
from hypothesis import given
from hypothesis import strategies as st

from qgen_core.answers.accepted import accepted_answers, is_accepted, variants
from tests.exports.quizzes import build, with_first_gap


def accepts(marked, typed):
    quiz = build(marked)
    return is_accepted(quiz.gaps[0], typed, quiz.transcript.sentences[0].text)


@pytest.mark.parametrize(
    ("marked", "typed"),
    [
        ("She ‹gave up›.", "  Gave   UP "),
        ("I ‹don't› know.", "don’t"),
        ("I ‹don’t› know.", "do not"),
        ("I ‹will not› go.", "won't"),
        ("Who ‹doesn't› like the sea?", "does not"),
        ("‹Don't› be late, will you?", "do not"),
        ("I ‹cannot› go.", "can’t"),
        ("I ‹can't› go.", "cannot"),
        ("‹It isn't› far.", "it's not"),
        ("‹He's› tall.", "he is"),
        ("‹It's› called love.", "it is"),
        ("‹It's› called a whale.", "it is"),
        ("‹He's› never been there.", "he has"),
        ("‹He's› made mistakes.", "he has"),
        ("‹What's› he done?", "what has"),
        ("‹I'd› like tea.", "I would"),
        ("‹I'd› already left.", "I had"),
        ("‹You'd› better go.", "you had"),
        ("‹We have› finished.", "we've"),
        ("‹They are› here.", "they're"),
        ("You ‹should have› asked.", "should've"),
        ("She ‹would have› never fought.", "would've"),
        ("Yes, you ‹could have›.", "could've"),
        ("I ‹would've› had to try.", "would have"),
        ("‹Let's› go.", "let us"),
        ("My ‹favourite colours›.", "favorite colors"),
        ("We ‹traveled› far.", "travelled"),
        ("The ‹neighbour's› cat.", "neighbor’s"),
        ("I ‹learnt› it.", "learned"),
        ("A flat ‹tyre›.", "tire"),
        ("It is ten ‹meters› long.", "metres"),
        ("A radio ‹program›.", "programme"),
        ("I am ‹21›.", "twenty one"),
        ("I am ‹twenty-one›.", "21"),
        ("The ‹3rd› day.", "third"),
        ("Her ‹twenty-first› birthday.", "21st"),
        ("In ‹1984›.", "nineteen eighty-four"),
        ("In ‹nineteen oh five›.", "1905"),
        ("In ‹2020›.", "twenty twenty"),
        ("In the ‹1990s›.", "nineteen nineties"),
        ("In the ‹nineteen sixties›.", "1960s"),
        ("About ‹1,000› came.", "a thousand"),
        ("About ‹a hundred and five› came.", "105"),
        ("About ‹3.5› metres.", "three point five"),
        ("Up ‹50%›.", "fifty per cent"),
        ("At ‹twelve thirty›.", "12:30"),
        ("It costs ‹$5›.", "five dollars"),
        ("After ‹two years›.", "2 years"),
        ("I have ‹one› sister.", "1"),
        ("At the ‹café›.", "cafe"),
        ("At the ‹café›.", "cafe\u0301"),
        ("A ‹well-known› song.", "well known"),
        ("It was ‹mended›.", "mended."),
        ("It was ‹mended›.", "“Mended!”"),
        ("Ask ‹Mr.› Day.", "Mr"),
        ("Ask ‹Mr› Day.", "Mr."),
        ("Ask ‹Dr. Day›.", "doctor Day"),
        ("Ask ‹Doctor› Day.", "Dr"),
        ("In the ‹U.S.› it is.", "US"),
        ("In the ‹US› it is.", "U.S."),
        ("In the ‹U.K›.", "uk"),
        ("Fruit, ‹e.g.› pears.", "eg"),
        ("Pears, ‹etc.›", "et cetera"),
        ("At ‹7:30› we left.", "7.30"),
        ("At ‹7.30› we left.", "7:30"),
        ("At ‹7:30› we left.", "half past seven"),
        ("At ‹quarter to one›.", "12.45"),
        ("At ‹7:05›.", "seven oh five"),
        ("At ‹7:00›.", "7 o'clock"),
        ("At ‹19:30›.", "19.30"),
        ("At 7 ‹p.m.› we left.", "pm"),
        ("At ‹7am› we left.", "7 a.m."),
        ("It is 5 ‹km› away.", "kilometres"),
        ("It is 5 ‹km› away.", "kilometers"),
        ("It is ‹5km› away.", "five kilometres"),
        ("It is ‹five kilometers› away.", "5km"),
        ("It is 1 ‹km› away.", "kilometre"),
        ("A 5 ‹km› run.", "kilometre"),
        ("It weighs ten ‹kilograms›.", "kg"),
        ("At ‹60 km/h›.", "60 kilometres per hour"),
        ("It was ‹20°C›.", "20 degrees Celsius"),
        ("It cost ‹$5 million›.", "five million dollars"),
        ("It cost ‹five dollars›.", "$5"),
        ("Add ‹3/4› of it.", "three quarters"),
        ("A ‹rockstar›.", "rock star"),
        ("Two ‹rock stars›.", "rockstars"),
        ("A ‹web-site›.", "website"),
        ("A ‹nonprofit›.", "non-profit"),
        ("It is ‹well known›.", "well-known"),
        ("Ones and ‹zeros›.", "zeroes"),
        ("Two ‹cacti›.", "cactuses"),
        ("A ‹cafe›.", "café"),
        ("It is ‹James's›.", "James'"),
        ("‹Yes, please›.", "yes please"),
    ],
)
def test_the_same_answer_written_another_way_is_right(marked, typed):
    assert accepts(marked, typed)


@pytest.mark.parametrize(
    ("marked", "typed"),
    [
        ("‹Tom's› hat.", "Tom is"),
        ("‹It's› cold.", "its"),
        ("‹We're› here.", "were"),
        ("‹He's› tall.", "he has"),
        ("‹He's› been there.", "he is"),
        ("‹He's› bought a car.", "he is"),
        ("‹It's› made of rock.", "it has"),
        ("‹She's› lost her keys.", "she is"),
        ("‹I'd› like tea.", "I had"),
        ("‹I'd› already left.", "I would"),
        ("‹Let's› go.", "let is"),
        ("Yes, ‹I am›.", "I'm"),
        ("‹I have› to go.", "I've"),
        ("You ‹would have› to try.", "would've"),
        ("She ‹would have› a go.", "would've"),
        ("We ‹must have› more time.", "must've"),
        ("They ‹might have to› leave.", "might've to"),
        ("‹Don't› you know?", "do not"),
        ("‹Isn't› the weather nice?", "is not"),
        ("Why ‹doesn't› Tom come?", "does not"),
        ("It's cold, ‹isn't› it.", "is not"),
        ("It is ‹four›.", "for"),
        ("On ‹tour›.", "tor"),
        ("I ‹advise› you.", "advice"),
        ("A good ‹story›.", "storey"),
        ("Please ‹check› it.", "cheque"),
        ("They ‹tire› easily.", "tyre"),
        ("Two parking ‹meters›.", "metres"),
        ("A ‹computer program›.", "computer programme"),
        ("A ‹filter›.", "philtre"),
        ("I am ‹twenty-one›.", "20-one"),
        ("Count ‹two three›.", "23"),
        ("Wait a ‹second›.", "2nd"),
        ("Take this ‹one›.", "1"),
        ("They ‹re-sign› today.", "resign"),
        ("A ‹tree›.", ""),
        ("Tell ‹us›.", "U.S."),
        ("I ‹am› here.", "a.m."),
        ("See a ‹doctor› now.", "Dr"),
        ("Time is ‹limited›.", "ltd"),
        ("It costs ‹7.30› a week.", "7:30"),
        ("It is 5 ‹km› away.", "kilometre"),
        ("It is 1 ‹km› away.", "kilometres"),
        ("It is 5 ‹km› away.", "metres"),
        ("Wait a few ‹minutes›.", "min"),
        ("It cost ‹5m› to make.", "5 metres"),
        ("It costs ten ‹pounds›.", "lb"),
        ("I run ‹every day›.", "everyday"),
        ("An ‹everyday› thing.", "every day"),
        ("We ‹set up› shop.", "setup"),
        ("Thanks ‹a lot›.", "alot"),
        ("Send an ‹email›.", "e mail"),
        ("Two ‹heroes›.", "heros"),
        ("The ‹boys'› hats.", "boys"),
        ("Only ‹5› came.", ".5"),
        ("A ‹tree›.", "."),
        ("At ‹7:30›.", "seven point three zero"),
    ],
)
def test_a_different_answer_is_wrong(marked, typed):
    assert not accepts(marked, typed)


def test_the_teachers_answers_get_their_variants_and_proposals_do_not_count():
    quiz = with_first_gap(build("A ‹shade›."), also_accept=(" colour ", "SHADE", ""), alternatives=("tone",))
    assert accepted_answers(quiz.gaps[0]) == ("shade", "colour", "color")


def test_without_its_sentence_a_contraction_has_both_readings():
    assert variants("he's") == ("he's", "he is", "he has", "he’s")


def test_a_long_phrase_keeps_a_short_list():
    assert len(variants("I don't like grey colours, " * 6)) <= 64


@given(st.text() | st.from_regex(r"[0-9,.]{1,20}(st|th|s|%)?", fullmatch=True))
def test_any_text_comes_first_in_a_list_without_repeats(text):
    listed = variants("a " + text)
    assert listed[0] == ("a " + text).strip()
    assert len({each.lower() for each in listed}) == len(listed)


@given(st.integers(0, 999_999))
def test_every_way_to_write_a_number_leads_back_to_it(number):
    assert all(str(number) in variants(written) for written in variants(str(number)))


def test_only_the_verb_practice_is_also_practise():
    assert accepts("We ‹practice› every day.", "practise")
    assert not accepts("It takes ‹practice›.", "practise")
