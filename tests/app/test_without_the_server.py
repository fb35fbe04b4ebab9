import random
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count

from playwright.sync_api import expect

from .editor import Editor


def test_an_edit_that_cannot_be_stored_waits_until_it_can(page, server, store, teacher, add_quiz):
    quiz = add_quiz()
    editor = Editor(page, server, quiz)

    def rename(old, new):
        with store.writing() as connection:
            connection.exec_driver_sql(f"ALTER TABLE {old} RENAME TO {new}")

    rename("decisions", "out_of_reach")
    try:
        editor.word("garage").click()
        expect(page.locator("#status")).to_have_text("Not saved yet")
        expect(page.locator("#trouble")).to_contain_text("cannot use its database")
    finally:
        rename("out_of_reach", "decisions")

    editor.shows("bakery", "repairs", "garage", "cheerful")
    expect(page.locator("#trouble")).to_be_empty()
    assert "garage" in [gap.answer for gap in teacher.quizzes.get(quiz.id).gaps]


@dataclass
class Part:
    """The model of one tab's half of the text. Every word in it is different."""

    sentences: list[list[str]]
    answers: dict[str, list[str]] = field(default_factory=dict)

    @property
    def words(self):
        return [word for sentence in self.sentences for word in sentence]

    @property
    def texts(self):
        return [" ".join(sentence) for sentence in self.sentences]

    @property
    def gaps(self):
        return [word for word in self.words if word in self.answers]


class Hand:
    """Makes random edits in one tab, and the same ones in its part of the model."""

    def __init__(self, editor, letter, part, chance):
        self.editor, self.letter, self.part, self.chance = editor, letter, part, chance
        self.new_words = (f"{letter}{number}" for number in count(100))

    def edit(self):
        """Returns the part as it was."""
        before = deepcopy(self.part)
        while self.part == before:
            self.chance.choice([self.blank, self.blank, self.answer, self.remove, self.correct, self.cut])()
        self.check()
        return before

    def undo(self, before):
        after, self.part = self.part, before
        self.editor.click("Undo")
        self.check()
        if self.chance.random() < 0.5:
            self.part = after
            self.editor.click("Redo")
            self.check()

    def blank(self):
        word = self.chance.choice(self.part.words)
        self.editor.word(word).click()
        self.part.answers.setdefault(word, [])

    def answer(self):
        for word in self.chance.sample(self.part.gaps, bool(self.part.gaps)):
            self.editor.word(word).click()
            self.editor.page.locator("#newAnswer").fill(answer := next(self.new_words))
            self.editor.press("Enter")
            self.part.answers[word].append(answer)

    def remove(self):
        for word in self.chance.sample(self.part.gaps, bool(self.part.gaps)):
            self.editor.word(word).click()
            self.editor.press("x")
            del self.part.answers[word]

    def correct(self):
        words = self.chance.choice(self.part.sentences)
        first = words[0]
        words.insert(self.chance.randrange(len(words)), next(self.new_words))
        self.editor.correct(first, " ".join(words))

    def cut(self):
        sentences = self.part.sentences
        position = self.chance.randrange(len(sentences))
        words = sentences[position]
        if position + 1 < len(sentences) and self.chance.random() < 0.5:
            self.editor.join_to_the_next(words[0])
            words += sentences.pop(position + 1)
        elif len(words) > 1:
            at = self.chance.randrange(1, len(words))
            self.editor.split_before(words[at])
            sentences[position : position + 1] = words[:at], words[at:]

    def check(self):
        """With no waiting: an edit shows at once."""
        editor = self.editor
        for shown, expected in ((editor.sentences, self.part.texts), (editor.gaps, self.part.gaps)):
            assert [text for text in shown.all_text_contents() if text[0] == self.letter] == expected


def test_random_edits_in_two_tabs_survive_the_server_stopping_and_starting(page, server, teacher, add_quiz):
    chance = random.Random(1)
    parts = {letter: Part([[f"{letter}{row}{n}x" for n in range(4)] for row in "12"]) for letter in "ab"}
    quiz = add_quiz([text for part in parts.values() for text in part.texts], {})
    hands = [
        Hand(Editor(tab, server, quiz), letter, parts[letter], chance)
        for tab, letter in zip((page, page.context.new_page()), "ab", strict=True)
    ]

    def work(edits, waits):
        for _ in range(edits):
            hand = chance.choice(hands)
            before = hand.edit()
            if chance.random() < 0.3:
                hand.undo(before)
            if waits:
                hand.editor.saved()

    def check_all():
        texts = [text for hand in hands for text in hand.part.texts]
        answers = [(word, hand.part.answers[word]) for hand in hands for word in hand.part.gaps]
        for hand in hands:
            expect(hand.editor.sentences).to_have_text(texts)
            hand.editor.shows(*(word for word, _ in answers))
        saved = teacher.quizzes.get(quiz.id)
        assert [sentence.text for sentence in saved.transcript.sentences] == texts
        assert [(gap.answer, list(gap.also_accept)) for gap in saved.gaps] == answers

    work(3, waits=True)
    before = hands[0].edit()
    hands[0].editor.saved()
    # The edits arrive, but their answers are lost.
    page.route("**/edits", lambda route: (route.fetch(), route.abort()))
    hands[0].undo(before)
    hands[0].edit()
    page.unroute_all(behavior="wait")
    check_all()

    hands[1].edit()
    server.kill()
    try:
        work(16, waits=False)
        expect(page.get_by_text("QGen is not answering")).to_be_visible()
    finally:
        server.start()
    check_all()
