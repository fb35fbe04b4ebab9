"""Closed lists of English words."""

import re


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = word_set("a an the")
LINKERS = word_set(
    """although though because but so while whereas unless until since however therefore moreover
    nevertheless otherwise instead besides despite if whether yet meanwhile furthermore
    consequently thus nor"""
)
LIGHT_VERBS = word_set("be have do say go get let")
VAGUE_WORDS = word_set(
    "thing stuff lot kind sort bit guy way really very just actually basically also so too"
)
FILLERS = word_set(
    """um umm uh uhm er erm ah aah oh ooh eh hm hmm mm mmm mhm huh uh-huh yeah yep yup nope okay ok
    alright hey wow whoa oops ugh shh ha haha gonna wanna gotta kinda sorta dunno ain't y'all blah
    etc etc."""
)
SWEARING = re.compile(
    r"""\w*(fuck|shit|bitch|cunt|wank|whore)\w* | (god)?damn\w*
    | (dumb|jack|bad|smart)?(ass|arse)(es|s|holes?)? | piss\w* | crap(py|s)? | bastards?
    | bollocks | bugger\w* | bloody | hell | dick(s|heads?)? | cock(s|suckers?)? | prick
    | puss(y|ies) | slut\w* | tits? | boobs? | twats? | nigg(er|a)\w* | fag(got)?s? | dykes?
    | retard(s|ed)? | chinks? | spics? | kikes? | trann(y|ies) | douche\w* | jerks? | frigg\w+
    | freaking | .*\*.*""",
    re.VERBOSE,
)
LOST_APOSTROPHE = re.compile(
    r"""(are|is|was|were|do|does|did|has|have|had|ca|wo|[cw]ould|should)nt | (they|you)(re|ll|d)
    | (we|you|they|i)ve | (that|there|here|what|who|he|she)s | itll | im | ve | re | ll | nd | y""",
    re.VERBOSE,
)
# Where the word without its apostrophe is a word too. The notation is that of structures.toml.
LOST_APOSTROPHE_PATTERNS = (
    "its DET|ADP|PRON|AUX|not|just|really|so|too|all|about|because|going|got|like|now|time&!other",
    "its&!:poss",
    "its ADV* ADJ|VBG|VBN to|that|PUNCT|for|and&!-",
    "lets&FIRST",
    "the|a|an NNS&:compound|:nmod|:poss&!sports|arts|sales|news|goods&!'s !'",
    "the|a|an NNS JJS|first|only",
)
# Fine when a video says them, but not for QGen to bring up as a wrong option.
SENSITIVE = re.compile(
    r"""\w*sex\w* | porn\w* | rap(e[ds]?|ing|ists?) | nud(e|ity) | naked | erot\w+ | penis | vagin\w+
    | anal | anus | genital\w* | breasts? | nipples? | orgasm\w* | sperm | semen | condoms?
    | prostitut\w+ | virgin\w* | horny | masturb\w+ | incest | molest\w* | abortions? | suicid\w+
    | murder\w* | kill\w* | tortur\w+ | slaughter\w* | massacre\w* | genocide | terroris\w+
    | nazis? | slave\w* | gays? | lesbians? | queer | negro\w* | jew(s|ish)? | racis\w+
    | (fasc|commun|femin|extrem|islam)is[tm]s? | muslims? | deaths? | cancers? | idiot\w*
    | morons? | stupid | dumb | ugly | fat | obese | crippl\w+ | cocaine | heroin | suck\w*
    | screw(ed|ing) | butts? | abus\w+ | corpses? | pregnan\w+ | drunk\w* | poop\w* | pee
    | fart\w* | erect\w*""",
    re.VERBOSE,
)
# The opening of a sentence that leans on the one before.
POINTS_BACK = re.compile(
    r"\W*((and|but|so),? )?(he|she|they|it|this|that|these|those|his|her|their|its|because|which)\b", re.I
)

# The web confuses these, so a language model does too. One is never proposed for another.
CONFUSED = tuple(
    map(
        word_set,
        ("than then", "their there", "to too", "of off", "a an", "lose loose", "affect effect", "were where"),
    )
)

# The families from which a grammar word's wrong options are drawn.
FAMILIES = {
    name: tuple(family.split())
    for name, family in {
        "determiners": "a an the some any no every this",
        "prepositions": """in on at to for with of by from about into over under through without
        against between after as""",
        "particles": "up down out off away back on in over around",
        "question words": "which who what where when whose how why that whom",
        "conjunctions": """but so and or because if although unless until while when since before
        after though than as""",
        "linking adverbs": """however therefore besides instead otherwise moreover meanwhile anyway still
        also""",
        "auxiliaries": "is are was were be been being am has have had do does did",
        "modals": "can could should would must might may will shall need",
        "negatives": """isn't aren't wasn't weren't don't doesn't didn't hasn't haven't hadn't
        can't won't couldn't""",
        "pronouns": "it he she they we you me him her them us one there",
        "possessives": "my your his her its our their",
        "reflexives": "myself yourself himself herself itself ourselves themselves",
        "indefinites": "something anything nothing everything someone anyone everyone nobody",
        "quantifiers": """much many few little more most less least enough all both each either
        neither none other another""",
        "degree words": """so such too very enough quite rather even only just not never ever yet
        already still""",
        "contractions": """it's that's there's he's she's they're we're you're I'm I've we've they've
        I'll we'll you'll I'd""",
    }.items()
}
NEAREST_FAMILIES = {
    "ADP": ("prepositions", "particles"),
    "SCONJ": ("conjunctions",),
    "CCONJ": ("conjunctions",),
    "DET": ("determiners", "quantifiers"),
    "PRON": ("pronouns", "question words"),
    "AUX": ("auxiliaries", "modals"),
}
IRREGULAR_COMPARISONS = {"better": "good", "best": "good", "worse": "bad", "worst": "bad"}
GRAMMAR_WORDS = frozenset().union(*FAMILIES.values())
_LEARNT_AS_VOCABULARY = word_set(
    """need besides instead meanwhile moreover otherwise anyway enough least none quite rather
    never ever already"""
)
# So common that seeing one elsewhere gives no answer away.
FUNCTION_WORDS = (GRAMMAR_WORDS - _LEARNT_AS_VOCABULARY) | word_set(
    """i mine yours hers ours theirs these those own same here then having done doing going used above across
    along among behind below beside beyond despite during inside like near onto outside past per till toward
    towards upon within nor whether whereas cannot ought s"""
)
# The second can stand for the first anywhere, however rare a language model finds it.
SYNONYMS = dict(
    pair.split()
    for pair in """although though, till until, until till, whilst while, toward towards, towards toward,
    amongst among, among amongst, upon on, someone somebody, somebody someone, anyone anybody, anybody anyone,
    everyone everybody, everybody everyone""".split(",")
)
# Words that can stand for each other so often that one is never a wrong option for another.
INTERCHANGEABLE = tuple(
    frozenset(group.split(", "))
    for group in (
        "which, that, who, whom",
        "although, though, while, whilst, whereas, but, yet, however, if",
        "because, since, as, for",
        "when, if, once, as, while, whenever, after",
        "if, whether, provided",
        "until, till, before",
        "can, could, may, might, will, would",
        "should, must, would, shall",
        "can't, couldn't, won't",
        "on, upon, about",
        "in, into, within, during",
        "over, across, throughout, through, during, around, round",
        "each, every, any, all",
        "not, never",
        "only, just",
        "someone, anyone",
        "something, anything",
        "therefore, so, thus",
        "besides, moreover, also",
        "this, that, it, the",
        "because of, due to, thanks to",
        "for example, for instance, such as, in fact, of course, in other words, in addition, as a result",
        "in contrast, on the contrary, on the other hand, in fact",
        "in spite of, regardless of, apart from",
        "instead of, rather than, as well as",
        "even if, even though, as long as, as soon as, provided that, in case",
        "in front of, next to",
        "by mistake, by accident, by chance",
    )
)


def is_inoffensive(word: str) -> bool:
    return not (SWEARING.fullmatch(word) or SENSITIVE.fullmatch(word))
