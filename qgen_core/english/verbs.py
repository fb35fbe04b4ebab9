"""The auxiliaries' forms, and what teachers call each tense."""

from qgen_core.english.word_lists import word_set

CLITICS = {"'ve": "have", "'ll": "will", "'d": "would", "'s": "be", "'re": "be", "'m": "be"}
NEGATIVE_MODALS = {"can't": "can", "cannot": "can", "won't": "will", "shan't": "shall"}
MODAL_VERBS = ("will", "would", "can", "could", "may", "might", "must", "should")
# What a verb's base form, as a cue, leaves open.
TENSE_MODALS = ("present", "past", "will", "would")
FORM_NAMES = {"present": "present", "past": "past", "will": "future"}
# After "I", after a singular, and after a plural.
FINITE = {"be": {"present": ("am", "is", "are"), "past": ("was", "was", "were")}}
PLURAL_SUBJECTS = word_set("we you they these those many some both few several all most others people")
STATE_VERBS = word_set(
    """be have know believe want need like love hate seem mean belong contain consist understand remember own
    depend include prefer cost exist appear matter realise realize agree suppose"""
)
# What in a sentence points to a tense.
TENSE_CLUES = (
    word_set("since"),
    word_set("for"),
    word_set("ago yesterday last"),
    word_set("now currently today moment"),
    word_set("already yet ever never just recently"),
    word_set("always usually often every sometimes"),
    word_set("tomorrow next soon future"),
    word_set("if unless wish"),
    word_set("when while before after once until"),
    word_set("will 'll won't"),
    word_set("would 'd wouldn't could"),
)
